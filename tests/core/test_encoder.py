import pytest
import torch
from transformers import RobertaConfig, RobertaModel

from tkg.core.nn.bert import Bert
from tkg.core.nn.encoder import load_encoder, padded_ids, tokenise
from tkg.core.nn.pretrained import from_pretrained
from tkg.core.nn.revisions import revision
from tkg.errors import HarnessError
from tkg.retrievers.settings import MINI_LM

TEXTS = ["Who led Zoë's team in 2009?", "[SEP] 日本", "when"]


def test_our_bert_and_tokens_equal_those_of_transformers():
    tokens = tokenise(MINI_LM, TEXTS)
    theirs = from_pretrained("AutoTokenizer", MINI_LM, split_special_tokens=True)(TEXTS)
    assert [list(each.ids) for each in tokens] == theirs["input_ids"]
    ids, mask = (tensor.cpu() for tensor in padded_ids([each.ids for each in tokens]))
    ours = load_encoder(MINI_LM).eval()
    wanted = from_pretrained("AutoModel", MINI_LM)(ids, mask).last_hidden_state
    assert isinstance(ours, Bert)
    torch.testing.assert_close(ours(ids, mask)[mask], wanted[mask], atol=1e-5, rtol=0)


def test_a_folder_without_a_model_is_refused(tmp_path):
    with pytest.raises(HarnessError, match="Cannot load the model"):
        load_encoder(str(tmp_path))


def test_another_architecture_loads_from_a_folder_whose_changes_are_noticed(tmp_path):
    sizes = {"hidden_size": 8, "num_hidden_layers": 1, "num_attention_heads": 1}
    RobertaModel(RobertaConfig(vocab_size=60, intermediate_size=8, **sizes)).save_pretrained(
        tmp_path
    )
    ids = torch.tensor([[0, 5, 2]])
    assert load_encoder(str(tmp_path))(ids, ids >= 0).shape == (1, 3, 8)
    before = revision(str(tmp_path))
    (tmp_path / "config.json").write_text("{}")
    assert revision(str(tmp_path)) != before
