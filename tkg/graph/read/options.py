"""What a reader is told, and how it says what it inferred."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Literal

from tkg.graph.dates import DateOrder

# What a number in a column of dates counts. From "day" on, they count from 1970, as in Unix and R.
TimeUnit = Literal["year", "month", "step", "excel", "day", "s", "ms", "us", "ns"]
Note = Callable[[str], None]


@dataclass(frozen=True)
class ReadOptions:
    """What settles an ambiguous file."""

    date_order: DateOrder | None = None
    columns: Mapping[str, str] = field(default_factory=dict)  # role → its heading
    sheet: str | None = None
    relation: str | None = None  # of every row
    time_unit: TimeUnit | None = None


DEFAULTS = ReadOptions()


def unsaid(note: str) -> None:
    """For callers that show no notes."""
