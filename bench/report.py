"""Times writing, opening and searching the report of a run with 100,000 generated queries.

    python bench/report.py [--queries 100000] [--keep DIR]

Each figure is the median of five. It needs `chromium` on the PATH.
"""

import argparse
import shutil
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path
from statistics import median

import generated
from playwright.sync_api import Browser, sync_playwright
from timing import harness, show, work_folder

from tkg.harness.report.page import page_of
from tkg.harness.report.results import results_of
from tkg.harness.run.store import RunFolder

REPEATS = 5
READY = "#list[aria-busy=false]"


def seconds(work: Callable[[], object]) -> float:
    began = time.perf_counter()
    work()
    return time.perf_counter() - began


def time_writing(run: Path) -> str:
    """Gives a name to search for."""
    stored = RunFolder.open(run).read()
    results = results_of(stored)
    assert results.rows and results.comparisons  # `results.json` pays for these
    records = results.systems[0].records
    print(f"{len(records):,} queries, {len(results.systems)} systems")
    write = partial(page_of, stored.info, [results])
    show("make the page, s", median(seconds(write) for _ in range(REPEATS)))
    show("harness report, s", median(harness("report", run)[0] for _ in range(REPEATS)))
    show("report.html, MB", (run / "report.html").stat().st_size / 1e6)
    return records[-1]["gold"][0]


def time_visit(browser: Browser, path: Path, name: str) -> dict[str, float]:
    page = browser.new_page()
    steps = {
        "open, until examples show": partial(page.goto, path.resolve().as_uri()),
        "first search": partial(page.fill, "#search", name[:-1]),
        "later search": partial(page.fill, "#search", name),
        "first search of outputs": partial(page.check, "#deep"),
        "filter all examples": partial(page.get_by_role("link", name="No system is right").click),
    }
    wait = partial(page.wait_for_selector, READY, state="attached")
    taken = {what: seconds(step) + seconds(wait) for what, step in steps.items()}
    page.close()
    return taken


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--queries", type=int, default=100_000)
    parser.add_argument("--keep", type=Path)
    options = parser.parse_args()
    with work_folder(options.keep) as folder, sync_playwright() as playwright:
        run = folder / "run"
        if not (run / "report.html").exists():
            folder.mkdir(parents=True, exist_ok=True)
            # About a tenth of the facts are the test's, and each gives two queries.
            data = generated.write(generated.events(6 * options.queries), folder / "events.parquet")
            what = "--suite", "forecast", "--systems", "recurrency", "--limit", options.queries
            harness("run", *what, "--data", data, "--out", run)
        name = time_writing(run)
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        visits = [time_visit(browser, run / "report.html", name) for _ in range(REPEATS)]
        for what in visits[0]:
            show(f"{what}, s", median(visit[what] for visit in visits))


if __name__ == "__main__":
    main()
