"""The Python interface. `settings` is what `--set` takes, and bad input raises `HarnessError`."""

from collections.abc import Iterable
from pathlib import Path
from typing import Any, Literal

from tkg.benchmarks.sources import find_source
from tkg.core import registry
from tkg.core.registry import Profile
from tkg.errors import HarnessError, unknown
from tkg.graph.graph import Graph
from tkg.harness.data import given_benchmark
from tkg.harness.models import fitted, fitted_forecaster
from tkg.harness.request import Request, check_keys, plan_run, run_settings
from tkg.harness.saved_model import Model, load_model

__all__ = ["Graph", "HarnessError", "Model", "fit", "load", "load_graph", "metric", "run"]

Data = str | Path
Values = dict[str, Any] | None


def load_graph(data: Data, settings: Values = None) -> Graph:
    """A registered data set, a folder or a table of facts."""
    check_keys(settings or {}, {})
    return find_source(str(data), run_settings(settings or {}).reading).read()[0]


def run(
    suite: Data,
    systems: Iterable[str] | None = None,
    data: Data | None = None,
    *,
    out: Data | None = None,
    predictions: Iterable[Data] = (),
    **options: Any,
) -> list[dict[str, Any]]:
    """`harness run`, whose other options are keywords too. Gives the rows of `results.json`."""
    from tkg.harness import runner

    request = Request(
        str(suite),
        [systems] if isinstance(systems, str) else list(systems or ()),
        None if data is None else str(data),
        out=None if out is None else Path(out),
        predictions=list(map(Path, predictions)),
        **options,
    )
    folder, results = runner.run(request)
    folder.info.raise_failures()
    return results.rows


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
    if task == "qa":
        if before:
            raise HarnessError("`before` applies only to forecasters.")
        benchmark = given_benchmark(source.for_training())
        answerer, _ = fitted(entry, benchmark, seed)
        return Model(system, entry.settings, seed, benchmark.graph, answerer)
    from tkg.benchmarks.forecast.timeline import cached_timeline
    from tkg.harness.forecast.ask import time_of

    timeline, order = (
        cached_timeline(source.key, source.timeline).timeline,
        plan.settings.date_order,
    )
    cut = time_of(timeline.graph, before, order) if before else timeline.begins("test")
    forecaster, _ = fitted_forecaster(entry, timeline, cut, seed)
    return Model(system, entry.settings, seed, timeline.graph, forecaster, cut, order)


def load(folder: Data) -> Model:
    """A model that `Model.save` wrote."""
    return load_model(Path(folder))


def metric(name: Literal["answers", "forecasts"]) -> str:
    """The path to give `evaluate.load`."""
    paths = {p.stem[4:]: p for p in (Path(__file__).parent / "core/evaluate_modules").glob("tkg_*")}
    if name not in paths:
        raise unknown("metric", name, paths)
    return str(paths[name])
