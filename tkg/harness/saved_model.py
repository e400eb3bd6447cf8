"""A fitted system with its graph, in a folder that needs nothing else."""

from dataclasses import dataclass
from pathlib import Path
from typing import Any

from pydantic import BaseModel, ValidationError

from tkg.benchmarks.arrow import load_graph, save_graph
from tkg.core import registry
from tkg.core.cache import filled_folder, is_whole, require_empty, with_sizes
from tkg.core.protocols import Settings
from tkg.errors import HarnessError
from tkg.graph.dates import DateOrder
from tkg.graph.graph import Graph
from tkg.graph.times import Time
from tkg.harness.ask import replies_of
from tkg.harness.overrides import validated

FORMAT = 1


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
        if self.fitted_before:
            raise HarnessError(f"{self.name} only forecasts.")
        return replies_of(self.system, self.graph, questions)

    def forecast(
        self, subject: str, relation: str, at: str, *, inverse: bool = False
    ) -> dict[str, Any]:
        """The object of `harness forecast --json`."""
        from tkg.harness.forecast.ask import ForecastAsker  # brings in numba

        if self.fitted_before is None:
            raise HarnessError(f"{self.name} answers questions, and does not forecast.")
        cut = self.fitted_before

        def model_at(time: Time) -> Any:
            if time < cut:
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
            self.system.save(partial / "weights")
            save_graph(self.graph, partial)

        require_empty(Path(folder))
        filled_folder(Path(folder), with_sizes(write))


def load_model(folder: Path) -> Model:
    try:
        manifest = _Manifest.model_validate_json((folder / "model.json").read_bytes())
    except (OSError, ValidationError) as error:
        raise HarnessError(f"{folder} is no saved model: it has no valid model.json.") from error
    if manifest.format > FORMAT:
        raise HarnessError(f"{folder} was written by a newer version of tkg-harness. Upgrade.")
    if not is_whole(folder):
        raise HarnessError(f"{folder} has a file that is missing or cut off.")
    spec, graph, seed = registry.system(manifest.system), load_graph(folder), manifest.seed
    settings = validated(spec.settings_class, manifest.settings, str(folder))
    system = spec.create(settings, *([graph] if spec.task == "qa" else []), seed)
    system.load(folder / "weights")
    cut = Time.from_iso(manifest.fitted_before) if manifest.fitted_before else None
    return Model(manifest.system, settings, seed, graph, system, cut, manifest.date_order)
