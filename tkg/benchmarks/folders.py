"""Tells which layout a folder is in."""

from collections.abc import Iterable, Mapping
from dataclasses import asdict
from functools import cache, partial
from pathlib import Path

from tkg.benchmarks import cronquestions, layouts, multitq, own_tables, wikidata12k
from tkg.benchmarks.downloads import pinned_files
from tkg.benchmarks.exports import exported_source
from tkg.benchmarks.forecast import quadruples
from tkg.benchmarks.forecast.id_maps import MAPS, map_file
from tkg.benchmarks.forecast.timeline import Timeline
from tkg.benchmarks.inferences import noting
from tkg.benchmarks.source import Source
from tkg.benchmarks.table_files import (
    DEPTH,
    fault_of,
    only_file,
    only_table,
    split_of,
    tables_in,
    visible,
)
from tkg.core.cache import digest, file_digest
from tkg.core.progress import say
from tkg.errors import HarnessError
from tkg.graph.read.date_styles import STEPS_NOTE
from tkg.graph.read.fact_table import fact_table
from tkg.graph.read.facts import FactFiles
from tkg.graph.read.files import unpacked_name
from tkg.graph.read.options import ReadOptions
from tkg.graph.read.questions import question_table

_WITH_QUESTIONS = {"multitq": multitq, "cronquestions": cronquestions}


def folder_source(name: str, folder: Path, options: ReadOptions) -> Source:
    while len(inside := visible(folder)) == 1 and inside[0].is_dir():  # as an archive has it
        folder = inside[0]
    if facts := only_file(folder, "facts"):
        questions = only_file(folder, "questions")
        source = own_tables.table_source(name, [facts], options)
        files = {questions: None} if questions else _question_files(name, folder, options, depth=1)
        source = own_tables.with_questions(source, files, options)
        return own_tables.with_translations(source, facts)
    if exported := exported_source(name, folder):
        return exported
    by_name = {unpacked_name(path).name: path for path in inside if path.is_file()}
    splits = quadruples.split_files(by_name)
    if set(wikidata12k.FILES) <= set(by_name) and wikidata12k.has_dates(by_name["train.txt"]):
        return wikidata12k_source(name, by_name)
    if splits:
        return id_source(name, by_name, options)
    for layout, reader in _WITH_QUESTIONS.items():
        if root := layouts.layout_root(folder, reader.FILES):
            note = (
                f"{name} is a folder in the layout of {layout}. Unless it is the official copy, "
                "its questions and splits are not those behind published figures."
            )
            return published_source(name, layout, root, note)
    return _any_tables(name, folder, options, has_id_maps=bool(map_file(by_name, "entity")))


def id_source(name: str, files: Mapping[str, Path], options: ReadOptions) -> Source:
    splits = quadruples.split_files(files)
    maps = {file: files[file] for own in MAPS.values() for file in own if file in files}
    used = {unpacked_name(path).name: path for path in splits.values()} | maps
    hashes = dict(zip(used, _contents(used.values()), strict=True))
    # A copy of a published set has its dates, whatever its folder is called.
    calendars = (
        calendar
        for data, calendar in quadruples.CALENDARS.items()
        if any(file.sha256 == hashes.get("train.txt") for file in pinned_files(data))
    )
    calendar, key = next(calendars, None), digest(hashes, asdict(options))
    say_once, noted = noting(name, key), []

    def note(text: str) -> None:
        noted.append(text)
        say_once(text)

    @cache
    def read() -> FactFiles:
        return quadruples.read_id_facts(used, calendar, options, note)

    def timeline() -> Timeline:
        found = read()
        return quadruples.id_timeline(splits, found, [STEPS_NOTE] * (STEPS_NOTE in noted), note)

    if quadruples.has_intervals(splits):
        note(
            "took the splits as one graph, since intervals cannot be split by file for a forecast."
        )
        return Source(name, key, lambda: read()[:2])
    return Source(name, key, lambda: read().with_repeats_counting(), split_events=timeline)


def wikidata12k_source(name: str, files: Mapping[str, Path]) -> Source:
    named = {
        name[-6:-4]: path for name, path in files.items() if path.match("entity_labels_??.tsv")
    }
    key = digest(_contents([*(files[file] for file in wikidata12k.FILES), *sorted(named.values())]))
    labels = {code: partial(wikidata12k.read_names, path) for code, path in named.items()}
    return Source(name, key, partial(wikidata12k.read_wikidata12k, files), labels=labels)


def published_source(name: str, layout: str, root: Path, *notes: str) -> Source:
    reader = _WITH_QUESTIONS[layout]
    key = digest(_contents(root / file for file in reader.FILES))
    graph, questions = partial(reader.read_graph, root), partial(reader.read_questions, root)
    return Source(name, key, graph, questions, notes, layout)


def _any_tables(name: str, folder: Path, options: ReadOptions, *, has_id_maps: bool) -> Source:
    """Told by their headers, as in a data set of Hugging Face, TGB or TLogic."""
    tables, open_facts = tables_in(folder), partial(fact_table, options=options)
    if not (facts := only_table(folder, tables, "facts", open_facts)):
        problem = f"{folder} has no table of facts, and is not in a published layout."
        largest = sorted((table[0] for table in tables), key=lambda path: -path.stat().st_size)
        problem += "".join(f" {fault_of(path, open_facts)}" for path in largest[:1])
        raise HarnessError(problem)
    _say_files(name, "facts", folder, facts)
    splits = {path: split_of(path, folder) for path in facts}
    is_split = {"train", "test"} <= set(splits.values()) and all(splits.values())
    if is_split and "start" not in open_facts(facts[0]).roles:
        source = own_tables.split_source(name, splits, options, has_id_maps=has_id_maps)
    else:
        source = own_tables.table_source(name, facts, options)
    return own_tables.with_questions(source, _question_files(name, folder, options), options)


def _question_files(
    name: str, folder: Path, options: ReadOptions, depth: int = DEPTH
) -> dict[Path, str | None]:
    def open_questions(path: Path) -> None:
        if not {"answers", "answer"} & set(question_table(path, options).roles):
            raise HarnessError(f"{path} has no answers.")

    def is_named(path: Path) -> bool:
        return bool(split_of(path, folder)) or "question" in str(path.relative_to(folder)).lower()

    tables = [table for table in tables_in(folder, depth) if is_named(table[0])]
    try:
        found = only_table(folder, tables, "questions", open_questions)
    except HarnessError as error:  # the facts can still be used
        say(f"{name}: took no questions. {error}")
        return {}
    _say_files(name, "questions", folder, found)
    return {path: split_of(path, folder) for path in found}


def _say_files(name: str, kind: str, folder: Path, files: list[Path]) -> None:
    if files:
        shown = ", ".join(str(path.relative_to(folder)) for path in files[:3])
        more = f" and {len(files) - 3} more" * (len(files) > 3)
        say(f"{name}: took the {kind} from {shown}{more}.")


def _contents(paths: Iterable[Path]) -> list[str]:
    return list(map(file_digest, paths))
