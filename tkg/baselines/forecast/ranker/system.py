"""The ranker as a forecaster."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path

import numpy as np
import torch
from safetensors.numpy import load_file, save_file

from tkg.baselines.forecast.history import History
from tkg.baselines.forecast.ranker.counts import HistoryCounter
from tkg.baselines.forecast.ranker.evidence import supporting_paths
from tkg.baselines.forecast.ranker.features import (
    CHUNK,
    NAME_OVERLAP,
    CandidateLists,
    Snapshot,
    describe,
)
from tkg.baselines.forecast.ranker.fitting import fit_ranker
from tkg.baselines.forecast.ranker.names import NameOverlap
from tkg.baselines.forecast.ranker.network import Ensemble
from tkg.baselines.forecast.ranker.rules import Rules
from tkg.baselines.forecast.ranker.settings import RankerSettings
from tkg.baselines.forecast.ranker.walks import strongest_links
from tkg.core.nn.hardware import device
from tkg.core.nn.training import load_weights, save_weights
from tkg.core.protocols import FindsPaths, ReasoningPath
from tkg.core.ranks import Scores
from tkg.errors import HarnessError
from tkg.graph.graph import Graph, Ints
from tkg.graph.times import Time

MAX_RELATIONS = 1_000  # the rules grow with the square


class RankerForecaster(FindsPaths):
    rules: Rules
    model: Ensemble

    def __init__(self, settings: RankerSettings, seed: int = 0) -> None:
        self.settings, self.seed = settings, seed
        self._names: NameOverlap | None = None
        self._latest: tuple[Graph, Time, Snapshot] | None = None

    def fit(self, history: Graph, valid_from: Time) -> None:
        if len(history.relations) > MAX_RELATIONS:
            raise HarnessError(f"ranker takes at most {MAX_RELATIONS:,} relations.")
        past = History(history if self.settings.learn_from_valid else history.before(valid_from))
        describer = partial(self._describe, history)
        self.rules, self.model = fit_ranker(past, describer, self.settings, self.seed)

    @torch.inference_mode()
    def score(self, history: Graph, queries: Ints, at: Time) -> Scores:
        """Each candidate's share of the query's chances."""
        snapshot = self._snapshot(history, at)
        scores = np.full((len(queries), len(history.keys)), -np.inf, np.float32)
        for first in range(0, len(queries), CHUNK):
            chunk = queries[first : first + CHUNK].astype(np.int64)
            found = self._describe(history, snapshot, chunk)
            query = np.repeat(np.arange(len(chunk)), np.diff(found.offsets))
            inputs = chunk[:, 1], found.query_features, found.features, query
            logits = self.model(*(torch.from_numpy(array).to(device()) for array in inputs))
            real = found.entity >= 0
            odds, query = logits.double().exp().cpu().numpy()[real], query[real]
            scores[first + query, found.entity[real]] = odds / np.bincount(query, odds)[query]
        return scores

    def paths(
        self, history: Graph, query: Ints, at: Time, answers: Sequence[int]
    ) -> list[list[ReasoningPath]]:
        past = History.of(history)
        return [supporting_paths(past, self.rules, query, past.step_at(at), a) for a in answers]

    def save(self, folder: Path) -> None:
        save_file(self.rules._asdict(), folder / "rules.safetensors")
        save_weights(self.model, folder / "networks.safetensors")

    def load(self, folder: Path) -> None:
        self.rules = Rules(**load_file(folder / "rules.safetensors"))
        self.model = Ensemble(len(self.rules.lift), self.settings).to(device())
        load_weights(self.model, folder / "networks.safetensors")

    def _snapshot(self, history: Graph, at: Time) -> Snapshot:
        if not self._latest or self._latest[:2] != (history, at):
            past = History.of(history)
            counter = HistoryCounter(past)
            counts = counter.before(past.step_at(at))
            links = strongest_links(counter.layout, counts)
            self._latest = history, at, Snapshot(counter.layout, counts, links, self.rules)
        return self._latest[2]

    def _describe(self, graph: Graph, snapshot: Snapshot, queries: Ints) -> CandidateLists:
        found = describe(snapshot, queries, self.settings.candidates)
        if self.settings.names:
            self._names = self._names or NameOverlap(graph.labels)
            subjects = np.repeat(queries[:, 0], np.diff(found.offsets))
            found.features[:, NAME_OVERLAP] = self._names(subjects, found.entity)
        return found
