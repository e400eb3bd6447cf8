"""Numbers every possible answer: the graph's entities, and then its times."""

from bisect import bisect_left, bisect_right

import numpy as np

from tkg.graph.graph import Graph, Ints
from tkg.graph.plans.plan import Answer
from tkg.graph.times import Time, time_at
from tkg.graph.values import Value

NO_TIME = -1


class Vocabulary:
    def __init__(self, graph: Graph) -> None:
        self.entities = len(graph.keys)
        days = np.concatenate([graph.start, graph.end]).astype(np.int64)
        kinds = np.concatenate([graph.start_kind, graph.end_kind])
        dated, which = np.unique(np.where(kinds > 0, days * 4 + kinds, 0), return_inverse=True)
        bounds = [time_at(*divmod(code, 4)) if code else None for code in dated.tolist()]
        self.times = sorted({time for time in bounds if time is not None}) or [Time(1970)]
        self._time_ids = {time: i for i, time in enumerate(self.times)}
        ids = np.array([NO_TIME if time is None else self._time_ids[time] for time in bounds])
        # The time ids of each fact's two ends.
        self.start: Ints = ids[which[: len(graph)]]
        self.end: Ints = ids[which[len(graph) :]]

    def __len__(self) -> int:
        return self.entities + len(self.times)

    def nearest_time(self, time: Time) -> int:
        return max(0, bisect_right(self.times, time) - 1)

    def ids(self, answer: Answer) -> list[int]:
        """Every id that would be scored as this answer: any day of a gold year, for one."""
        if isinstance(answer, Time):
            return [self.entities + i for i in self.inside(answer)]
        return [] if isinstance(answer, Value) else [answer]

    def inside(self, time: Time) -> range:
        """The ids of the times that lie in a year, month or day."""

        def cut(other: Time) -> Time:
            return other.cut(time.precision)

        first = bisect_left(self.times, time, key=cut)
        return range(first, bisect_right(self.times, time, first, key=cut))

    def answer(self, id_: int) -> Answer:
        return id_ if id_ < self.entities else self.times[id_ - self.entities]
