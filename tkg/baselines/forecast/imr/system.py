"""IMR as a forecaster, with its paths as evidence."""

from collections.abc import Sequence

import numpy as np
import torch

from tkg.baselines.forecast.history import History
from tkg.baselines.forecast.imr.model import IMR, Paths
from tkg.baselines.forecast.imr.settings import INDICATORS, ImrSettings
from tkg.baselines.forecast.neural import NeuralForecaster
from tkg.baselines.forecast.paths import LOOP, facts_along
from tkg.core.protocols import FindsPaths, ReasoningPath
from tkg.graph.graph import Graph, Ints
from tkg.graph.times import Time

_SHOWN = 20  # paths per answer


class Imr(FindsPaths, NeuralForecaster[ImrSettings]):
    network_class = IMR

    @torch.inference_mode()
    def paths(
        self, history: Graph, query: Ints, at: Time, answers: Sequence[int]
    ) -> list[list[ReasoningPath]]:
        past = History.of(history)
        hops = self.network.search(past, self.queries_at(past, query[None], at)).hops
        return [_paths_to(past, hops, answer)[:_SHOWN] for answer in answers]


def _paths_to(past: History, hops: list[Paths], answer: int) -> list[ReasoningPath]:
    found = []
    for length, paths in enumerate(hops, start=1):
        trail = [earlier.hop for earlier in hops[:length]]
        for last in np.flatnonzero(
            (paths.hop.entity == answer) & (paths.hop.edge != LOOP)
        ).tolist():
            figures = dict(zip(INDICATORS, paths.indicators[last].tolist(), strict=True))
            combined = {"combined": -paths.score[last].item()}
            found.append(ReasoningPath(facts_along(past, trail, last), {**figures, **combined}))
    return sorted(found, key=lambda path: path.figures["combined"])
