"""A graph with every system at hand, each fitted on first use: for `ask`, `chat` and `mcp`."""

from functools import cache, cached_property
from typing import TYPE_CHECKING, Any

from tkg.benchmarks.sources import Source
from tkg.core import registry
from tkg.core.progress import say
from tkg.core.protocols import Answerer, Forecaster
from tkg.errors import HarnessError
from tkg.graph.graph import Graph
from tkg.graph.times import Time
from tkg.harness.run.data import source_or_fallback
from tkg.harness.run.models import fitted
from tkg.harness.run.request import check_keys, entry_for, run_settings
from tkg.harness.tasks.forecast.training import timeline_of, training_before
from tkg.harness.tasks.protocols import Training
from tkg.harness.tasks.registry import TASKS
from tkg.harness.values.entry import Entry

if TYPE_CHECKING:
    from tkg.harness.tasks.forecast.asking import ForecastAsker

_DEFAULT_DATA, _FALLBACK_DATA = "wikidata12k", "sample"


class GraphWorkspace:
    def __init__(
        self,
        data: str | None = None,
        llm: str | None = None,
        model: str | None = None,
        settings: dict[str, Any] | None = None,
    ) -> None:
        settings = settings or {}
        check_keys(settings, registry.systems())
        self.values = settings | {key: v for key, v in {"llm": llm, "model": model}.items() if v}
        fallback = _FALLBACK_DATA if data is None else None
        self.source, _ = source_or_fallback(
            _DEFAULT_DATA if data is None else data, fallback, run_settings(settings).reading
        )
        for note in self.source.notes if self.source.layout is None else ():
            say(note)
        self._answerers: dict[str, Answerer] = {}
        self._forecasters: dict[str, ForecastAsker] = {}

    @property
    def graph(self) -> Graph:
        return self._training.graph

    def answerer(self, system: str) -> Answerer:
        if system not in self._answerers:
            entry = entry_for(system, "qa", "quick", self.values)
            if entry.gets_gold_links:
                raise HarnessError("linking=gold needs questions that come with their links.")
            self._answerers[system], _ = fitted(entry, self._training, 0)
        return self._answerers[system]

    def forecast(
        self, system: str, subject: str, relation: str, at: str, inverse: bool = False
    ) -> dict[str, Any]:
        if system not in self._forecasters:
            entry = entry_for(system, "forecast", "quick", self.values)
            self._forecasters[system] = forecast_asker(self.source, entry)
        return self._forecasters[system].forecast(subject, relation, at, inverse=inverse)

    @cached_property
    def _training(self) -> Training:
        return TASKS["qa"].training(self.source)


def forecast_asker(source: Source, entry: Entry) -> ForecastAsker:
    """With the model that `harness run` scores, and for earlier dates one fitted up to them."""
    from tkg.harness.tasks.forecast.asking import ForecastAsker  # brings in numba

    timeline = timeline_of(source).timeline
    usual = timeline.begins("test")

    @cache
    def model(cut: Time) -> Forecaster:
        if cut != usual:
            say(f"Using a model of its own for this date, fitted on the facts before {cut}.")
        return fitted(entry, training_before(timeline, cut), 0)[0]

    order = source.options.date_order
    return ForecastAsker(entry.name, timeline.graph, lambda at: model(min(at, usual)), order)
