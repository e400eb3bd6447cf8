"""Packs every example into the page: an index to search, and blocks that open when shown."""

import json
import zlib
from base64 import b64encode
from collections import defaultdict
from collections.abc import Sequence
from itertools import count
from typing import Any, NamedTuple

import numpy as np

from tkg.harness.report import outcomes
from tkg.harness.report.parts import Part
from tkg.harness.report.scored import TOKENS, Scored
from tkg.harness.values.outcome import Record
from tkg.harness.values.run import Scoring

BLOCK = 250  # examples
MAX_RANKED = 10_000_000  # answers in all of a part's rankings; beyond it, each is cut and says so

_MIN_RANKED = 10
_MAX_CLUSTERS = 2_000  # that a menu can offer
# In the index, the same for every system, or shown as a score.
_LEFT_OUT = frozenset(
    {"system", "variant", "seed", "fingerprint", "id", "question", "gold", "gold_ids"}
    | {"answers", "answer_ids", "template", "slices", "llm_subset"}
    | {"answer_retrieved", "evidence_retrieved"}
)


class Packed(NamedTuple):
    name: str
    contents: str  # the index
    blocks: list[str]


def packed(part: Part) -> Packed:
    systems = sorted(part.ranked, key=lambda system: system.job.is_shortcut)
    examples, places = _aligned(systems)
    scoring = part.results.scoring
    names: dict[str, int] = defaultdict(count().__next__)
    most = max(_MIN_RANKED, MAX_RANKED // sum(len(system.records) for system in systems))
    blocks = [
        _compressed(
            [
                _outputs(system, own[first : first + BLOCK], names, most)
                for system, own in zip(systems, places, strict=True)
            ]
        )
        for first in range(0, len(examples), BLOCK)
    ]
    index = {
        "noun": scoring.examples,
        "block": BLOCK,
        "names": list(names),
        **{field: [record[field] for record in examples] for field in ("id", "question", "gold")},
        "keys": list(map(_entity_keys, examples)),
        "slices": _slices(examples, systems, scoring),
        "systems": [_about(*pair, scoring) for pair in zip(systems, places, strict=True)],
    }
    return Packed(part.name, _compressed(index), blocks)


def _aligned(systems: list[Scored]) -> tuple[list[Record], list[list[int]]]:
    """Every example, and its place in each system's records: -1 where it was not asked."""
    examples = max((system.records for system in systems), key=len)
    places = []
    for system in systems:
        if len(system.records) == len(examples):
            places.append(list(range(len(examples))))
        else:
            own = {record["id"]: place for place, record in enumerate(system.records)}
            places.append([own.get(record["id"], -1) for record in examples])
    return examples, places


def _entity_keys(record: Record) -> str:
    """Such as Wikidata's Q1899."""
    keys = [id_[7:] for id_ in record.get("gold_ids", ()) if id_.startswith("entity:")]
    return "\n".join([*keys, *record.get("gold_links", {}).get("entities", ())])


def _slices(examples: list[Record], systems: list[Scored], scoring: Scoring) -> list[Any]:
    """Each way of slicing, with its values and each example's place among them."""
    names = sorted({name for record in examples for name in record["slices"]})
    columns = {name: [record["slices"].get(name) for record in examples] for name in names}
    if any(len(system.records) < len(examples) for system in systems):
        columns["LLM subset"] = ["yes" if record["llm_subset"] else "no" for record in examples]
    clusters = [None if (c := scoring.cluster_of(r)) == r["id"] else c for r in examples]
    if any(clusters) and len(set(clusters)) <= _MAX_CLUSTERS:
        columns.setdefault(scoring.cluster, clusters)
    found = []
    for name, column in columns.items():
        codes = {value: code for code, value in enumerate(sorted(set(column) - {None}))}
        found.append({"name": name, "values": list(codes), "of": [codes.get(v) for v in column]})
    return found


def _about(system: Scored, places: list[int], scoring: Scoring) -> dict[str, Any]:
    at = np.array(places)

    def spread(column: Any) -> list[float]:
        return np.where(at >= 0, column[at], 0).tolist()

    return {
        "title": system.job.title,
        "name": system.name,
        "isShortcut": system.job.is_shortcut,
        "seeds": [seed.seed for seed in system.seeds],
        "asked": _bits(at >= 0),
        "ranks": [spread(outcomes.ranks_of(seed)) for seed in system.seeds or [system]],
        "score": spread(outcomes.headline_of(system, scoring)),
        "outcomes": {
            key: {"words": words, "holds": _bits(holds[at] & (at >= 0))}
            for key, (words, holds) in outcomes.outcomes_of(system, scoring).items()
        },
    }


def _outputs(
    system: Scored, places: Sequence[int], names: dict[str, int], most: int
) -> list[Record | None]:
    """All that it stored for some examples. Its answers are places in `names`."""
    scores = {
        name: column
        for name, column in outcomes.shown_seed(system).columns.items()
        if not outcomes.is_about_rank(name) and name not in (*TOKENS, "answers_given")
    }

    def output(place: int) -> Record:
        record = system.records[place]
        own = {key: v for key, v in record.items() if key not in _LEFT_OUT and v is not None}
        answers = record["answers"] if record.get("is_set") else record["answers"][:most]
        added: Record = {"answers": list(map(names.__getitem__, answers))}
        if len(answers) < len(record["answers"]):
            added["stored"] = len(record["answers"])
        if gold := record.get("gold_ids"):
            added["golds"] = [i for i, id_ in enumerate(record["answer_ids"]) if id_ in gold]
        if scores:
            added["scores"] = {name: float(column[place]) for name, column in scores.items()}
        return added | {"fields": own}

    return [output(place) if place >= 0 else None for place in places]


def _bits(mask: Any) -> str:
    return (mask.astype(np.uint8) + ord("0")).tobytes().decode()


def _compressed(value: object) -> str:
    """Base 64 has no character that could end the element that holds it."""
    try:
        text = json.dumps(value, separators=(",", ":"), allow_nan=False, check_circular=False)
    except ValueError:  # a browser reads no NaN, so it becomes text
        text = json.dumps(json.loads(json.dumps(value), parse_constant=str))
    return b64encode(zlib.compress(text.encode(), 3)).decode()
