"""A timeline from splits that come with the facts."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from itertools import pairwise

import numpy as np

from tkg.benchmarks.forecast.timeline import SPLITS, Timeline
from tkg.graph.events import last_share_begins
from tkg.graph.graph import Graph, Ints
from tkg.graph.read.options import Note


def with_given_splits(graph: Graph, parts: Mapping[str, Sequence[Ints]], note: Note) -> Timeline:
    """`parts` has each split's fact ids. If they cannot be forecast, the facts are split anew."""
    splits = {s: np.sort(np.concatenate(parts[s])) for s in SPLITS if parts.get(s)}
    if not are_events(graph):
        fault = "are not of events that are all dated alike"
    elif overlap := first_overlap(graph, splits):
        fault = f"overlap in time ({overlap[1]} begins before {overlap[0]} ends)"
    else:
        return with_validation(graph, splits)
    remark = f"The given splits {fault}, so forecasting does not use them."
    note(remark)
    timeline = Timeline.split_by_time(graph)
    return replace(timeline, notes=[remark, *timeline.notes])


def are_events(graph: Graph) -> bool:
    """Whether each fact covers one unit of time, and always the same unit."""
    longest = {1: 365, 2: 30, 3: 0}[graph.precision]
    is_alike = (graph.columns[5:] == graph.precision).all()
    return bool(is_alike and (graph.end - graph.start <= longest).all())


def first_overlap(graph: Graph, splits: Mapping[str, Ints]) -> tuple[str, str] | None:
    for earlier, later in pairwise(splits):
        if graph.start[splits[earlier][-1]] > graph.start[splits[later][0]]:
            return earlier, later
    return None


def with_validation(graph: Graph, splits: dict[str, Ints], notes: Sequence[str] = ()) -> Timeline:
    if "valid" not in splits:
        [cut] = last_share_begins(graph.before(Timeline(graph, splits).begins("test")), 1 / 9)
        late = graph.start[splits["train"]] >= cut.first
        splits = splits | {"train": splits["train"][~late], "valid": splits["train"][late]}
        notes = [
            *notes,
            f"There is no valid.txt or other such file, so training facts from {cut} on are for "
            "validation.",
        ]
    return Timeline(graph, {split: splits[split] for split in SPLITS}, list(notes))
