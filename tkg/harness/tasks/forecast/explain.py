"""A forecast's reasons, by name, for a stored prediction and for a reply alike."""

from collections.abc import Collection, Sequence
from typing import Any

from tkg.core.protocols import FindsPaths, Forecaster, KeepsDetails, ReasoningPath
from tkg.core.ranks import Scores, checked_scores
from tkg.core.top_k import top_k
from tkg.graph.graph import Graph, Ints
from tkg.graph.times import Time

Extras = dict[tuple[int, ...], dict[str, Any]]  # what else to store, by day, entity and relation


class Explaining:
    """Scores with a system, and keeps its reasons for some queries while their history is here."""

    def __init__(self, system: Forecaster, wanted: Collection[tuple[int, ...]]) -> None:
        self._system, self._wanted = system, wanted
        self.extras: Extras = {}

    def score(self, history: Graph, queries: Ints, at: Time) -> Scores:
        system = self._system
        # A copy, since a system may change what it is handed.
        given = system.score(history, queries.copy(), at)
        scores = checked_scores(given, len(queries), len(history.keys))
        detailed = system if isinstance(system, KeepsDetails) else None
        for query, line in zip(queries, scores, strict=True):
            key = at.first, *query.tolist()
            if key in self._wanted and (best := top_k(line, 1)):
                self.extras[key] = reasons(system, history, query, at, best)
            if detailed:
                self.extras[key] = self.extras.get(key, {}) | detailed.details(query, at)
        return scores


def query_text(graph: Graph, entity: int, relation: int, at: Time | str) -> str:
    inverse, asked = divmod(relation, len(graph.relations))
    parts = graph.labels[entity], graph.relations[asked], "?"
    return f"{' · '.join(reversed(parts) if inverse else parts)} ({at})"


def reasons(
    system: Forecaster, history: Graph, query: Ints, at: Time, answers: Sequence[int]
) -> dict[str, Any]:
    """The `paths` to each answer, and the first answer's facts as `evidence`."""
    if isinstance(system, FindsPaths):
        found = system.paths(history, query, at, answers)
    else:
        evidence: Any = getattr(system, "evidence", lambda *_: [])  # which a plugin may leave out
        facts = (evidence(history, query, at, answer) for answer in answers)
        found = [[ReasoningPath((fact,), {}) for fact in reversed(each)] for each in facts]
    paths = [
        {
            "answer": history.labels[answer],
            "facts": [history.fact(fact).as_json() for fact in path.facts],
            "age": _steps_between(history.start_of(min(path.facts)), at),
            "figures": {name: round(value, 4) for name, value in path.figures.items()},
        }
        for answer, each in zip(answers, found, strict=True)
        for path in each
    ]
    cited = sorted({fact for each in found[:1] for path in each for fact in path.facts})
    return {"evidence": [history.fact(fact).as_json() for fact in cited], "paths": paths}


def _steps_between(earlier: Any, later: Time) -> int:
    """In the days, months or years that the graph counts in."""
    if later.day:
        return later.first - earlier.first
    years = later.year - earlier.year
    return 12 * years + later.month - earlier.month if later.month else years
