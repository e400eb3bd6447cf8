"""A user's tables as a source: facts, in one file or several, and questions."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import asdict, replace
from functools import cache, partial
from itertools import chain
from pathlib import Path

from tkg.benchmarks.forecast.given_splits import with_given_splits
from tkg.benchmarks.forecast.id_maps import label_of
from tkg.benchmarks.forecast.timeline import SPLITS, Timeline
from tkg.benchmarks.indexed import cached_graph
from tkg.benchmarks.inferences import noting
from tkg.benchmarks.source import Source
from tkg.core.cache import digest, file_digest
from tkg.errors import HarnessError
from tkg.graph.graph import Graph
from tkg.graph.read.fact_columns import HEADINGS, NAMES
from tkg.graph.read.facts import FactFiles, read_fact_files
from tkg.graph.read.files import format_of
from tkg.graph.read.options import DEFAULTS, ReadOptions
from tkg.graph.read.questions import QuestionRow, read_questions
from tkg.graph.read.table import Table, tidied

Splits = Mapping[Path, str | None]  # of each file, where its name gives one


def table_source(name: str, facts: Sequence[Path], options: ReadOptions) -> Source:
    key = _key(facts, options)
    note = noting(name, key)
    graph = partial(cached_graph, key, lambda: read_fact_files(facts, options, note)[:2])

    def with_times_of_day() -> tuple[Graph, list[str]]:
        found, notes = read_fact_files(facts, options, note).with_times_of_day()
        return found.graph, notes

    return Source(name, key, graph, with_times_of_day=with_times_of_day)


def split_source(name: str, facts: Splits, options: ReadOptions, *, has_id_maps: bool) -> Source:
    """Events in a file for each split, as TLogic and many data sets of Hugging Face have them."""
    key = digest(_key(facts, options), list(facts.values()), has_id_maps)
    note = noting(name, key)

    @cache
    def read() -> FactFiles:
        found = read_fact_files(list(facts), options, note)
        if not has_id_maps:
            return found
        graph = found.graph
        labels, relations = (list(map(label_of, own)) for own in (graph.labels, graph.relations))
        return found._replace(graph=replace(graph, labels=labels, relations=relations))

    def timeline() -> Timeline:
        (graph, _, ids, _), timed = read().with_times_of_day()
        parts = {
            s: [i for i, own in zip(ids, facts.values(), strict=True) if own == s] for s in SPLITS
        }
        found = with_given_splits(graph, parts, note)
        return replace(found, notes=[*timed, *found.notes])

    return Source(
        name,
        key,
        partial(cached_graph, key, lambda: read().with_repeats_counting()),
        split_events=timeline,
    )


def with_questions(source: Source, files: Splits, options: ReadOptions) -> Source:
    if not files:
        return source
    key = digest(source.key, _key(files, options), list(files.values()))
    note = noting(f"{source.name}, questions", key)

    def questions(*, labelled: bool = True) -> list[QuestionRow]:
        read = partial(read_questions, options=options, labelled=labelled, note=note)
        parts = [read(path, split=split or "test") for path, split in files.items()]
        rows = list(chain.from_iterable(parts))
        if len({row.id for row in rows}) == len(rows):
            return rows
        numbered = enumerate(parts, start=1)
        return [replace(row, id=f"file {n}, {row.id}") for n, own in numbered for row in own]

    return replace(source, key=key, questions=questions)


def with_translations(source: Source, facts: Path) -> Source:
    """As `harness build graph` writes them: the same rows, in another language."""
    named = {file.stem[-2:]: file for file in sorted(facts.parent.glob("facts-??.csv"))}
    labels = {code: partial(_translations, facts, file) for code, file in named.items()}
    return replace(source, key=digest(source.key, _key(named.values(), DEFAULTS)), labels=labels)


def _key(paths: Iterable[Path], options: ReadOptions) -> str:
    return digest([(file_digest(path), format_of(path)) for path in paths], asdict(options))


def _translations(facts: Path, translated: Path) -> dict[str, str]:
    rows = [list(Table(path, HEADINGS, NAMES, DEFAULTS)) for path in (facts, translated)]
    if len(rows[0]) != len(rows[1]):
        raise HarnessError(f"{translated} must have the rows of {facts}, in the same order.")
    pairs = ((own[i], other[i]) for (_, own), (_, other) in zip(*rows, strict=True) for i in (0, 2))
    return {tidied(name): tidied(other) for name, other in pairs}
