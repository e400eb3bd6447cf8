"""What `--data` can name: a registered data set, a folder, or a table of facts."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import asdict, dataclass, field, replace
from functools import partial
from pathlib import Path

from tkg.benchmarks import cronquestions, layouts, multitq, wikidata12k
from tkg.benchmarks.downloads import DATA, obtain, pinned_files
from tkg.benchmarks.forecast import quadruples
from tkg.benchmarks.forecast.timeline import Timeline
from tkg.benchmarks.indexed import cached_graph
from tkg.core.cache import digest, file_digest
from tkg.errors import HarnessError, unknown
from tkg.graph.graph import Graph, SetAside
from tkg.graph.read.cells import SUFFIXES
from tkg.graph.read.facts import HEADINGS, NAMES, read_facts
from tkg.graph.read.questions import QuestionRow, read_questions
from tkg.graph.read.table import DEFAULTS, ReadOptions, Table, tidied

REGISTERED = {
    "wikidata12k": "40,621 dated Wikidata facts (Dasgupta et al. 2018); downloaded on first use",
    "sample": "1,411 well-known dated facts; model-written and unverified; included",
    "multitq": "MultiTQ (Chen et al. 2023), with questions; downloaded on first use",
    "cronquestions": "CronQuestions (Saxena et al. 2021), with questions; you download it",
    "icews14": "Political events of 2014, in IMR's split; downloaded on first use",
    "icews14s": "The same events, in the split of later papers; downloaded on first use",
    "icews18": "Political events of 2018; downloaded on first use",
    "wiki": "Wikidata facts, year by year; downloaded on first use",
    "yago": "YAGO facts, year by year; downloaded on first use",
}

_WITH_QUESTIONS = {"multitq": multitq, "cronquestions": cronquestions}


@dataclass(frozen=True)
class Source:
    name: str
    key: str  # changes whenever the files, or the way to read them, change
    read: Callable[[], tuple[Graph, SetAside]]
    questions: Callable[..., list[QuestionRow]] | None = None
    notes: tuple[str, ...] = ()
    layout: str | None = None  # of a published question set
    split_events: Callable[[], Timeline] | None = None  # of a published forecasting set
    # By language, what reads the entities' names in it, by key.
    labels: Mapping[str, Callable[[], Mapping[str, str]]] = field(default_factory=dict)
    options: ReadOptions = DEFAULTS

    def timeline(self) -> Timeline:
        return self.split_events() if self.split_events else Timeline.split_by_time(self.read()[0])

    def for_training(self) -> Source:
        """Without a user's test questions, which then need no answers."""
        if self.layout or not (read := self.questions):
            return self
        return replace(
            self,
            key=digest(self.key, "for training"),
            questions=lambda: [row for row in read(labelled=False) if row.split != "test"],
        )


def find_source(data: str, options: ReadOptions = DEFAULTS) -> Source:
    return replace(_find(data, options), options=options)


def _find(data: str, options: ReadOptions) -> Source:
    if data == "wikidata12k":
        *needed, chinese = pinned_files(data)
        source = _wikidata12k(data, {Path(file.name).name: obtain(file) for file in needed})
        return replace(source, labels={"zh": lambda: wikidata12k.read_names(obtain(chinese))})
    if data in quadruples.CALENDARS:
        return _quadruples(data, _pinned(data))
    if data == "sample":
        note = "The `sample` graph is model-written and unverified: use it to try things out."
        return _table(data, DATA / "sample_facts.csv", None, DEFAULTS, note)
    if data in _WITH_QUESTIONS:
        return _published(data, data, layouts.official_copy(data))
    path = Path(data).expanduser()
    if not path.exists():
        choices = unknown("data set", data, REGISTERED)
        raise HarnessError(f"There is no file or folder {data!r}. {choices}")
    # A user's files never go by a registered name, whatever they are called.
    name = path.resolve().name if path.is_dir() else path.stem
    name = f"own-{name}" if name.lower() in REGISTERED else name
    return _table(name, path, None, options) if path.is_file() else _folder(name, path, options)


def _folder(name: str, path: Path, options: ReadOptions) -> Source:
    if facts := _only_file(path, "facts"):
        source = _table(name, facts, _only_file(path, "questions"), options)
        # As `harness build graph` writes them: the same rows, in another language.
        named = {file.stem[-2:]: file for file in sorted(path.glob("facts-??.csv"))}
        labels = {code: partial(_translations, facts, file) for code, file in named.items()}
        return replace(source, key=digest(source.key, _contents(named.values())), labels=labels)
    files = {file.name: file for file in path.iterdir() if file.is_file()}
    # Wikidata12k has the same file names as a forecasting set, but dates in its rows.
    if set(quadruples.REQUIRED) <= set(files) and not wikidata12k.has_dates(files["train.txt"]):
        return _quadruples(name, files)
    if set(wikidata12k.FILES) <= set(files):
        return _wikidata12k(name, files)
    for layout, reader in _WITH_QUESTIONS.items():
        if root := layouts.layout_root(path, reader.FILES):
            note = (
                f"{name} is a folder in the layout of {layout}. Unless it is the official copy, "
                "its questions and splits are not those behind published figures."
            )
            return _published(name, layout, root, note)
    raise HarnessError(
        f"{path} has no facts.csv, .xlsx, .parquet or .jsonl, and is not in a published layout."
    )


def _pinned(data: str) -> dict[str, Path]:
    return {Path(file.name).name: obtain(file) for file in pinned_files(data)}


def _quadruples(name: str, files: dict[str, Path]) -> Source:
    used = [file for file in (*quadruples.REQUIRED, *quadruples.OPTIONAL) if file in files]
    hashes = dict(zip(used, _contents(files[file] for file in used), strict=True))
    # A copy of a published set has its dates, whatever its folder is called.
    calendars = (
        calendar
        for data, calendar in quadruples.CALENDARS.items()
        if any(file.sha256 == hashes["train.txt"] for file in pinned_files(data))
    )
    read = partial(quadruples.read_quadruples, files, next(calendars, None))
    return Source(name, digest(hashes), lambda: (read().graph, SetAside()), split_events=read)


def _wikidata12k(name: str, files: dict[str, Path]) -> Source:
    named = {
        name[-6:-4]: path for name, path in files.items() if path.match("entity_labels_??.tsv")
    }
    key = digest(_contents([*(files[file] for file in wikidata12k.FILES), *sorted(named.values())]))
    labels = {code: partial(wikidata12k.read_names, path) for code, path in named.items()}
    return Source(name, key, partial(wikidata12k.read_wikidata12k, files), labels=labels)


def _published(name: str, layout: str, root: Path, *notes: str) -> Source:
    reader = _WITH_QUESTIONS[layout]
    key = digest(_contents(root / file for file in reader.FILES))
    graph, questions = partial(reader.read_graph, root), partial(reader.read_questions, root)
    return Source(name, key, graph, questions, notes, layout)


def _table(
    name: str, facts: Path, questions: Path | None, options: ReadOptions, *notes: str
) -> Source:
    facts_key = digest(file_digest(facts), facts.suffix.lower(), asdict(options))
    graph = partial(cached_graph, facts_key, partial(read_facts, facts, options))
    rows = partial(read_questions, questions, options) if questions else None
    return Source(name, digest(facts_key, questions and file_digest(questions)), graph, rows, notes)


def _translations(facts: Path, translated: Path) -> dict[str, str]:
    rows = [list(Table(path, HEADINGS, NAMES, DEFAULTS)) for path in (facts, translated)]
    if len(rows[0]) != len(rows[1]):
        raise HarnessError(f"{translated} must have the rows of {facts}, in the same order.")
    pairs = ((own[i], other[i]) for (_, own), (_, other) in zip(*rows, strict=True) for i in (0, 2))
    return {tidied(name): tidied(other) for name, other in pairs}


def _only_file(folder: Path, stem: str) -> Path | None:
    names = {stem + suffix for suffix in SUFFIXES}
    found = sorted(path for path in folder.iterdir() if path.name.lower() in names)
    if len(found) > 1:
        raise HarnessError(f"{folder} has both {found[0].name} and {found[1].name}. Keep one.")
    return found[0] if found else None


def _contents(paths: Iterable[Path]) -> list[str]:
    return list(map(file_digest, paths))
