"""The runs in the current folder and under `runs/`."""

from contextlib import suppress
from pathlib import Path

from tkg.errors import HarnessError
from tkg.harness.run.store import RUNS, RunFolder
from tkg.harness.values.table import Table


def runs_table() -> Table:
    folders = []
    for file in {*RUNS.rglob("run.json"), *Path().glob("*/run.json")}:
        with suppress(HarnessError):  # another program's
            folders.append(RunFolder.open(file.parent))
    rows = [
        [
            str(folder.path),
            info.created[:16].replace("T", " "),
            info.config["suite"],
            ", ".join(info.data_sets) or info.config["benchmark"]["name"],
            ", ".join(dict.fromkeys(job.system for job in info.planned if not job.is_shortcut)),
            ",".join(map(str, info.config["seeds"])),
            "unfinished" if info.problems() else "finished",
        ]
        for folder in sorted(folders, key=lambda folder: (folder.info.created, folder.path))
        for info in [folder.info]
    ]
    header = ["Folder", "Begun (UTC)", "Suite", "Data", "Systems", "Seeds", "State"]
    return Table("Runs", header, rows or [["none", *[""] * (len(header) - 1)]], len(header))
