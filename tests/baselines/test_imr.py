import numpy as np
import pytest
import torch
from hypothesis import given
from hypothesis import strategies as st

from tests.events import create, event_rows, events_of
from tkg.baselines.forecast.history import History
from tkg.baselines.forecast.imr.distances import gathered_error, translation_error
from tkg.baselines.forecast.sampling import draw_edges
from tkg.graph.times import Time

GRAPH, AT = events_of(event_rows(12)), Time(2020, 1, 14)
QUERY = np.array([3, 0])


def fitted(**settings):
    system = create("imr", **{"schedule.epochs": 1} | settings)
    system.fit(GRAPH, Time(2020, 1, 11))
    return system


def all_paths(system):
    return system.paths(GRAPH, QUERY, AT, range(len(GRAPH.keys)))


@given(st.integers(0, 999), st.integers(0, 9))
def test_the_fused_distance_and_its_gradient_are_torchs(seed, count):
    torch.manual_seed(seed)
    tables = tuple(torch.randn(4, 5, requires_grad=True) for _ in range(3))
    rows, weights = torch.randint(4, (3, count)).numpy(), torch.randn(count)
    ours, theirs = translation_error(tables, rows), gathered_error(tables, rows)
    torch.testing.assert_close(ours, theirs)
    gradients = (torch.autograd.grad(errors @ weights, tables) for errors in (ours, theirs))
    torch.testing.assert_close(*gradients)


def test_sampling_favours_recent_edges_exponentially():
    past = History(events_of([("A", "r", f"B{year}", str(year)) for year in range(2000, 2005)]))
    same = np.zeros(20_000, int)
    drawn = draw_edges(past.neighbours, same, same + 4, 1, 1.0, np.arange(len(same)))
    shares = np.bincount(past.neighbours.step[drawn.edge]) / len(same)
    assert shares == pytest.approx(np.exp(np.arange(4)) / np.exp(np.arange(4)).sum(), abs=0.01)
    pairs = draw_edges(past.neighbours, same, same + 4, 2, 1.0, np.arange(len(same))).edge
    assert (pairs[::2] != pairs[1::2]).all()


def test_paths_are_connected_and_go_back_in_time():
    lengths = set()
    for answer, paths in enumerate(all_paths(fitted(hops=3))):
        for path in paths:
            here, facts = QUERY[0], list(path.facts)
            for fact in facts:
                assert here in (GRAPH.subject[fact], GRAPH.object[fact])
                here = GRAPH.subject[fact] + GRAPH.object[fact] - here
            assert here == answer
            assert (np.diff(GRAPH.start[facts]) < 0).all()
            lengths.add(len(facts))
    assert lengths == {1, 2, 3}


def test_pruning_keeps_only_the_best_paths_going():
    paths = [path for each in all_paths(fitted(keep=1)) for path in each]
    best = min((p for p in paths if len(p.facts) == 1), key=lambda p: p.figures["combined"])
    assert {path.facts[0] for path in paths if len(path.facts) == 2} == {best.facts[0]}


def test_a_fact_of_the_relation_asked_leaves_nothing_of_the_question():
    direct = [p for each in all_paths(fitted()) for p in each if len(p.facts) == 1]
    for path in direct:
        same = (GRAPH.subject[path.facts[0]], GRAPH.relation[path.facts[0]]) == tuple(QUERY)
        assert (path.figures["ac"] == 0) == same
        assert (path.figures["pc"] == pytest.approx(path.figures["qmd"])) == same
    assert direct


def test_only_the_chosen_indicators_count():
    paths = [path.figures for each in all_paths(fitted(indicators=["pc"])) for path in each]
    assert np.ptp([figures["combined"] / figures["pc"] for figures in paths]) < 1e-5


def test_the_sum_over_times_is_a_distribution_and_the_mean_is_less():
    totals = [
        fitted(over_times=how).score(GRAPH, QUERY[None], AT).clip(0).sum()
        for how in ("sum", "mean")
    ]
    assert totals[0] == pytest.approx(1) and totals[1] < 0.99


def test_the_continuity_term_draws_an_entitys_states_together():
    def jumps(weight):
        entities = fitted(continuity=weight).network.entities
        return entities._discontinuity(torch.arange(len(entities.states))).item()

    assert jumps(100.0) < jumps(0.0) / 2
