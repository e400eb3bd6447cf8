"""Finds the likeliest readings of a parsed question that the graph can answer."""

from collections.abc import Iterator
from copy import copy
from itertools import product
from math import exp, log
from operator import itemgetter
from typing import NamedTuple

import numpy as np

from tkg.baselines.qa.cues import Order, order_cue, pick_cue
from tkg.baselines.qa.planner.casting import Caster
from tkg.baselines.qa.planner.phrases import Phrases, Staging
from tkg.baselines.qa.planner.reading import (
    ANSWERS,
    ANY,
    PICKS,
    TIMINGS,
    Cast,
    Reading,
    Referent,
    Role,
    Timing,
)
from tkg.graph.answer_types import asks_time
from tkg.graph.plans.executor import Result, execute, overlap
from tkg.graph.plans.plan import Pick
from tkg.retrievers.lexicon import Vectors

# What the ranker knows of a candidate, with the direction in which each helps (0: either).
FEATURES = {
    "prior": 1,
    **dict.fromkeys(("staging", "asked", "stated", "hops", "timing", "pick", "answer"), 1),
    **dict.fromkeys(("meaning", "meaning_gap"), 1),
    **{
        f"{who}_{what}": 1
        for who in ("pivot", "other")
        for what in ("match", "phrase_covered", "name_covered", "cosine", "match_gap")
    },
    "date_fit": 1,
    "other_degree": 0,
    "pivot_degree": 0,
    "answers": 0,
    "is_time": 0,
    "topic_words": 0,
}

_MATCH_WEIGHT = 14.0  # log-probability per unit of an entity's match
_MEANING_WEIGHT = 5.0
_FLOOR = -9.0  # of any one choice: the parser can be surely wrong
_EVENT_FLOOR = -2.0
_MARGIN = 6.0  # readings this far below the best that has an answer are not run
_STAGING_MARGIN = 4.5
_SAME_RANGE = 8.0  # a fact that has both ends of a stated range is hardly there by chance
_CUE = 5.0
_SURE_MEANING = 0.8
_MAX_RUNS = 40
_MAX_CANDIDATES = 10
_SCORE = itemgetter(0)

Small = tuple[int, int, int, int]  # timing, pick, answer and anchor pick


class Candidate(NamedTuple):
    reading: Reading
    result: Result
    features: list[float]


class Blindfold(NamedTuple):
    """What to treat as absent from the graph, to practise on unanswerable questions."""

    entity: int | None = None
    facts: tuple[int, int] | None = None  # an entity's facts under one relation


class _Frame(NamedTuple):
    """A reading, but for the small choices."""

    score: float
    cast: Cast
    asked: int
    stated: int
    is_event: bool
    parts: tuple[float, float, float, float]  # staging, asked, stated, hops


class Search:
    def __init__(
        self,
        caster: Caster,
        phrases: Phrases,
        meanings: Vectors,
        judged: Vectors | None,
        is_english: bool,
    ) -> None:
        """`judged` holds a `RelationJudge`'s scores of the links, in place of the parser's."""
        self.judged = judged
        self.caster, self.phrases, self.blind = caster, phrases, Blindfold()
        self.meanings, self.best_meaning = meanings, float(meanings.max())
        self.choices = phrases.parse.choices
        self.small = {
            name: np.maximum(self.choices[name], _FLOOR).tolist()
            for name in ("timing", "pick", "answer", "anchor_pick")
        }
        if is_english:
            self._heed_cues(phrases.outline)
        if phrases.parse.pinned:  # the range picks its fact, whatever else the question says
            self._settle(
                timing=TIMINGS.index(Timing("during")),
                pick=PICKS.index("all"),
                answer=ANSWERS.index("entity"),
            )
        self._small_cache: dict[tuple[range, bool], list[tuple[float, Small]]] = {}
        gaps = _MEANING_WEIGHT * np.repeat(meanings - self.best_meaning, 2)
        self.asked_scores = np.maximum(self.choices["asked"], _FLOOR) + gaps
        self.likeliest_link = int(self.asked_scores.argmax())

    def _heed_cues(self, outline: str) -> None:
        """Where the training questions are few or alike, plain English knows better."""
        order, pick, wants_time = order_cue(outline), pick_cue(outline), asks_time(outline)
        against: dict[str, list[object]] = {
            "timing": [(t.relation if t else "during") != (order or "during") for t in TIMINGS],
            "pick": [name == _unlikely_pick(order, pick) for name in PICKS],
            "answer": [wants_time is (name == "entity") for name in ANSWERS],
        }
        for name, flags in against.items():
            if any(flags):
                scores = [s - _CUE * bool(f) for s, f in zip(self.small[name], flags, strict=True)]
                total = log(sum(map(exp, scores)))
                # What both the parser and the words rule out is not worth a try.
                self.small[name] = [
                    3 * _FLOOR if flag and score - total < _FLOOR else max(_FLOOR, score - total)
                    for score, flag in zip(scores, flags, strict=True)
                ]

    def _settle(self, **chosen: int) -> None:
        for name, index in chosen.items():
            self.small[name] = [3 * _FLOOR * (i != index) for i in range(len(self.small[name]))]

    def blindfolded(self, blind: Blindfold) -> Search:
        search = copy(self)
        search.blind = blind
        return search

    def candidates(self) -> list[Candidate]:
        frames: list[_Frame] = []
        best = -np.inf
        for staging in self.phrases.stagings():
            if staging.loss < best - _STAGING_MARGIN:
                break
            frames += self._frames(staging)
            best = max([best, *(frame.score for frame in frames)])
        frames = sorted(frames, key=_SCORE, reverse=True)[: _MAX_RUNS // 2]
        options = [
            (frame.score + score, frame, small)
            for frame in frames
            for score, small in self._small_choices(frame.cast)
        ]
        found: list[Candidate] = []
        floor = -np.inf
        for prior, frame, small in sorted(options, key=_SCORE, reverse=True)[:_MAX_RUNS]:
            if prior < floor or len(found) == _MAX_CANDIDATES:
                break
            reading = Reading(frame.cast, frame.asked, frame.stated, *small, frame.is_event)
            result = execute(self.caster.graph, reading.plan())
            if result.answers:
                found.append(
                    Candidate(reading, result, self._features(prior, frame, reading, result))
                )
                floor = found[0].features[0] - (self.doubt(found[0]) or 0) - _MARGIN
        return found

    def doubt(self, candidate: Candidate) -> float | None:
        """How far the wording is from the candidate's relation; None without a judge."""
        if (judged := self._judged(candidate.reading.cast)) is not None:
            return -judged.item(candidate.reading.asked)
        return None if self.judged is None else 0.0

    def _judged(self, cast: Cast) -> Vectors | None:
        """Meaning alone cannot tell apart the two relations of a join or a hop."""
        return None if cast.anchor or cast.pivot.hop_period else self.judged

    def _frames(self, staging: Staging) -> Iterator[_Frame]:
        choices, links, roles = self.choices, self.caster.links, staging.roles
        hop_links = {
            role: choices[name].argsort()[-4:].tolist()
            for role, name in ((Role.PIVOT_HOP, "pivot_hop"), (Role.ANCHOR_HOP, "anchor_hop"))
            if role in roles
        }
        periods = self.phrases.periods(list(roles.values()))
        best_match = -np.inf
        for cast in self.phrases.parse.pinned or self.caster.casts(
            self.phrases.text, roles, periods, hop_links, self.blind.entity, self.likeliest_link
        ):
            pivot, partner, anchor = cast.pivot, cast.partner, cast.anchor
            matching = _matching(cast)
            best_match = max(best_match, matching)
            if matching < best_match - _MARGIN:
                continue
            hops = self._choice("pivot_hop", pivot.hop_link)
            hops += self._choice("anchor_hop", anchor.hop_link if anchor else ANY)
            usable = (
                links.between(pivot.entity, partner.entity) if partner else links.of(pivot.entity)
            )
            if self.blind.facts:
                usable = [link for link in usable if (pivot.entity, link >> 1) != self.blind.facts]
            judged = self._judged(cast)
            scores = (self.asked_scores if judged is None else judged)[usable]
            stated = self.caster.stated_links(cast) if anchor else [(ANY, False)]
            for i in scores.argsort()[::-1][:3].tolist():
                asked = usable[i]
                ranked = [
                    (self._stated(link, asked, is_event), link, is_event)
                    for link, is_event in stated
                ]
                for chance, link, is_event in sorted(ranked, reverse=True)[:2]:
                    total = staging.loss + matching + hops + scores.item(i) + chance
                    parts = staging.loss, choices["asked"].item(asked), chance, hops
                    yield _Frame(total, cast, asked, link, is_event, parts)

    def _choice(self, name: str, index: int) -> float:
        return 0.0 if index == ANY else max(_FLOOR, self.choices[name].item(index))

    def _stated(self, link: int, asked: int, is_event: bool) -> float:
        chance = self._choice("stated", self.caster.links.count if link == asked else link)
        # An event is named without any relation, so the wording has little to say.
        return max(chance, _EVENT_FLOOR) if is_event and not self.caster.links.is_dense else chance

    def _small_choices(self, cast: Cast) -> list[tuple[float, Small]]:
        """The likeliest timing, pick, kind of answer and anchor pick that suit a cast."""
        key = cast.timings, cast.partner is not None
        cache = self._small_cache
        if key not in cache:
            timing, pick, answer, anchor_pick = self.small.values()
            answers = range(cast.partner is not None, 2 + self.caster.links.has_intervals)
            meant = max(range(len(PICKS)), key=anchor_pick.__getitem__) if cast.anchor else ANY
            timings = sorted(cast.timings, key=timing.__getitem__, reverse=True)[:3]
            scored = [
                (timing[t] + pick[p] + answer[a], (t, p, a, meant))
                for t, p, a in product(timings, range(3), answers)
            ]
            cache[key] = sorted(scored, reverse=True)[:4]
        return cache[key]

    def _features(
        self, prior: float, frame: _Frame, reading: Reading, result: Result
    ) -> list[float]:
        graph, cast, meaning = self.caster.graph, frame.cast, self.meanings.item(frame.asked >> 1)
        staging, asked, *parts = frame.parts
        gap = meaning - self.best_meaning
        if (judged := self._judged(cast)) is not None:  # the ranker sees a sure one; see `doubt`
            prior, asked, meaning, gap = prior - judged.item(frame.asked), 0.0, _SURE_MEANING, 0.0
        other = min(cast.referents[1:], key=lambda referent: referent.match.score, default=None)
        fit = 0.0
        if cast.period and not cast.anchor:
            days = cast.period.start.first, cast.period.end.last
            fit = overlap(graph, np.array(result.facts[:1]), [days]).item()
            if fit == 1 and cast.period.start != cast.period.end:
                # That settles doubt about the names. It says nothing about the relation.
                prior -= max(-_SAME_RANGE, frame.parts[0] + _matching(cast))
        return [
            prior,
            staging,
            asked,
            *parts,
            self.small["timing"][reading.timing],
            self.small["pick"][reading.pick],
            self.small["answer"][reading.answer],
            meaning,
            gap,
            *self._match_features(cast.pivot),
            *(self._match_features(other) if other else (1.0, 1.0, 1.0, 1.0, 0.0)),
            fit,
            log(graph.degree[other.match.entity]) if other else -1.0,
            log(graph.degree[cast.pivot.match.entity]),
            # Practice questions have few answers, which says nothing about real ones.
            len(result.answers) if self.judged is None else 1,
            reading.answer > 0,
            sum(len(word) > 3 for word in self.phrases.topic.split()),
        ]

    def _match_features(self, referent: Referent) -> tuple[float, ...]:
        score, _, of_phrase, of_name, cosine = referent.match
        rivals = self.caster.matches(self.phrases.text, referent.span, self.blind.entity)
        return score, of_phrase, of_name, cosine, min(0.0, score - rivals[0].score)


def _unlikely_pick(order: Order | None, pick: Pick | None) -> Pick | None:
    """An order alone asks for the nearest. Beside one, a pick may be the anchor's."""
    if (order is None) == (pick is None):
        return None
    return "first" if order == "before" or pick == "last" else "last"


def _matching(cast: Cast) -> float:
    """The log-probability lost to names that are not written as in the graph."""
    return _MATCH_WEIGHT * sum(referent.match.score - 1 for referent in cast.referents)
