"""Times large inputs, and the cost of ten times as much.

python bench/scale.py facts                   # up to a CSV of five million facts
python bench/scale.py builder --data FOLDER   # up to the paper's 960,000 questions
"""

import argparse
import sys
from pathlib import Path

import generated
from timing import harness, show, show_growth, timed, work_folder

_LOAD = "import sys; from tkg import api; api.load_graph(sys.argv[1]).around(0)"


def time_facts(out: Path) -> None:
    def load(count: int, suffix: str) -> tuple[float, float]:
        path = out / f"{count}{suffix}"
        if not path.exists():
            generated.write(generated.events(count), path)
        return timed(sys.executable, "-c", _LOAD, path)

    small, large = load(500_000, ".csv"), load(5_000_000, ".csv")
    show("5,000,000 facts: load and index, s", large[0], "<= 20")
    show("5,000,000 facts: GB", large[1], "<= 2")
    show("5,000,000 facts: reopen, s", load(5_000_000, ".csv")[0], "<= 1")
    show_growth("facts", small, large)
    show("500,000 facts as .csv, s", small[0])
    for count, suffix in ((500_000, ".parquet"), (500_000, ".jsonl"), (50_000, ".xlsx")):
        show(f"{count:,} facts as {suffix}, s", load(count, suffix)[0])


def time_builder(out: Path, data: str) -> None:
    command = "build", "questions", "--data", data, "--set"
    small, large = (
        harness(*command, f"benchmark.size={size}", "--out", out / str(size))
        for size in (96_000, 960_000)
    )
    show("960,000 questions, s", large[0], "<= 120")
    show("960,000 questions, GB", large[1], "< 3")
    show_growth("questions", small, large)


def main() -> None:
    parser = argparse.ArgumentParser()
    parser.add_argument("what", choices=["facts", "builder"])
    parser.add_argument("--data", default="multitq")
    parser.add_argument("--keep", type=Path, help="a new folder in which to keep what is made")
    options = parser.parse_args()
    with work_folder(options.keep) as out:
        out.mkdir(exist_ok=True)
        if options.what == "facts":
            time_facts(out)
        else:
            time_builder(out, options.data)


if __name__ == "__main__":
    main()
