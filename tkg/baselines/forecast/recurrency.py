"""The combined recurrency baseline (Gastinger et al. 2024): what happened will happen again."""

import json
from collections.abc import Iterator
from pathlib import Path

import numpy as np

from tkg.baselines.forecast.history import History, Neighbours, Questions
from tkg.core.compiled import compiled, on_all_cores
from tkg.core.metrics import mean_rank
from tkg.core.protocols import Settings
from tkg.core.ranks import Scores, above_and_level
from tkg.graph.graph import Graph, Ints
from tkg.graph.times import Time

# The paper's grids. A relation without validation facts gets the steepest decay, nearly alone.
_DECAYS = (0, 1e-4, 5e-4, 1e-3, 5e-3, 0.01, 0.02, 0.04, 0.06, 0.08, 0.1, 0.5, 0.9, 1.0001)
_WEIGHTS = (0, 1e-5, 1e-4, 1e-3, 0.01, 0.1, 0.5, 0.9, 0.99, 0.999, 0.9999, 0.99999, 1)
_DEFAULT_WEIGHT = 0.99999
_FILE = "recurrency.json"


class Recurrency:
    decay: Scores  # λ, per relation
    weight: Scores  # α, likewise

    def __init__(self, settings: Settings, seed: int = 0) -> None:
        """There is nothing to set, and nothing random."""

    def fit(self, history: Graph, valid_from: Time) -> None:
        """Choose each relation's λ for the strict score alone, and then its α."""
        past = History(history)
        decays, weights = np.array(_DECAYS, float), np.array(_WEIGHTS, float)
        grid = np.tile(decays, (past.relations, 1))
        mrr = _validate(past, valid_from, grid, np.ones_like(grid))
        self.decay = np.where(mrr.any(axis=1), decays[mrr.argmax(axis=1)], decays[-1])
        grid = np.tile(weights, (past.relations, 1))
        mrr = _validate(past, valid_from, self.decay[:, None] * np.ones_like(grid), grid)
        self.weight = np.where(mrr.any(axis=1), weights[mrr.argmax(axis=1)], _DEFAULT_WEIGHT)

    def score(self, history: Graph, queries: Ints, at: Time) -> Scores:
        past = History.of(history)
        scores, step = np.empty((len(queries), past.entities)), past.step_at(at)
        for relation, rows, relaxed, span in _by_relation(past, queries, step):
            settings = self.decay[relation], self.weight[relation]
            for row in rows:
                _score(past.neighbours, queries[row], step, relaxed, span, *settings, scores[row])
        return scores

    def evidence(self, history: Graph, query: Ints, at: Time, answer: int) -> list[int]:
        return History.of(history).repeats(query, answer)

    def save(self, folder: Path) -> None:
        (folder / _FILE).write_text(json.dumps([self.decay.tolist(), self.weight.tolist()]))

    def load(self, folder: Path) -> None:
        self.decay, self.weight = np.array(json.loads((folder / _FILE).read_text()))


def _by_relation(
    past: History, queries: Ints, step: int
) -> Iterator[tuple[int, Ints, Scores, Ints]]:
    """Each relation asked about: its queries' rows, its ξ, and the ages that its facts span."""
    known = past.edges_before(step)
    for relation in np.unique(queries[:, 1]).tolist():
        edges = past.by_relation[relation]
        edges = edges[: edges.searchsorted(known)]
        counts = np.bincount(past.edges.object[edges], minlength=past.entities)
        first, last = past.step[edges[[0, -1]]] if len(edges) else (0, 0)
        span = step - np.arange(first, last + 1)
        yield relation, np.flatnonzero(queries[:, 1] == relation), counts / max(1, len(edges)), span


def _validate(past: History, valid_from: Time, decays: Scores, weights: Scores) -> Scores:
    """Summed reciprocal ranks for each relation and setting; all shapes: (relations, settings)."""
    totals = np.zeros_like(decays)
    for asked in past.questions(past.step_at(valid_from), len(past.days)):
        for r, rows, relaxed, span in _by_relation(past, asked.queries, asked.step):
            rivals = np.zeros((decays.shape[1], len(asked.answers), 2), int)
            state = past.neighbours, asked, rows, relaxed, span
            on_all_cores(_count_rivals, *state, decays[r], weights[r], rivals)
            answers = np.concatenate([np.arange(*asked.offsets[i : i + 2]) for i in rows])
            totals[r] += (1 / mean_rank(*rivals[:, answers].T)).sum(axis=0)
    return totals


@compiled
def _score(
    past: Neighbours,
    query: Ints,
    step: int,
    relaxed: Scores,
    span: Ints,
    decay: float,
    weight: float,
    line: Scores,
) -> None:
    """α ψ + (1 − α) ξ: the fact's own decayed frequency, and its object's share of the relation."""
    for entity in range(len(line)):
        line[entity] = (1 - weight) * relaxed[entity]
    # Counted from the relation's latest fact, so that a steep decay cannot underflow the total.
    latest, whole = step - span[-1], (2.0 ** (decay * (span[-1] - span))).sum()
    for edge in range(past.offsets[query[0]], past.offsets[query[0] + 1]):
        if past.relation[edge] == query[1] and past.step[edge] < step:
            line[past.object[edge]] += weight * 2.0 ** (decay * (past.step[edge] - latest)) / whole


@compiled
def _count_rivals(
    part: int,
    parts: int,
    past: Neighbours,
    asked: Questions,
    rows: Ints,
    relaxed: Scores,
    span: Ints,
    decays: Scores,
    weights: Scores,
    rivals: Ints,
) -> None:
    line = np.empty_like(relaxed)
    for i in range(part, len(decays), parts):
        for row in rows:
            _score(past, asked.queries[row], asked.step, relaxed, span, decays[i], weights[i], line)
            answers = asked.answers[asked.offsets[row] : asked.offsets[row + 1]]
            own = line[answers]
            line[answers] = -1  # the time-aware filter
            for j in range(len(own)):
                rivals[i, asked.offsets[row] + j] = above_and_level(line, own[j])
