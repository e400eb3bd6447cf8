"""What is particular to each of the ten published baselines."""

from functools import cache

import numpy as np
import pytest
import torch

from tests.events import create, event_rows, events_of
from tkg.baselines.forecast.history import History
from tkg.baselines.forecast.published import ta_distmult, tango, titer
from tkg.graph.times import Precision, Time

GRAPH, AT = events_of(event_rows(12)), Time(2020, 1, 14)
PAST, QUERY = History(GRAPH), np.array([[3, 0]])


@cache
def fitted(name, **settings):
    system = create(name, **{"schedule.epochs": 1} | settings)
    system.fit(GRAPH, Time(2020, 1, 11))
    system.network.requires_grad_(False)
    return system


def scores(name, at=AT, graph=GRAPH, **settings):
    return fitted(name, **settings).score(graph.before(at), QUERY, at)[0]


def test_ttranse_scores_a_translation_by_the_last_trained_time():
    model = fitted("ttranse").network
    entities = torch.nn.functional.normalize(model.entities)
    distances = (entities[3] + model.relations[0] + model.times[-1] - entities).norm(dim=1)
    assert scores("ttranse") == pytest.approx(-distances.square().numpy(), abs=1e-4)


def test_ta_distmult_reads_the_dates_digits():
    day = Time(2014, 11, 5).first
    assert ta_distmult.date_tokens(day, Precision.DAY) == [2, 0, 1, 4, 10 + 10, 22 + 0, 22 + 5]
    assert ta_distmult.date_tokens(day, Precision.YEAR) == [2, 0, 1, 4]
    assert not np.allclose(scores("ta-distmult"), scores("ta-distmult", Time(2020, 1, 15)))


def test_de_simple_moves_only_the_temporal_part_of_an_entity():
    model = fitted("de-simple", temporal_share=0.25).network
    one, other = (model.entities_on(day, Precision.DAY) for day in (AT.first, AT.first + 40))
    assert (one != other).any(dim=0).any(dim=0).tolist() == [False] * 6 + [True] * 2


def test_tntcomplex_is_the_real_part_of_a_complex_product():
    model = fitted("tntcomplex").network
    entities, timed, timeless, times = (
        torch.complex(*table.chunk(2, dim=1))
        for table in (model.entities, model.timed, model.timeless, model.times)
    )
    product = entities[3] * (timed[0] * times[-1] + timeless[0]) * entities.conj()
    assert scores("tntcomplex") == pytest.approx(product.sum(dim=1).real.numpy(), abs=1e-5)


def test_cygnet_copies_only_earlier_answers_and_generates_any():
    at = Time(2020, 1, 8)
    own = History(GRAPH.before(at)).past_of(3)
    copied = scores("cygnet", at, copy_share=1.0)
    assert set(np.flatnonzero(copied)) == set(own.object[own.relation == 0]) != set()
    assert copied.sum() == pytest.approx(1) and scores("cygnet").min() > 0


def test_renet_reads_the_subjects_last_active_steps_in_order():
    system = fitted("renet", window=20)
    seen, is_real = system.network.neighbourhoods(PAST, system.queries_at(PAST, QUERY, AT))
    active = np.unique(PAST.past_of(3).step)
    assert is_real.flatten().tolist() == [False] * (20 - len(active)) + [True] * len(active)
    earlier = system.queries_at(PAST, QUERY, GRAPH.start_of(PAST.past_of(3).fact[-1]))
    assert system.network.neighbourhoods(PAST, earlier)[0][-1].allclose(seen[-2], atol=1e-6)


@pytest.mark.parametrize("name", ["tango-distmult", "tango-tucker"])
def test_tango_solves_its_equation_for_the_entities_of_the_window(name):
    model = fitted(name, window=1).network
    moved = (model.entities_at(PAST, 5) != model.entities).any(dim=1).numpy()
    assert set(np.flatnonzero(moved)) == set(PAST.edges.subject[PAST.step == 4])

    def solved(solver):
        model.settings = model.settings.model_copy(update={"solver": solver})
        return model.entities_at(PAST, 5)

    euler, midpoint, best = map(solved, ("euler", "midpoint", "rk4"))
    assert (midpoint - best).norm() < (euler - best).norm()


def test_tangos_transition_marks_links_that_form_and_end():
    change = tango._change(np.array([0 * 3 + 1, 1 * 3 + 2]), np.array([1 * 3 + 2, 2 * 3 + 0]), 3)
    assert change.to_dense().tolist() == [[0, -1, 0], [0, 0, 0], [1, 0, 0]]


def test_tuckers_core_mixes_dimensions_and_distmult_does_not():
    subject, relation = torch.eye(16)[:1], torch.ones(1, 16)
    asked = [
        fitted(name).network.ask(subject, relation) for name in ("tango-distmult", "tango-tucker")
    ]
    assert [int(each.count_nonzero()) for each in asked] == [1, 16]


def test_xertes_attention_is_conserved_unless_it_is_pruned():
    assert scores("xerte", hops=3, keep=9_999).clip(0).sum() == pytest.approx(1, abs=1e-5)
    assert scores("xerte", hops=3, keep=1).clip(0).sum() < 0.99


@pytest.mark.parametrize("name", ["xerte", "titer"])
def test_a_walkers_evidence_is_a_path_back_in_time(name):
    found = fitted(name).paths(GRAPH, QUERY[0], AT, range(len(GRAPH.keys)))
    for answer, paths in enumerate(found):
        for facts in (list(path.facts) for path in paths):
            here = 3
            for fact in facts:
                assert here in (GRAPH.subject[fact], GRAPH.object[fact])
                here = GRAPH.subject[fact] + GRAPH.object[fact] - here
            assert here == answer and (np.diff(GRAPH.start[facts]) <= 0).all()
    assert {len(path.facts) for paths in found for path in paths} == {1, 2}


def test_titers_reward_is_highest_at_the_usual_distance_in_time():
    reward = fitted("titer").network.time_reward[GRAPH.relations.index("Make a visit")]
    assert (int(reward.argmax()), float(reward.sum())) == (1, pytest.approx(1))  # the plan's day
    assert not fitted("titer", time_shaping=False).network.time_reward.any()


def test_titer_samples_actions_by_its_policy():
    torch.manual_seed(0)
    chances = torch.tensor([0.2, 0.9, 0.8, 0.1])
    chosen = titer._sample(np.array([0, 1, 0, 1]), chances.log(), 5_000)
    assert set(chosen[:5_000]) == {0, 2}
    assert np.bincount(chosen) / 5_000 == pytest.approx(chances.numpy(), abs=0.02)
