"""A fitted system with its graph, in a folder that needs nothing else."""

from dataclasses import dataclass
from pathlib import Path
from typing import Any

from pydantic import BaseModel

from tkg.benchmarks.arrow import load_graph, save_graph
from tkg.core import registry
from tkg.core.cache import filled_folder, is_whole, require_empty, with_sizes
from tkg.core.protocols import Settings
from tkg.errors import HarnessError
from tkg.graph.dates import DateOrder
from tkg.graph.graph import Graph
from tkg.graph.moments import time_in
from tkg.graph.times import Time
from tkg.harness.run.manifests import read_manifest
from tkg.harness.run.migrations import current_name
from tkg.harness.run.overrides import validated
from tkg.harness.tasks.qa.asking import replies_of
from tkg.harness.tasks.registry import TASKS, system_for
from tkg.harness.values.entry import Entry

FORMAT = 2


class _Manifest(BaseModel):
    format: int
    system: str
    settings: dict[str, Any]
    seed: int
    fitted_before: str | None  # of a forecaster: it has met no fact from this time on
    date_order: DateOrder | None = None


@dataclass(frozen=True)
class Model:
    name: str
    settings: Settings
    seed: int
    graph: Graph
    system: Any
    fitted_before: Time | None = None
    date_order: DateOrder | None = None

    def ask(self, *questions: str) -> list[dict[str, Any]]:
        """The objects of `harness ask --json`, in the questions' order."""
        system_for("qa", self.name)
        return replies_of(self.system, self.graph, questions)

    def forecast(
        self, subject: str, relation: str, at: str, *, inverse: bool = False
    ) -> dict[str, Any]:
        """The object of `harness forecast --json`."""
        from tkg.harness.tasks.forecast.asking import ForecastAsker  # brings in numba

        system_for("forecast", self.name)
        cut = self.fitted_before

        def model_at(time: Time) -> Any:
            if cut and time < cut:
                raise HarnessError(
                    f"This model has met the facts before {cut}, so it cannot forecast {time}. "
                    f"Fit one with before='{time}'."
                )
            return self.system

        asker = ForecastAsker(self.name, self.graph, model_at, self.date_order)
        return asker.forecast(subject, relation, at, inverse=inverse)

    def save(self, folder: str | Path) -> None:
        if registry.system(self.name).uses_llm:
            raise HarnessError(f"{self.name} uses a language model, and cannot be saved.")
        if (learns := registry.system(self.name).learns) and not hasattr(self.system, "save"):
            raise HarnessError(f"{self.name} has no `save` method.")
        manifest = _Manifest(
            format=FORMAT,
            system=self.name,
            settings=self.settings.model_dump(mode="json"),
            seed=self.seed,
            fitted_before=self.fitted_before and str(self.fitted_before),
            date_order=self.date_order,
        )

        def write(partial: Path) -> None:
            (partial / "model.json").write_text(manifest.model_dump_json(indent=1), "utf-8")
            (partial / "weights").mkdir()
            if learns:
                self.system.save(partial / "weights")
            save_graph(self.graph, partial)

        require_empty(Path(folder))
        filled_folder(Path(folder), with_sizes(write))


def load_model(folder: Path) -> Model:
    manifest = read_manifest(_Manifest, folder / "model.json", FORMAT, "no saved model")
    if not is_whole(folder):
        raise HarnessError(f"{folder} has a file that is missing or cut off.")
    name = current_name(manifest.system, manifest.format)
    spec, graph, seed = registry.system(name), load_graph(folder), manifest.seed
    settings = validated(spec.settings_class, manifest.settings, str(folder))
    system = TASKS[spec.task].create(Entry(name, spec, settings, ""), graph, seed)
    if spec.learns:
        system.load(folder / "weights")
    cut = time_in(graph, manifest.fitted_before) if manifest.fitted_before else None
    return Model(name, settings, seed, graph, system, cut, manifest.date_order)
