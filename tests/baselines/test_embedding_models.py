import pytest
import torch

from tests.support import PRESIDENT, PRESIDENTS, graph_of
from tkg.baselines.qa.embedding_system import TempoQRSystem
from tkg.baselines.qa.patkgqa.candidates import ROLES, candidates_of
from tkg.baselines.qa.settings import TempoQRSettings
from tkg.baselines.qa.tcomplex import time_query
from tkg.baselines.qa.vocabulary import Vocabulary
from tkg.core.examples import Links
from tkg.core.nn.complex import conjugate, multiply
from tkg.errors import HarnessError
from tkg.graph.times import Time
from tkg.retrievers.mentions import locate
from tkg.retrievers.subgraph import extract

GRAPH = graph_of(PRESIDENTS)


def test_all_three_queries_give_the_tcomplex_score():
    s, r, o, t = vectors = torch.randn(4, 16, generator=torch.Generator().manual_seed(0))
    cs, cr, co, ct = (torch.complex(*vector.chunk(2)) for vector in vectors)
    expected = (cs * cr * ct * co.conj()).sum().real.item()
    timed = multiply(r, t)
    scores = multiply(s, timed) @ o, multiply(o, conjugate(timed)) @ s, time_query(s, r, o) @ t
    assert [score.item() for score in scores] == pytest.approx([expected] * 3, abs=1e-4)


def test_timeline_distances_are_signed_steps():
    entities = [GRAPH.entity_ids[name] for name in (PRESIDENT, "Barack Obama")]
    linked = locate(GRAPH, f"Who was {PRESIDENT} before Barack Obama?", Links(tuple(entities)))
    found = candidates_of(GRAPH, Vocabulary(GRAPH), extract(GRAPH, linked, 99), entities)
    is_entity = found.role % ROLES == 0
    names = [GRAPH.labels[entity] for entity in found.answer[is_entity]]
    distances = dict(zip(names, found.distance[is_entity].tolist(), strict=True))
    expected = {"Bill Clinton": -2, "George W. Bush": -1, "Michelle Obama": 0, "Donald Trump": 1}
    assert expected.items() <= distances.items()


def test_a_gold_year_stands_for_all_its_dates():
    vocabulary = Vocabulary(graph_of("a|r|b|2008|2009-03-04\n a|r|b|2009-05|2010"))
    assert [str(vocabulary.answer(i)) for i in vocabulary.ids(Time(2009))] == [
        "2009-03-04",
        "2009-05",
    ]
    assert vocabulary.ids(Time(1900)) == vocabulary.ids(Time(2008, 2)) == []


def test_equal_scores_go_in_a_fixed_order_and_nan_is_an_error():
    system = TempoQRSystem(TempoQRSettings(), GRAPH)
    logits = torch.zeros(1, len(system.vocabulary))
    logits[0, 5] = 1e-12
    assert system.ranked(logits, 4) == [[5, 0, 1, 2]]
    logits[0, 3] = torch.nan
    with pytest.raises(HarnessError, match="not a number"):
        system.ranked(logits, 4)
