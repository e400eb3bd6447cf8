"""A language model as a forecaster: zero-shot, or given the query's history in time order."""

from functools import cached_property
from pathlib import Path
from typing import Any

import numpy as np
from pydantic import PositiveInt

from tkg import prompts
from tkg.baselines.forecast.history import History
from tkg.core.ranks import Scores
from tkg.graph.answer_types import Expected
from tkg.graph.graph import Graph, Ints
from tkg.graph.times import Time
from tkg.llm.client import Llm
from tkg.llm.reading.answers import read_answers
from tkg.llm.settings import LlmSettings


class LlmForecastSettings(LlmSettings):
    history: bool = True
    max_facts: PositiveInt = 50

    def labels(self) -> list[str]:
        return super().labels() + ["zero-shot"] * (not self.history)


class LlmForecaster:
    def __init__(self, settings: LlmForecastSettings, seed: int = 0) -> None:
        self.settings = settings
        self._details: dict[tuple[int, ...], dict[str, Any]] = {}
        self._shown: dict[tuple[int, ...], list[int]] = {}

    @cached_property
    def llm(self) -> Llm:
        return self.settings.connect()

    def fit(self, history: Graph, valid_from: Time) -> None:
        """There is nothing to learn, save or load."""

    def save(self, folder: Path) -> None: ...

    def load(self, folder: Path) -> None: ...

    def score(self, history: Graph, queries: Ints, at: Time) -> Scores:
        """The names in the reply, in its order. No other entity gets a score."""
        facts = [self._relevant(history, query) for query in queries]
        asked = [_question(history, query, at) for query in queries]

        def prompt_with(i: int, count: int) -> str:
            lines = "\n".join(str(history.fact(fact)) for fact in sorted(facts[i][:count]))
            template = "forecast_history" if count else "forecast_zero"
            return prompts.render(template, facts=lines, question=asked[i])

        scores = np.full((len(queries), len(history.keys)), -np.inf)
        self._details, self._shown = {}, {}
        done = self.llm.complete_within_budget(list(map(len, facts)), prompt_with)
        for i, (count, prompt, reply) in enumerate(done):
            named = read_answers(history, asked[i], reply.text, Expected("entity"))
            answers = [answer for answer in named if isinstance(answer, int)]
            scores[i, answers] = 1 / np.arange(1, len(answers) + 1)
            about = {"prompt": prompt, "facts_dropped": len(facts[i]) - count}
            key = tuple(queries[i].tolist())
            self._details[key], self._shown[key] = about | reply.details(), facts[i][:count]
        return scores

    def details(self, query: Ints, at: Time) -> dict[str, Any]:
        return self._details[tuple(query.tolist())]

    def evidence(self, history: Graph, query: Ints, at: Time, answer: int) -> list[int]:
        shown = self._shown.get(tuple(query.tolist()), [])
        return sorted(f for f in shown if answer in (history.subject[f], history.object[f]))

    def _relevant(self, history: Graph, query: Ints) -> list[int]:
        """The latest facts of the relation asked about, and then the entity's other latest."""
        if not self.settings.history:
            return []
        past = History.of(history).past_of(query[0])
        order = np.lexsort((-past.fact, past.relation != query[1]))
        return list(dict.fromkeys(past.fact[order][: self.settings.max_facts].tolist()))


def _question(graph: Graph, query: Ints, at: Time) -> str:
    """In the form of the facts before it."""
    inverse, relation = divmod(query.item(1), len(graph.relations))
    parts = graph.labels[query.item(0)], graph.relations[relation], "?"
    return f"{', '.join(reversed(parts) if inverse else parts)} ({at})"
