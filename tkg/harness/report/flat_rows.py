"""Every figure of some results, with one value in each cell, for a data frame."""

from collections.abc import Sequence

from tkg.harness.report.results import Results

_PLAIN = "title", "system", "variant", "benchmark", "fingerprint", "split", "seed", "slice", "n"


def flat_rows(reports: Sequence[Results]) -> list[dict[str, object]]:
    """A system without predictions has a row too, with its status alone."""
    scored = [
        {key: row[key] for key in (*_PLAIN, "errors")}
        | row["metrics"]
        | {
            f"{metric} {end}": value
            for metric, ends in row["intervals"].items()
            for end, value in zip(("low", "high"), ends, strict=True)
        }
        | {f"{stage} seconds": seconds for stage, seconds in row["seconds"].items()}
        | {"status": row["status"]}
        | {f"{metric} sd": value for metric, value in row.get("sd", {}).items()}
        for results in reports
        for row in results.rows
    ]
    return scored + [
        {"title": name, "benchmark": results.benchmark["name"], "status": why}
        for results in reports
        for name, why in results.absent.items()
    ]
