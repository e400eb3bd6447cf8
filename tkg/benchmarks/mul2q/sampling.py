"""Draws drafts in the benchmark's mix of joins and patterns."""

import math
import random
from collections import deque
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from itertools import islice

from tkg.benchmarks.mul2q.anchors import SIDES, Anchors, Shard
from tkg.benchmarks.mul2q.drafts import FORMS, Draft, Drafter, Form, Join, Strand
from tkg.graph.graph import Ints

JOIN_SHARES: dict[Join, float] = {"subject": 0.45, "object": 0.40, "time": 0.15}
MULTI_RELATION_SHARE = 0.52  # of Subject-Join and of Object-Join
PATTERN_SHARE = 0.095  # at most, of all questions
EASY_KEPT = 0.25  # the chance to keep a question that ignoring time would answer too
# With few patterns, every rare question is needed. With many, hunting for one takes far too long.
_MANY_PATTERNS, _PATIENCE = 2_000, 20


@dataclass(frozen=True)
class Pattern:
    """The relation asked about, from one side, and the relation that fixes the time."""

    asked: Strand
    stated: int


class Sampler:
    def __init__(
        self, drafter: Drafter, hops: Mapping[int, float], rng: random.Random, shard: Shard
    ) -> None:
        self.drafter, self.hops, self.rng = drafter, hops, rng
        self.anchors = Anchors(drafter, shard)
        self.patience = math.inf  # failures in a row before a pattern's form is given up

    def draw(self, size: int) -> Iterator[Draft]:
        """Up to `size` drafts. A graph that runs short of one kind gives fewer."""
        patterns = [Pattern(*pair) for pair in self.anchors.joinable()]
        if len(patterns) > _MANY_PATTERNS:
            self.patience, self.anchors.is_choosy = _PATIENCE, True
        most = max(1, int(size * PATTERN_SHARE))
        for join, share in JOIN_SHARES.items():
            wanted = round(size * share)
            if join == "time":
                events = [
                    Pattern(strand, self.drafter.events) for strand in sorted(self.anchors.pivots)
                ]
                yield from islice(self._in_turns(events, most), wanted)
                continue
            ours = [pattern for pattern in patterns if pattern.asked.side == join]
            multi = self._in_turns([p for p in ours if p.stated != p.asked.relation], most)
            single = self._in_turns([p for p in ours if p.stated == p.asked.relation], most)
            drawn = 0
            for drafts, until in ((multi, MULTI_RELATION_SHARE), (single, 1), (multi, 1)):
                for draft in islice(drafts, round(wanted * until) - drawn):
                    drawn += 1
                    yield draft

    def _in_turns(self, patterns: list[Pattern], most: int) -> Iterator[Draft]:
        """One draft of each pattern in turn, so that common patterns cannot crowd out rare ones."""
        self.rng.shuffle(patterns)
        queue = deque(islice(self._drafts(pattern), most) for pattern in patterns)
        while queue:
            drafts = queue.popleft()
            if draft := next(drafts, None):
                yield draft
                queue.append(drafts)

    def _drafts(self, pattern: Pattern) -> Iterator[Draft]:
        seeds = self.anchors.seeds(pattern.asked, pattern.stated)
        by_form = {form: self._of_form(pattern, own, form) for form, own in seeds.items()}
        easy = []
        while by_form:
            [form] = self.rng.choices(list(by_form), [FORMS[form] for form in by_form])
            draft = next(by_form[form], None)
            if draft is None:
                del by_form[form]
            elif draft.decisive or self.rng.random() < EASY_KEPT:
                yield draft
            else:
                easy.append(draft)
        if pattern.stated not in (pattern.asked.relation, self.drafter.events):
            yield from easy  # joins of two relations are too scarce to spare

    def _of_form(self, pattern: Pattern, seeds: Ints, form: Form) -> Iterator[Draft]:
        misses = 0
        for seed in _shuffled(seeds.shape[1], self.rng):
            pivot, anchor, place = seeds[:, seed].tolist()
            draft = self.drafter.draft(pivot, pattern.asked, anchor, SIDES[place], form)
            if draft and (draft := self._with_hops(draft)):
                misses = 0
                yield draft
            elif (misses := misses + 1) > self.patience:
                return

    def _with_hops(self, draft: Draft) -> Draft | None:
        [hops] = self.rng.choices(list(self.hops), list(self.hops.values()))
        while draft.hops < hops and (deeper := self.drafter.deepen(draft, self.rng)):
            draft = deeper
        return draft if draft.hops in self.hops else None


def _shuffled(count: int, rng: random.Random) -> Iterable[int]:
    """A lazy Fisher–Yates shuffle, since few of a common pattern's seeds are ever needed."""
    moved: dict[int, int] = {}
    for i in range(count):
        j = rng.randrange(i, count)
        yield moved.get(j, j)
        moved[j] = moved.get(i, i)
