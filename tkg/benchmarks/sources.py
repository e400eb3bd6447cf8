"""What `--data` can name: a registered data set, a folder, a table of facts or a hub's data set."""

from dataclasses import replace
from pathlib import Path

from tkg.benchmarks import folders, layouts, own_tables, wikidata12k
from tkg.benchmarks.archives import is_archive, unpacked
from tkg.benchmarks.downloads import DATA, obtain, pinned_files
from tkg.benchmarks.forecast import quadruples
from tkg.benchmarks.hub import hub_folder, hub_id
from tkg.benchmarks.source import Source as Source
from tkg.core import plugins
from tkg.core.cache import cache_root, cached_folder, digest
from tkg.core.progress import say
from tkg.errors import DataUnavailableError, HarnessError, as_failure, unknown
from tkg.graph.read.files import unpacked_name
from tkg.graph.read.options import DEFAULTS, ReadOptions

PLUGIN_GROUP = "tkg.benchmarks"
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


def find_source(data: str, options: ReadOptions = DEFAULTS) -> Source:
    is_plugin = plugins.is_reference(data) and not (Path(data).exists() or data.startswith("hf:"))
    if data in REGISTERED:
        source = _registered(data)
    elif is_plugin or data in plugins.offered(PLUGIN_GROUP):
        source = _of_plugin(data, options)
    else:
        source = _own(data, options)
    return replace(source, options=options)


def _of_plugin(name: str, options: ReadOptions) -> Source:
    """A function that fetches or makes the data, and gives the path of its file or folder."""
    locate = plugins.load(PLUGIN_GROUP, "benchmark", name)
    with as_failure(f"The benchmark {name} failed."):
        path = str(Path(locate()))
    return replace(_own(path, options), name=_own_name(name.rpartition(":")[2]))


def _registered(data: str) -> Source:
    if data == "wikidata12k":
        *needed, chinese = pinned_files(data)
        source = folders.wikidata12k_source(data, {Path(f.name).name: obtain(f) for f in needed})
        return replace(source, labels={"zh": lambda: wikidata12k.read_names(obtain(chinese))})
    if data in quadruples.CALENDARS:
        files = {Path(file.name).name: obtain(file) for file in pinned_files(data)}
        return folders.id_source(data, files, DEFAULTS)
    if data == "sample":
        note = "The `sample` graph is model-written and unverified: use it to try things out."
        source = own_tables.table_source(data, [DATA / "sample_facts.csv"], DEFAULTS)
        return replace(source, notes=(note,))
    root = layouts.official_copy(data)
    source = folders.published_source(data, data, root)
    return source if root.is_relative_to(cache_root()) else _renamed_if_partial(source)


def _renamed_if_partial(source: Source) -> Source:
    """A folder under HARNESS_DATA has an official name only by its owner's choice."""

    def count(folder: Path) -> None:
        rows = source.questions() if source.questions else []
        (folder / "test").write_text(str(sum(row.split == "test" for row in rows)))

    size = int((cached_folder("sizes", digest(source.key), count) / "test").read_text())
    if size == (official := layouts.OFFICIAL_SIZES[source.name]):
        return source
    note = (
        f"The official {source.name} has {official:,} test questions, and this copy has {size:,}. "
        f"It goes by the name own-{source.name}, and published figures do not apply to it."
    )
    say(note)
    return replace(source, name=f"own-{source.name}", notes=(note,))


def _own(data: str, options: ReadOptions) -> Source:
    path = Path(data).expanduser()
    if path.is_dir():
        return folders.folder_source(_own_name(path.resolve().name), path, options)
    if path.exists():
        name = _own_name(unpacked_name(path).stem)
        if is_archive(path):
            return folders.folder_source(name, unpacked(path), options)
        return own_tables.table_source(name, [path], options)
    missing = f"There is no file or folder {data!r}."
    if not (id_ := hub_id(data)):
        raise HarnessError(f"{missing} {unknown('data set', data, REGISTERED)}")
    try:
        folder = hub_folder(id_)
    except DataUnavailableError as error:
        raise DataUnavailableError(f"{missing} {error}") from error
    return folders.folder_source(
        _own_name(id_.partition("@")[0].replace("/", "-")), folder, options
    )


def _own_name(name: str) -> str:
    """A user's files never go by the name of a published set, whatever they are called."""
    return f"own-{name}" if name.lower() in (*REGISTERED, "mul2q") else name
