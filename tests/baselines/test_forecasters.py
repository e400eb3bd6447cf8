"""What every registered forecaster must do."""

from functools import cache

import numpy as np
import pytest

from tests.events import FORECASTERS, create, event_rows, events_of
from tkg.benchmarks.forecast.timeline import Timeline
from tkg.core import registry
from tkg.core.ranks import Edges, Evaluator
from tkg.graph.times import Time
from tkg.harness.tasks.forecast.audit import Audit
from tkg.harness.values.entry import Entry

TIMELINE = Timeline.split_by_time(
    events_of([*event_rows(), ("New", "Call", "Person 1", "2020-02-10")])
)
GRAPH, AT = TIMELINE.graph, TIMELINE.begins("test")
TEST = Edges.of(GRAPH, TIMELINE.splits["test"])


@cache
def fitted(name):
    system = create(name)
    system.fit(*TIMELINE.training_data(AT))
    return system


def mrr(name, relation):
    asked = TEST.take(TEST.relation == GRAPH.relations.index(relation))
    return Evaluator(GRAPH).rank(fitted(name).score, asked).mrr


@pytest.mark.parametrize("name", FORECASTERS)
def test_it_learns_who_calls_whom(name):
    assert mrr(name, "Call") > 0.2  # chance is 0.08


@pytest.mark.parametrize("name", ["ranker", "imr"])
def test_it_learns_that_a_plan_foretells_a_visit(name):
    assert mrr(name, "Make a visit") > 0.8 > 0.2 > mrr("recurrency", "Make a visit")


@pytest.mark.parametrize("name", FORECASTERS)
def test_it_is_the_same_after_loading_and_cites_the_past(name, tmp_path):
    history, queries = GRAPH.before(AT), np.column_stack(TEST[:2])[:20]
    scores = fitted(name).score(history, queries, AT)
    fitted(name).save(tmp_path)
    assert {path.suffix for path in tmp_path.iterdir()} <= {".safetensors", ".json"}
    loaded = create(name)
    loaded.load(tmp_path)
    assert np.array_equal(loaded.score(history, queries, AT), scores)
    for query, line in zip(queries, scores, strict=True):
        assert set(loaded.evidence(history, query, AT, line.argmax())) <= set(range(len(history)))


@pytest.mark.parametrize("name", FORECASTERS)
def test_a_query_without_history_inherits_nothing_from_the_one_before(name):
    history, new = GRAPH.before(AT), [GRAPH.entity_ids["New"], 0]
    for at in (AT, Time(2031, 1, 1)):
        [alone] = fitted(name).score(history, np.array([new]), at)
        *_, after = fitted(name).score(history, np.array([[3, 0], [4, 0], new]), at)
        assert np.allclose(alone, after, atol=1e-4)


@pytest.mark.parametrize("name", FORECASTERS)
def test_it_passes_the_audit(name):
    system = create(name, **{"schedule.epochs": 1} if name != "recurrency" else {})
    settings = getattr(system, "settings", None)
    graph = events_of(event_rows(12))
    checks = Audit(
        Entry(name, registry.system(name), settings, ""), graph, Time(2020, 1, 11)
    ).checks()
    assert all(checks.values()), checks
