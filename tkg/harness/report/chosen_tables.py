"""The tables that `harness report --table` names."""

from collections.abc import Callable, Sequence

from tkg.errors import HarnessError
from tkg.harness.report import tables
from tkg.harness.report.comparison import compared, with_studies_whole
from tkg.harness.report.paper_table import paper_table
from tkg.harness.report.results import Results
from tkg.harness.report.study import study_table
from tkg.harness.values.run import StoredRun
from tkg.harness.values.table import Table


def chosen_tables(
    runs: Sequence[StoredRun], name: str, metrics: Sequence[str], scale: int
) -> list[Table]:
    def slices(results: Results) -> list[Table]:
        own = [m for m in metrics or [results.scoring.headline] if m in results.scoring.metrics]
        return [
            t
            for m in own
            for of in (False, True)
            for t in tables.slice_tables(results, m, of_subset=of)
        ]

    makers: dict[str, Callable[[Results], list[Table]]] = {
        "intervals": tables.score_tables,
        "slices": slices,
        "pairs": lambda results: [tables.comparison_table(results)],
        "study": lambda results: [study_table(results)],
        "published": lambda results: [tables.published_table(results)],
    }
    reports = with_studies_whole(runs) if name == "study" else compared(runs)
    if name == "scores":
        return [paper_table(reports, metrics, scale)]
    found = [
        table
        if name == "intervals"
        else table._replace(title=f"{tables.ground(results)}: {table.title}")
        for results in reports
        for table in makers[name](results)
        if table.rows
    ]
    if not found:
        raise HarnessError(f"There is nothing for --table {name} in these runs.")
    return found
