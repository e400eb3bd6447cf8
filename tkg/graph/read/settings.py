"""What `--set` can say about how to read a user's files."""

from typing import Annotated

from pydantic import BaseModel, Field

from tkg.graph.dates import DateOrder
from tkg.graph.read.options import ReadOptions, TimeUnit

Heading = Annotated[str, Field(coerce_numbers_to_str=True)]


class Columns(BaseModel, extra="forbid", frozen=True):
    """The heading of each column of a user's table that has none of the usual names."""

    subject: Heading | None = None
    relation: Heading | None = None
    object: Heading | None = None
    start: Heading | None = None
    end: Heading | None = None
    date: Heading | None = None
    question: Heading | None = None
    answers: Heading | None = None
    split: Heading | None = None


class ReadSettings(BaseModel, extra="forbid", frozen=True):
    date_order: DateOrder | None = None
    columns: Columns = Columns()
    sheet: Heading | None = None
    relation: Heading | None = None
    time_unit: TimeUnit | None = None

    @property
    def reading(self) -> ReadOptions:
        columns = self.columns.model_dump(exclude_none=True)
        return ReadOptions(self.date_order, columns, self.sheet, self.relation, self.time_unit)
