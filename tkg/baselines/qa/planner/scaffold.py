"""Props up a parser that had only a few questions to learn from.

Such a parser is sure of accidents of its examples. So its choices are softened, and joined by what
needs little training: the question's clauses, its exact names, and the nearest known wordings.
"""

import json
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import numpy as np

from tkg.baselines.qa.planner.clauses import Clauses
from tkg.baselines.qa.planner.links import LinkIndex
from tkg.baselines.qa.planner.parser import Parse
from tkg.baselines.qa.planner.phrases import topic_of
from tkg.baselines.qa.planner.reading import ANY, Reading, Role, Span
from tkg.baselines.qa.planner.wordings import Wordings
from tkg.core.nn.encoder import embed
from tkg.graph.graph import Graph
from tkg.graph.periods import find_periods
from tkg.retrievers.lexicon import Vectors

FEW_QUESTIONS = 2_000

_TRUST, _ROLE_TRUST = 0.4, 0.2  # what is left of the parser's log-probabilities
_FLOOR = -12.0
_WORDS, _MEANING, _NAME, _HOP = 7.0, 10.0, 4.0, 2.0  # weights, in log-probability
_FILE = "wordings.json"


class Scaffold:
    def __init__(self, graph: Graph, encoder: str, wordings: list[tuple[str, int]]) -> None:
        """`wordings` are the topics of training clauses, each with the relation that it meant."""
        self.encoder, self.wordings = encoder, wordings
        names = [(name.replace("_", " "), i) for i, name in enumerate(graph.relations)]
        topics, relations = zip(*names, *wordings, strict=True)
        self._known = Wordings(embed(encoder, topics), np.array(relations))
        self._relations = len(graph.relations)

    @classmethod
    def learn(
        cls, graph: Graph, encoder: str, explained: Sequence[tuple[str, list[Reading]]]
    ) -> Scaffold:
        wordings = []
        for text, readings in explained:
            clauses = Clauses.of(text, list(readings[0].cast.roles()))
            asked = {reading.asked >> 1 for reading in readings}
            stated = {r.stated >> 1 for r in readings if r.stated != ANY and not r.is_event}
            for clause, relations in ((clauses.main, asked), (clauses.time, stated)):
                if len(relations) == 1 and clause.strip():
                    wordings.append((topic_of(clause), relations.pop()))
        return cls(graph, encoder, sorted(set(wordings)))

    def save(self, folder: Path) -> None:
        (folder / _FILE).write_text(json.dumps(self.wordings))

    @classmethod
    def load(cls, graph: Graph, encoder: str, folder: Path) -> Scaffold | None:
        path = folder / _FILE
        return cls(graph, encoder, json.loads(path.read_bytes())) if path.exists() else None

    def steadied(
        self,
        graph: Graph,
        links: LinkIndex,
        texts: Sequence[str],
        parses: Sequence[Parse],
        exact: Sequence[list[Span]],
    ) -> list[Parse]:
        names = [
            [span for span in own if not text[slice(*span)].islower()]
            for text, own in zip(texts, exact, strict=True)
        ]
        clauses = list(map(Clauses.of, texts, names, strict=True))
        asked = self._nearness([each.main for each in clauses])
        stated = self._nearness([each.time for each in clauses])
        steady = []
        for i, (text, parse) in enumerate(zip(texts, parses, strict=True)):
            choices: dict[str, Any] = {
                n: _TRUST * np.maximum(v, _FLOOR) for n, v in parse.choices.items()
            }
            choices["precision"] = parse.choices["precision"]
            for name, against in clauses[i].unlikely().items():
                choices[name] -= _WORDS * np.array(against)
            choices["asked"] += _MEANING * asked[i]
            # Its last class is "the same as asked", which goes by what would be asked.
            same = stated[i][choices["asked"].argmax()]
            choices["stated"] += _MEANING * np.append(stated[i], same)
            described = _nearest_to_dates(text, names[i])
            for span in described:
                own = [link for e in graph.names.named(text[slice(*span)]) for link in links.of(e)]
                for hop in ("pivot_hop", "anchor_hop"):
                    choices[hop][own] += _WORDS
            roles = _roles(parse, names[i], described, clauses[i].time_span)
            steady.append(
                Parse(parse.spans, roles, {n: _normalised(v) for n, v in choices.items()})
            )
        return steady

    def _nearness(self, clauses: Sequence[str]) -> Vectors:
        """Each clause's cosine with each link's nearest wording; shape: (clauses, links)."""
        topics = embed(self.encoder, list(map(topic_of, clauses)))
        return self._known.nearness(topics, self._relations).repeat(2, axis=1)


def plainest(text: str, readings: list[Reading]) -> list[Reading]:
    """Of readings that give the same answers, those that the question's words suit best."""
    unlikely = Clauses.of(text, list(readings[0].cast.roles())).unlikely()
    costs = [sum(v[getattr(r, name)] for name, v in unlikely.items()) for r in readings]
    return [reading for reading, cost in zip(readings, costs, strict=True) if cost == min(costs)]


def _nearest_to_dates(text: str, names: list[Span]) -> list[Span]:
    dates = find_periods(text, names) if names else []
    return [min(names, key=lambda s: s.gap_to(d)) for d in dates]


def _roles(parse: Parse, names: list[Span], described: list[Span], time_clause: Span) -> Vectors:
    """An exact name is a name, and has one role. Beside a date, it may well be a description."""
    roles = np.maximum(parse.roles, _FLOOR)
    begins = np.array([begin if begin < stop else -1 for begin, stop in parse.spans])
    roles[:, Role.NONE] += _NAME / 2
    for span in names:
        if not (inside := (begins >= span.begin) & (begins < span.stop)).any():
            continue
        own = _ROLE_TRUST * roles[inside].mean(0)
        own[Role.NONE] -= _NAME
        if not time_clause.begin <= span.begin < time_clause.stop:
            own[[Role.ANCHOR, Role.ANCHOR_HOP, Role.THIRD]] -= _NAME
        if span in described:
            plain, hops = [Role.PIVOT, Role.ANCHOR], [Role.PIVOT_HOP, Role.ANCHOR_HOP]
            own[hops] = np.logaddexp(own[plain], own[hops]) + _HOP
        roles[inside] = own
    return _normalised(roles)


def _normalised(scores: Vectors) -> Vectors:
    return scores - np.logaddexp.reduce(scores, axis=-1, keepdims=True)
