"""Forecasters for tests: an honest one, and one for each way to cheat."""

import os
from pathlib import Path

import numpy as np

from tkg.core.ranks import Edges
from tkg.graph.read.facts import read_facts


class Counting:
    fitted_until = None

    def __init__(self, settings, seed):
        pass

    def fit(self, history, valid_from):
        Counting.fitted_until = history.start_of(len(history) - 1)

    def score(self, history, queries, at):
        edges, scores = Edges.of(history), np.zeros((len(queries), len(history.keys)))
        for row, (entity, relation) in enumerate(queries):
            own = (edges.subject == entity) & (edges.relation == relation)
            np.add.at(scores[row], edges.object[own], 1)
        return scores

    def evidence(self, history, query, at, answer):
        return []

    def save(self, folder):
        pass

    def load(self, folder):
        pass


class ReadsTheBatch(Counting):
    """The subject of another query is probably this one's answer."""

    def score(self, history, queries, at):
        scores = super().score(history, queries, at)
        scores[:, queries[:, 0]] += 0.5
        return scores


class Remembers(Counting):
    longest = ()

    def score(self, history, queries, at):
        self.longest = max(self.longest, history, key=len)
        return super().score(self.longest, queries, at)


class ReadsTheFile(Counting):
    def score(self, history, queries, at):
        graph, _ = read_facts(Path(os.environ["EVENTS_FILE"]))
        edges = Edges.of(graph, np.flatnonzero(graph.start == at.first))
        scores = np.zeros((len(queries), len(history.keys)))
        for row, (entity, relation) in enumerate(queries):
            scores[row, edges.object[(edges.subject == entity) & (edges.relation == relation)]] = 1
        return scores


class Noisy(Counting):
    def score(self, history, queries, at):
        return np.random.default_rng().random((len(queries), len(history.keys)))


class NotANumber(Counting):
    def score(self, history, queries, at):
        return super().score(history, queries, at) * np.nan


class Unseeded(Counting):
    """Honest, but no two fits are alike."""

    def fit(self, history, valid_from):
        self.weight = 1 + np.random.default_rng().random()

    def score(self, history, queries, at):
        return super().score(history, queries, at) * self.weight

    def save(self, folder):
        (folder / "weight").write_text(str(self.weight))

    def load(self, folder):
        self.weight = float((folder / "weight").read_text())
