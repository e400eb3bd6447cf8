"""What trained forecasters share: batches of queries, the training run, scoring and storage."""

import json
from abc import ABC, abstractmethod
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

from tkg.baselines.forecast.history import History
from tkg.baselines.forecast.settings import NeuralSettings
from tkg.core.nn.hardware import device
from tkg.core.nn.training import load_weights, save_weights, train
from tkg.core.ranks import Edges, Evaluator, Scores, runs_of
from tkg.errors import HarnessError
from tkg.graph.graph import Graph, Ints, Mask
from tkg.graph.times import Time

_VALIDATION_TIMES = 8  # each needs its own cut of the graph


class Queries(NamedTuple):
    subject: Ints
    relation: Ints
    step: Ints
    day: Ints
    salt: Ints  # seeds whatever is drawn at random for the query

    def salts(self, query: Ints, entity: Ints, step: Ints) -> Ints:
        """Seeds for what is drawn at the nodes that queries have reached."""
        return self.salt[query] + ((entity.astype(np.int64) * 7919 + step) << 20)

    def by_step(self) -> list[Queries]:
        """Runs of queries of one step, in their order."""
        return [Queries(*(column[run] for column in self)) for run in runs_of(self.step)]


class Network[S: NeuralSettings](nn.Module, ABC):
    """A model, constructed as `Model(settings, **Model.sizes_of(past))`."""

    settings: S

    @classmethod
    def sizes_of(cls, past: History) -> dict[str, int]:
        return {"entities": past.entities, "relations": past.relations}

    def __init__(self, settings: S) -> None:
        super().__init__()
        self.settings = settings

    def prepare(self, past: History) -> None:
        """Fill buffers from the training facts, before training begins."""

    def loss(self, past: History, queries: Queries, answers: Ints) -> Tensor:
        return functional.cross_entropy(self(past, queries), on_device(answers))

    @abstractmethod
    def forward(self, past: History, queries: Queries) -> Tensor:
        """Scores of every entity; shape: (queries, entities)."""


class TimedNetwork[S: NeuralSettings](Network[S]):
    """A model that is told how many training steps there are."""

    @classmethod
    def sizes_of(cls, past: History) -> dict[str, int]:
        return super().sizes_of(past) | {"steps": len(past.days)}

    @staticmethod
    def at(times: Tensor, queries: Queries) -> Tensor:
        """A future step has no vector of its own, and takes the last one trained."""
        return rows(times, np.minimum(queries.step, len(times) - 1))


class NeuralForecaster[S: NeuralSettings]:
    network_class: type[Network[S]]
    network: Any

    def __init__(self, settings: S, seed: int = 0) -> None:
        self.settings, self.seed = settings, seed

    def fit(self, history: Graph, valid_from: Time) -> None:
        settings, past = self.settings, History(history.before(valid_from))
        torch.manual_seed(self.seed)
        self._build(self.network_class.sizes_of(past))
        self.network.prepare(past)
        # The first step has no past to reason from.
        edges = np.arange(past.edges_before(1), len(past.step))[-(settings.max_queries or 0) :]
        if not len(edges):
            raise HarnessError("There are no training facts after the first timestamp.")
        groups = _groups_of_one_step(edges, past.step[edges], settings.same_step, self.seed)

        def loss_of(batch: list[int]) -> Tensor:
            chosen = np.concatenate([groups[i] for i in batch])
            asked, salts = past.edges.take(chosen), torch.randint(2**62, [len(chosen)]).numpy()
            queries = Queries(asked.subject, asked.relation, past.step[chosen], asked.day, salts)
            return self.network.loss(past, queries, asked.object)

        evaluator, valid = Evaluator(history), self._validation_queries(history, valid_from)
        per_batch = max(1, settings.schedule.batch_size // settings.same_step)
        schedule = settings.schedule.model_copy(update={"batch_size": per_batch})
        validate = (lambda: evaluator.rank(self.score, valid).mrr) if schedule.epochs > 1 else None
        name = f"Training {type(self.network).__name__}"
        train(name, self.network, schedule, len(groups), loss_of, validate)

    @torch.inference_mode()
    def score(self, history: Graph, queries: Ints, at: Time) -> Scores:
        past, size = History.of(history), self.settings.scoring_batch
        scores = np.empty((len(queries), past.entities), np.float32)
        for first in range(0, len(queries), size):
            batch = self.queries_at(past, queries[first : first + size], at)
            scores[first : first + size] = self.network(past, batch).cpu().numpy()
        return scores

    def evidence(self, history: Graph, query: Ints, at: Time, answer: int) -> list[int]:
        return []

    def queries_at(self, past: History, queries: Ints, at: Time) -> Queries:
        subject, relation = queries.astype(np.int64).T
        step = np.full(len(queries), past.step_at(at))
        salt = subject * past.relations + relation + self.seed
        return Queries(subject, relation, step, np.full_like(step, at.first), salt)

    def save(self, folder: Path) -> None:
        (folder / "sizes.json").write_text(json.dumps(self._sizes))
        save_weights(self.network, folder / "network.safetensors")

    def load(self, folder: Path) -> None:
        self._build(json.loads((folder / "sizes.json").read_text()))
        load_weights(self.network, folder / "network.safetensors")

    def _build(self, sizes: dict[str, int]) -> None:
        self._sizes = sizes
        self.network = self.network_class(self.settings, **sizes).to(device())

    def _validation_queries(self, history: Graph, valid_from: Time) -> Edges:
        days = np.unique(history.start[history.start >= valid_from.first])
        days = days[:: max(1, len(days) // _VALIDATION_TIMES)]
        edges = Edges.of(history, np.flatnonzero(np.isin(history.start, days)))
        return edges.take(edges.sample(self.settings.valid_queries))


def _groups_of_one_step(edges: Ints, steps: Ints, size: int, seed: int) -> list[Ints]:
    """Queries of one step share most of their neighbourhoods, which are then computed once."""
    rng = np.random.default_rng(seed)
    runs = (rng.permutation(edges[run]) for run in runs_of(steps))
    return [group for run in runs for group in np.array_split(run, -(-len(run) // size))]


def table(count: int, width: int, spread: float = 0.1) -> nn.Parameter:
    return nn.Parameter(spread * torch.randn(count, width))


def rows(values: Tensor, which: Ints) -> Tensor:
    """`values[which]`, with a gradient that is summed in a fixed order."""
    return values.index_select(0, on_device(which))


def on_device(array: Ints | Mask) -> Tensor:
    return torch.from_numpy(np.ascontiguousarray(array, np.int64)).to(device())
