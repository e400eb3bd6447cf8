"""Well-known other ways to write a name, or a part of it: "Third Reich", "Premier", "Bill"."""

from collections.abc import Iterator
from functools import cache
from pathlib import Path

from tkg.graph.names import NameIndex, NameMatch


def respellings(phrase: str) -> Iterator[tuple[str, str]]:
    """The phrase with one part replaced, and what replaced it."""
    index, groups = _groups()
    for begin, stop, _ in index.matches(phrase):
        for member in index.named(phrase[begin:stop].lower()):
            for other in groups[member]:
                if other.lower() != index.labels[member]:
                    yield phrase[:begin] + other + phrase[stop:], other


def other_names_in(text: str, names: NameIndex) -> Iterator[NameMatch]:
    """Runs of several words that stand for the whole of one of `names`: "Athens 2004"."""
    index, groups = _groups()
    for match in index.longest_matches(text):
        others = (other for member in match.entities for other in groups[member])
        if " " in text[match.begin : match.stop] and any(map(names.named, others)):
            yield match


@cache
def _groups() -> tuple[NameIndex, list[list[str]]]:
    """Every name, and the group of each."""
    lines = Path(__file__).with_suffix(".txt").read_text("utf-8").splitlines()
    groups = [line.split(" = ") for line in lines if line and not line.startswith("#")]
    names = [name.lower() for group in groups for name in group]
    return NameIndex(names), [group for group in groups for _ in group]
