import numpy as np
import pytest

from tests.events import create, events_of
from tkg.graph.times import Time


def test_scores_follow_the_papers_formula():
    years = {"B": [2001, 2002], "C": [2004]}
    rows = [("A", "r", o, str(year)) for o in years for year in years[o]] + [
        ("D", "r", "C", "2003")
    ]
    system = create("recurrency")
    system.decay, system.weight = np.array([1.0, 1.0]), np.array([0.75, 0.75])
    [scores] = system.score(events_of(rows), np.array([[0, 0]]), Time(2005))
    strict = np.array([0, 1 / 16 + 1 / 8, 1 / 2, 0]) / (15 / 16)
    assert scores == pytest.approx(0.75 * strict + 0.25 * np.array([0, 0.5, 0.5, 0]))


def test_each_relation_gets_the_decay_that_suits_it():
    rows = []
    for year in range(40):
        rows.append(("A", "latest", f"club {year // 4}", str(1950 + year)))
        rows.append(("A", "usual", "home" if year % 3 else f"trip {year}", str(1950 + year)))
    system = create("recurrency")
    system.fit(events_of(rows), Time(1975))
    assert system.decay[0] >= 0.5 > system.decay[1]
