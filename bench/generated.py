"""Seeded inputs of any size, on which nothing was tuned."""

import json
from pathlib import Path

import numpy as np
import openpyxl
import pyarrow
from pyarrow import csv, parquet

RELATIONS = ("employer", "member of sports team", "position held", "award received", "residence")
_SYLLABLES = [consonant + vowel for consonant in "bdfgklmnprstvz" for vowel in "aeiou"]


def names(count: int, rng: np.random.Generator) -> pyarrow.Array:
    parts = rng.choice(_SYLLABLES, (count, 6))
    return pyarrow.array(f"{''.join(row[:3])} {''.join(row[3:])}".title() for row in parts)


def careers(count: int) -> pyarrow.Table:
    """Facts that last some years: five for each person, with a few popular objects."""
    rng = np.random.default_rng(count)
    people, places = names(count // 5, rng), names(count // 20, rng)
    relation, start = rng.integers(0, len(RELATIONS), count), rng.integers(1950, 2015, count)
    place = (rng.random(count) ** 2 * (len(places) // 5)).astype(int) * 5 + relation
    return pyarrow.table(
        {
            "subject": people.take(rng.integers(0, len(people), count)),
            "relation": pyarrow.array(RELATIONS).take(relation),
            "object": places.take(place),
            "start": start,
            "end": start + rng.integers(0, 9, count),
        }
    )


def events(count: int) -> pyarrow.Table:
    """A year of facts by day, among actors who each have a few partners."""
    rng = np.random.default_rng(count)
    actors = names(count // 20, rng)
    subject = (rng.random(count) ** 3 * len(actors)).astype(int)
    return pyarrow.table(
        {
            "subject": actors.take(subject),
            "relation": names(200, rng).take((rng.random(count) ** 4 * 200).astype(int)),
            "object": actors.take((subject + rng.geometric(0.2, count) ** 2) % len(actors)),
            "date": np.datetime64("2020-01-01") + rng.integers(0, 365, count),
        }
    )


def write(table: pyarrow.Table, path: Path) -> Path:
    if path.suffix == ".csv":
        csv.write_csv(table, path)
    elif path.suffix == ".parquet":
        parquet.write_table(table, path)
    elif path.suffix == ".jsonl":
        write_lines(table.to_pylist(), path)
    else:
        book = openpyxl.Workbook(write_only=True)
        sheet = book.create_sheet()
        for row in (table.column_names, *zip(*table.to_pydict().values(), strict=True)):
            sheet.append(row)
        book.save(path)
    return path


def write_lines(rows: list[dict], path: Path) -> Path:
    path.write_text("".join(json.dumps(row, default=str) + "\n" for row in rows), "utf-8")
    return path


def questions(facts: pyarrow.Table, count: int) -> list[dict]:
    return [
        {
            "question": f"What was the {fact['relation']} of {fact['subject']} in {fact['start']}?",
            "answers": [fact["object"]],
        }
        for fact in facts.slice(0, count).to_pylist()
    ]


def write_dump(count: int, path: Path) -> Path:
    """A Wikidata dump of `count` items, each with ten dated statements."""
    time = {"time": "+2001-00-00T00:00:00Z", "precision": 9, "calendarmodel": "Q1985727"}
    since = {"P580": [{"snaktype": "value", "datavalue": {"type": "time", "value": time}}]}

    def statement(target: int) -> dict:
        item = {"type": "wikibase-entityid", "value": {"entity-type": "item", "id": f"Q{target}"}}
        snak = {"snaktype": "value", "datavalue": item}
        return {"mainsnak": snak, "rank": "normal", "qualifiers": since}

    def entity(id_: str, **claims: list[dict]) -> str:
        labels = {"en": {"language": "en", "value": f"Name of {id_}"}}
        return json.dumps({"id": id_, "labels": labels, "claims": claims}, separators=(",", ":"))

    targets = np.random.default_rng(count).integers(1, count + 1, (count, 10)).tolist()
    lines = [entity(f"Q{n}", P108=list(map(statement, own))) for n, own in enumerate(targets, 1)]
    path.write_text("[\n" + ",\n".join([*lines, entity("P108")]) + "\n]\n", "utf-8")
    return path
