"""`harness build`: a graph from Wikidata, or a benchmark from a graph, written to a folder."""

import csv
import io
import re
from collections.abc import Sequence
from contextlib import closing
from pathlib import Path
from typing import Any

from tkg.benchmarks.downloads import DATA
from tkg.benchmarks.mul2q.builder import build_mul2q
from tkg.benchmarks.sources import find_source
from tkg.benchmarks.storage import StoredBenchmark, save
from tkg.benchmarks.wikidata.api import WikidataApi
from tkg.benchmarks.wikidata.dump import WikidataDump
from tkg.benchmarks.wikidata.expansion import Growth, expand
from tkg.benchmarks.wikidata.store import ItemStore
from tkg.core.cache import filled_folder, require_empty, write_atomically
from tkg.core.progress import say
from tkg.errors import HarnessError
from tkg.graph.read.files import read_text
from tkg.harness.report.export import markdown
from tkg.harness.report.plots import growth_plot
from tkg.harness.run.request import check_keys, run_settings
from tkg.harness.values.table import Table

_HEADER = "subject", "relation", "object", "start", "end", "subject_id", "relation_id", "object_id"
_STORE = "wikidata.sqlite"


def build_graph(
    out: Path,
    seeds: Path | None,
    languages: list[str],
    rounds: int,
    max_entities: int,
    origin: Path | str,
    contact: str | None,
) -> Table:
    """`origin` is a dump, or the address of the API."""
    if odd := [code for code in languages if not re.fullmatch(r"[a-z]{2,8}(-[a-z]+)*", code)]:
        raise HarnessError(f"--languages takes codes such as en,fr,zh, not {odd[0]!r}.")
    if not isinstance(origin, Path) and not (contact and contact.isprintable()):
        raise HarnessError("Wikimedia asks who is calling. Add --contact with an email or a URL.")
    if not (out / _STORE).exists():
        require_empty(out)
    lines = map(str.strip, read_text(seeds or DATA / "prominent_people.txt").splitlines())
    wanted = [line.replace("_", " ") for line in lines if line and not line.startswith("#")]
    fetched = sorted({*languages, "en"})
    if isinstance(origin, Path):
        source: Any = WikidataDump(origin, fetched)
        identity = [origin.name, origin.stat().st_size, fetched]
    else:
        source, identity = WikidataApi(origin, contact or "", fetched), [origin, fetched]
    out.mkdir(parents=True, exist_ok=True)
    with closing(ItemStore(out / _STORE, source, identity)) as store:
        found = expand(store, wanted, rounds, max_entities)
    for language in languages:
        name = "facts.csv" if language == languages[0] else f"facts-{language}.csv"
        _write_table(out / name, [_HEADER, *map(_as_text, found.rows(language))])
    _write_table(out / "growth.csv", [Growth._fields, *found.growth])
    write_atomically(out / "growth.svg", growth_plot(found.growth))
    if reversed_facts := sum(
        {item.id: item.reversed_facts for item in found.items.values()}.values()
    ):
        say(f"{reversed_facts:,} statements that end before they start were set aside.")
    rows = [[f"{count:,}" for count in growth] for growth in found.growth]
    return Table(f"Wrote {out / 'facts.csv'}", [name.title() for name in Growth._fields], rows)


def build_questions(data: str, out: Path, values: dict[str, Any]) -> Table:
    check_keys(values)
    require_empty(out)
    settings = run_settings(values)
    source = find_source(data, settings.reading)
    benchmark = build_mul2q(source, settings.benchmark)
    rows = [[f"Questions: {split}", f"{len(part):,}"] for split, part in benchmark.splits.items()]
    rows += [list(figure[:2]) for figure in benchmark.figures]

    def write(folder: Path) -> None:
        save(benchmark, folder)
        card = read_text(DATA / "card.md").format(
            name=re.sub(r"[^\w .-]", " ", source.name),
            notes=" ".join(source.notes),
            figures=markdown(Table("Figures", ["", "Value"], rows)),
            recipe=settings.benchmark.model_dump_json(),
            version=benchmark.version,
            fingerprint=StoredBenchmark(folder).card.fingerprint,
        )
        (folder / "README.md").write_text(card, encoding="utf-8")

    filled_folder(out, write)
    return Table(f"Wrote {out}", ["", "Value"], rows)


def _as_text(row: Sequence[str]) -> list[str]:
    """Anyone can edit a label into a formula. A zero-width space, which we drop, keeps it text."""
    return [*(re.sub(r"^(?=[=+@-])", "\u200b", name) for name in row[:3]), *row[3:]]


def _write_table(path: Path, rows: Sequence[Sequence[object]]) -> None:
    text = io.StringIO()
    csv.writer(text, lineterminator="\n").writerows(rows)
    write_atomically(path, text.getvalue())
