"""Fills roles with entities that the graph joins up, for training and for answering alike."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import islice, product

from tkg.baselines.qa.planner.links import LinkIndex, lookup_along
from tkg.baselines.qa.planner.reading import Cast, Referent, Role, Span
from tkg.graph.graph import Graph
from tkg.graph.periods import PeriodMention
from tkg.graph.plans.executor import execute
from tkg.graph.plans.plan import When
from tkg.graph.times import Period
from tkg.retrievers.entity_search import EntitySearch, Match

_PIVOTS = 5
_OTHERS = 4  # for each pivot
_MARGIN = 0.3  # a match this far below a phrase's best is not tried on its own
_EXACT, _GOOD, _FAIR = 0.99, 0.85, 0.65
_FEW_NEIGHBOURS = 100


@dataclass
class Caster:
    graph: Graph
    links: LinkIndex
    search: EntitySearch

    def casts(
        self,
        text: str,
        roles: Mapping[Role, Span],
        periods: Sequence[PeriodMention],
        hop_links: Mapping[Role, Sequence[int]] | None = None,
        hidden: int | None = None,
        likely_link: int | None = None,
    ) -> Iterator[Cast]:
        """`hop_links` limits the links tried for descriptions; `hidden` is treated as unknown."""
        hops = [role for role in (Role.PIVOT_HOP, Role.ANCHOR_HOP) if role in roles]
        spare = list(periods)
        described = {}
        for role in hops:
            if not spare:
                return
            span = roles[role]  # a description's date stands next to its name
            date = min(spare, key=span.gap_to)
            spare.remove(date)
            allowed = hop_links[role] if hop_links else None
            described[role] = list(self._described(text, span, date, allowed, hidden))
        has_anchor = Role.ANCHOR in roles or Role.ANCHOR_HOP in roles
        if has_anchor and spare and hop_links is None:
            return  # in training, a date beside an anchor would too often fit by chance
        period = spare[0].period if spare else None
        if len(spare) == 2 and len(roles) == 1 and not hops:  # "starting in 1990, ending in 1995"
            ends = sorted([*spare[0].period, *spare[1].period])
            period = Period(ends[0], ends[-1])

        def named(role: Role) -> list[Referent]:
            return self._named(text, roles[role], hidden)

        def joined(role: Role, near: Referent) -> list[Referent]:
            return self._joined(text, roles[role], near.entity, hidden, events=role == Role.ANCHOR)

        pivots = named(Role.PIVOT) if Role.PIVOT in roles else described[Role.PIVOT_HOP]
        others = {Role.PARTNER, Role.ANCHOR} & set(roles)

        def is_unsure(pivot: Referent) -> bool:
            """A surname may be exactly a film's title too, but no film is in a party."""
            if pivot.match.score < _EXACT:
                return True
            is_short = " " not in text[slice(*pivot.span)] and Role.THIRD not in roles
            joins = (r.match.score > _FAIR for role in others for r in joined(role, pivot))
            return is_short and bool(others) and not any(joins)

        if Role.PIVOT in roles and pivots and is_unsure(pivots[0]):
            # An unsure name is also looked for among entities that suit the rest of the question.
            span = roles[Role.PIVOT]
            suited = (
                m
                for m in self.matches(text, span, hidden)
                if likely_link in self.links.of(m.entity)
            )
            pivots += [Referent(span, match, match.entity) for match in islice(suited, 2)]
            for role in others:
                for other in named(role)[:1]:
                    pivots += joined(Role.PIVOT, other)[:2]
        for pivot in {referent.entity: referent for referent in pivots}.values():
            partners = joined(Role.PARTNER, pivot) if Role.PARTNER in roles else [None]
            thirds = named(Role.THIRD)[:2] if Role.THIRD in roles else [None]
            for partner, third in product(partners, thirds):
                anchors = described.get(Role.ANCHOR_HOP, [None])
                for anchor in (
                    joined(Role.ANCHOR, third or pivot) if Role.ANCHOR in roles else anchors
                ):
                    yield Cast(pivot, partner, anchor, third, period)

    def stated_links(self, cast: Cast) -> list[tuple[int, bool]]:
        """The links that could make the anchor's fact, and whether it is an event's own."""
        assert cast.anchor
        near, anchor = (cast.third or cast.pivot).entity, cast.anchor.entity
        own = [] if cast.third else self.links.between(anchor, anchor)
        return [(link, False) for link in self.links.between(near, anchor) if near != anchor] + [
            (link, True) for link in own
        ]

    def matches(self, text: str, span: Span, hidden: int | None) -> list[Match]:
        matches = self.search.matches(text[span.begin : span.stop])
        return matches if hidden is None else [m for m in matches if m.entity != hidden]

    def _named(self, text: str, span: Span, hidden: int | None) -> list[Referent]:
        matches = self.matches(text, span, hidden)[:_PIVOTS]
        best = matches[0].score if matches else 0
        floor = best - (_MARGIN / 2 if best > _EXACT else _MARGIN)
        return [Referent(span, match, match.entity) for match in matches if match.score > floor]

    def _joined(
        self, text: str, span: Span, near: int, hidden: int | None, *, events: bool
    ) -> list[Referent]:
        """The graph settles what the name alone does not: "United", of a player's clubs."""
        matches, between = self.matches(text, span, hidden), self.links.between
        usable = (
            m
            for m in matches
            if m.entity != near
            and (between(near, m.entity) or (events and between(m.entity, m.entity)))
        )
        found = list(islice(usable, 1))
        if not (found and found[0].score > _EXACT):
            found += islice(usable, _OTHERS - 1)
            unsure = not found or found[0].score < _GOOD
            if unsure and (few := self.links.neighbours(near, _FEW_NEIGHBOURS)) is not None:
                known = {near, hidden, *(m.entity for m in found)}
                close = self.search.among(text[span.begin : span.stop], few)
                found = sorted([*found, *(m for m in close if m.entity not in known)], reverse=True)
        return [Referent(span, m, m.entity) for m in found[:_OTHERS]]

    def _described(
        self,
        text: str,
        span: Span,
        date: PeriodMention,
        allowed: Sequence[int] | None,
        hidden: int | None,
    ) -> Iterator[Referent]:
        for named in self._named(text, span, hidden)[:2]:
            for link in self.links.of(named.entity):
                if allowed is None or link in allowed:
                    hop = lookup_along(link, named.entity, None, When("during", date.period))
                    answers = execute(self.graph, hop).answers
                    if 0 < len(answers) <= 3 and isinstance(entity := answers[0], int):
                        yield Referent(span, named.match, entity, link, date.period)
