"""A small world of events with patterns to learn, and a way to register test forecasters."""

from datetime import date, timedelta

import numpy as np

from tests.support import graph_of
from tkg.core import registry
from tkg.harness.run.overrides import configured

FORECASTERS = [
    name for name, spec in registry.systems().items() if spec.task == "forecast" and spec.learns
]
SMALL = {"dimension": 16, "width": 16, "same_step": 16}
SMALL_SCHEDULE = {"epochs": 3, "batch_size": 64, "learning_rate": 0.02}


def event_rows(days=40, people=60, seed=0):
    """Each person has two friends to call, and a planned visit is made on the next day."""
    rng, rows = np.random.default_rng(seed), []
    for day in range(days):
        today, tomorrow = (str(date(2020, 1, 1) + timedelta(day + n)) for n in (0, 1))
        for one in rng.choice(people, 12, replace=False):
            rows.append(
                (f"Person {one}", "Call", f"Person {(one + rng.choice([1, 7])) % people}", today)
            )
        for one, other in rng.choice(people, (4, 2), replace=False):
            rows.append((f"Person {one}", "Plan a visit", f"Person {other}", today))
            rows.append((f"Person {one}", "Make a visit", f"Person {other}", tomorrow))
    return rows


def events_of(rows):
    return graph_of("\n".join("|".join([*row, row[-1]]) for row in rows))


def write_events(path, rows):
    path.write_text("subject,relation,object,date\n" + "\n".join(map(",".join, rows)))
    return path


def small_settings(name):
    fields = registry.system(name).settings_class.model_fields
    return {key: v for key, v in (SMALL | {"schedule": SMALL_SCHEDULE}).items() if key in fields}


def create(name, **settings):
    spec = registry.system(name)
    return spec.create(configured(spec.settings_class, name, small_settings(name), settings), 0)


def register(monkeypatch, name, forecaster):
    implementation = f"tests.forecasters:{forecaster}"
    spec = registry.SystemSpec(summary="", task="forecast", implementation=implementation)
    monkeypatch.setitem(registry.systems(), name, spec)
