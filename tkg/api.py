"""The Python interface. `settings` is what `--set` takes, and bad input raises `HarnessError`."""

from collections.abc import Iterable
from pathlib import Path
from typing import Any, Literal

from tkg.benchmarks.sources import find_source
from tkg.core import registry
from tkg.core.registry import Profile
from tkg.errors import HarnessError, unknown
from tkg.graph.graph import Graph
from tkg.harness.run.models import fitted
from tkg.harness.run.request import Request, check_keys, plan_run, run_settings
from tkg.harness.run.saved_model import Model, load_model

__all__ = ["Graph", "HarnessError", "Model", "fit", "load", "load_graph", "metric", "run"]

Data = str | Path
Values = dict[str, Any] | None


def load_graph(data: Data, settings: Values = None) -> Graph:
    """A registered data set, a folder or a table of facts."""
    check_keys(settings or {})
    return find_source(str(data), run_settings(settings or {}).reading).read()[0]


def run(
    suite: Data,
    systems: Iterable[str] | None = None,
    data: Data | Iterable[Data] | None = None,
    *,
    out: Data | None = None,
    predictions: Iterable[Data] = (),
    **options: Any,
) -> list[dict[str, Any]]:
    """`harness run`, whose other options are keywords too. Gives the rows of `results.json`."""
    from tkg.harness.report.write import write_report
    from tkg.harness.run import runner

    request = Request(
        str(suite),
        [systems] if isinstance(systems, str) else list(systems or ()),
        None if data is None else list(map(str, [data] if isinstance(data, Data) else data)),
        out=None if out is None else Path(out),
        predictions=list(map(Path, predictions)),
        **options,
    )
    folder = runner.run(request)
    reports = write_report(folder.read())
    runner.require_finished(folder)
    return [row for results in reports for row in results.rows]


def fit(
    system: str,
    data: Data,
    settings: Values = None,
    *,
    before: str | None = None,
    profile: Profile = "quick",
    seed: int = 0,
) -> Model:
    """Fit a system, or take it from the cache.

    A forecaster learns from the facts `before` a date: by default, those before the test split.
    """
    task = registry.system(system).task
    plan = plan_run(Request(task, [system], str(data), profile, settings=settings or {}))
    [entry], source = plan.entries, find_source(str(data), plan.settings.reading)
    training, order = plan.task.training(source, before), plan.settings.date_order
    model, _ = fitted(entry, training, seed)
    return Model(entry.name, entry.settings, seed, training.graph, model, training.before, order)


def load(folder: Data) -> Model:
    """A model that `Model.save` wrote."""
    return load_model(Path(folder))


def metric(name: Literal["answers", "forecasts"]) -> str:
    """The path to give `evaluate.load`."""
    paths = {p.stem[4:]: p for p in (Path(__file__).parent / "core/evaluate_modules").glob("tkg_*")}
    if name not in paths:
        raise unknown("metric", name, paths)
    return str(paths[name])
