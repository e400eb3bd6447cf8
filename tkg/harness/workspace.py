"""A graph with every system at hand, each fitted on first use: for `ask`, `chat` and `mcp`."""

from functools import cached_property
from typing import TYPE_CHECKING, Any

from tkg.benchmarks.storage import StoredBenchmark
from tkg.core import registry
from tkg.core.progress import say
from tkg.core.protocols import Answerer
from tkg.errors import HarnessError
from tkg.graph.graph import Graph
from tkg.harness.data import given_benchmark, source_or_fallback
from tkg.harness.models import fitted
from tkg.harness.request import check_keys, entry_for, run_settings

if TYPE_CHECKING:
    from tkg.harness.forecast.ask import ForecastAsker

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
        return self._benchmark.graph

    def answerer(self, system: str) -> Answerer:
        if system not in self._answerers:
            entry = entry_for(system, "qa", "quick", self.values)
            if entry.gets_gold_links:
                raise HarnessError("linking=gold needs questions that come with their links.")
            self._answerers[system], _ = fitted(entry, self._benchmark, 0)
        return self._answerers[system]

    def forecast(
        self, system: str, subject: str, relation: str, at: str, inverse: bool = False
    ) -> dict[str, Any]:
        from tkg.harness.forecast.ask import ForecastAsker  # brings in numba

        if system not in self._forecasters:
            entry = entry_for(system, "forecast", "quick", self.values)
            self._forecasters[system] = ForecastAsker.on(self.source, entry)
        return self._forecasters[system].forecast(subject, relation, at, inverse=inverse)

    @cached_property
    def _benchmark(self) -> StoredBenchmark:
        return given_benchmark(self.source.for_training())
