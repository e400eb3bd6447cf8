import pytest
import torch

from tkg.core.bert import Bert
from tkg.core.encoder import load_encoder, padded_ids, tokenise
from tkg.core.pretrained import from_pretrained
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
