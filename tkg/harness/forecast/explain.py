"""A forecast's reasons, by name, for a stored prediction and for a reply alike."""

from collections.abc import Sequence
from typing import Any

from tkg.core.protocols import FindsPaths, Forecaster, ReasoningPath
from tkg.graph.graph import Graph, Ints
from tkg.graph.times import Time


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
        facts = (system.evidence(history, query, at, answer) for answer in answers)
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
