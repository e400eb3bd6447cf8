"""The phrases of a parsed question that may be names, and the roles that they may play."""

import re
from collections.abc import Callable
from functools import cached_property
from itertools import groupby, pairwise
from typing import NamedTuple

import numpy as np

from tkg.baselines.qa.planner.parser import Parse
from tkg.baselines.qa.planner.reading import Role, Span, blanked
from tkg.graph.names import is_han, normalise
from tkg.graph.periods import NOW, PeriodMention, find_periods
from tkg.retrievers.lexicon import MINOR_WORDS

# The tagger can be surely wrong, so no word and no role counts for more than this.
_MAX_ODDS, _FLOOR = 2.5, -6.0
_BARELY = 0.1  # log-odds
_ROLES = tuple(role for role in Role if role)
_ASKING_WORDS = re.compile(
    r"\b(?:the|an?|s|what|which|when|was|were|is|did|does|do|first|last|next|before|after|during"
    r"|while|year|month|day|time|same|in|on|that|it|they|there)\b"
)
_OF_NAME = re.compile(r" of (?:the )?[A-Z]")
_BEAM = 10
_MARGIN = 9.0
_MAX_PHRASES = 8
_MAX_GAP = 10  # characters
_GROUPS = {Role.PIVOT_HOP: Role.PIVOT, Role.ANCHOR_HOP: Role.ANCHOR}  # one phrase for each group


class Staging(NamedTuple):
    loss: float  # log-probability lost against the likeliest tags
    roles: dict[Role, Span]


def plainly_dated(text: str, names: list[Span]) -> str:
    """The question with each range, and "now", as one year: all that training may have shown.

    The length is kept, so that a span means the same in both texts.
    """
    for begin, stop, period, is_phrase in find_periods(text, names):
        if is_phrase or period.start != period.end:
            year = 2020 if period.start == NOW else period.start.year
            plain = f"in {year}" if is_phrase else str(year)
            if len(plain) <= stop - begin:
                text = text[:begin] + plain.ljust(stop - begin) + text[stop:]
            elif not text[stop:].strip("?. "):
                text = text[:begin] + plain + text[stop:]
    return text


class _Word(NamedTuple):
    begin: int
    stop: int
    odds: float  # log-odds of being in a name
    roles: list[float]  # log-probabilities, given that it is


class Phrases:
    def __init__(self, text: str, parse: Parse, exact: list[Span]) -> None:
        self.text, self.parse, self.exact = text, parse, exact
        inside = np.logaddexp.reduce(parse.roles[:, 1:], axis=1)
        odds = (inside - parse.roles[:, 0]).clip(-_MAX_ODDS, _MAX_ODDS).tolist()
        roles = np.maximum(parse.roles - inside[:, None], _FLOOR).tolist()
        self._words: list[_Word] = []  # a word goes by its first token, and punctuation is none
        for (begin, stop), word_odds, word_roles in zip(parse.spans, odds, roles, strict=True):
            if begin < stop <= len(text) and text[begin].isalnum():
                is_apart = is_han(text[begin]) or is_han(text[begin - 1])
                if self._words and self._words[-1].stop + (not is_apart) > begin:
                    self._words[-1] = self._words[-1]._replace(stop=stop)
                else:
                    self._words.append(_Word(begin, stop, word_odds, word_roles))
        if not parse.pinned:
            self._free_picks()
            self._keep_surnames()
            for span in exact:
                self._complete(span)

    def _text(self, word: _Word) -> str:
        return self.text[word.begin : word.stop]

    def _free_picks(self) -> None:
        """In "did Tony Benn first join" and "the last king of Italy", the pick is no name."""
        for i, word in enumerate(self._words):
            if word.odds > 0 and self._text(word) in ("first", "last"):
                # A name may well begin with "first": "first lady of France".
                leads = any(other.odds > 0 for other in self._words[i + 1 : i + 2])
                is_exact = any(begin <= word.begin < stop for begin, stop in self.exact)
                if not is_exact and not (leads and self._text(word) == "first"):
                    self._words[i] = word._replace(odds=-_MAX_ODDS)

    def _keep_surnames(self) -> None:
        """The encoder cannot see capitals, so it may end a name before the "Land" of Edwin Land."""
        for i, (before, word) in enumerate(pairwise(self._words), 1):
            if before.odds > 0 >= word.odds and self._continues_name(before, word):
                self._words[i] = word._replace(odds=_BARELY, roles=before.roles)

    def _continues_name(self, before: _Word, word: _Word) -> bool:
        return (
            self.text[before.stop : word.begin] in (" ", ". ")
            and self._text(before).istitle()
            and self._text(word).istitle()
            and not any(before.stop == stop or word.begin == begin for begin, stop in self.exact)
            and not find_periods(self.text[word.begin :][:16])
        )

    def _complete(self, name: Span) -> None:
        """A long exact name that is mostly tagged is one name with one role, to its last word."""
        own = [i for i, word in enumerate(self._words) if name.begin <= word.begin < name.stop]
        tagged = [self._words[i] for i in own if self._words[i].odds > 0]
        missed = [self._words[i] for i in own if self._words[i].odds <= 0]
        if len(tagged) > max(1, sum(self._text(word) not in MINOR_WORDS for word in missed)):
            roles = [sum(c) / len(tagged) for c in zip(*(w.roles for w in tagged), strict=True)]
            for i in own:
                word = self._words[i]
                odds = word.odds if word.odds > 0 else tagged[0].odds
                self._words[i] = _Word(word.begin, word.stop, odds, roles)

    @cached_property
    def tagged(self) -> list[Span]:
        """Runs of words with one role."""
        if self.parse.pinned:
            return [self.parse.pinned[0].pivot.span]
        return self._runs(lambda word: word.odds > 0 and max(_ROLES, key=word.roles.__getitem__))

    @cached_property
    def gist(self) -> str:
        return gist_of(self.text, self.tagged)

    @cached_property
    def outline(self) -> str:
        """With X for each name: "when X was" asks for no time, as "when was X" does."""
        text = self.text
        for begin, stop in reversed(self.tagged):
            text = f"{text[:begin]}X{text[stop:]}"
        return gist_of(text, [])

    @cached_property
    def topic(self) -> str:
        return topic_of(self.gist)

    @cached_property
    def gains(self) -> dict[Span, list[float]]:
        """For each phrase and role, the log-probability gained over leaving the phrase out."""
        # A name cut up by a slip of the tagger, or by "at the", is also tried whole.
        pairs = pairwise(self.tagged)
        joined = [Span(a.begin, b.stop) for a, b in pairs if b.begin - a.stop <= _MAX_GAP]
        whole = self._runs(lambda word: word.odds > 0)
        gains = {}
        exact = [span for span in self.exact if not self._is_only_a_title(span)]
        for span in dict.fromkeys([*exact, *self.tagged, *whole, *joined]):
            if words := [word for word in self._words if span.begin <= word.begin < span.stop]:
                odds = sum(word.odds for word in words)
                by_role = zip(*(word.roles for word in words), strict=True)
                gains[span] = [odds + sum(column) / len(words) for column in by_role]
        likeliest = sorted(gains, key=lambda span: -max(gains[span][1:]))[:_MAX_PHRASES]
        kept = [span for span in likeliest if max(gains[span][1:]) > -_MAX_ODDS] or likeliest[:1]
        return {span: gains[span] for span in kept}

    def _is_only_a_title(self, name: Span) -> bool:
        """The graph's "president" is not the President of Ireland."""
        is_longer = any(begin <= name.begin and name.stop < stop for begin, stop in self.tagged)
        return is_longer and bool(_OF_NAME.match(self.text, name.stop))

    def _neglect(self, roles: dict[Role, Span]) -> float:
        """What it costs to leave whole names out: that answers another question."""
        cost = 0.0
        for span in self.tagged:
            if all(span.stop <= used.begin or used.stop <= span.begin for used in roles.values()):
                words = [word for word in self._words if span.begin <= word.begin < span.stop]
                odds = sum(word.odds for word in words)
                if self._has_period and find_periods(self.text[span.begin : span.stop]):
                    cost += 2 - odds  # "Athens 2004" still says when
                elif not self._is_lower_case(span):
                    cost += min(odds, _MAX_ODDS) * 2
        return cost

    def _is_lower_case(self, span: Span) -> bool:
        """But for the capital that opens a question."""
        phrase = self.text[span.begin : span.stop]
        return phrase.islower() or (span.begin == 0 and " " in phrase and phrase[1:].islower())

    def _runs(self, key: Callable[[_Word], int]) -> list[Span]:
        spans = []
        for kind, run in groupby(self._words, key):
            words = list(run) if kind else []
            # "The" before a name and "'s" after it are no part of it.
            while words and self._text(words[-1]) in MINOR_WORDS:
                words.pop()
            while words and self._text(words[0]) in MINOR_WORDS:
                words.pop(0)
            if words:
                span = Span(words[0].begin, words[-1].stop)
                # An exact name keeps its outer punctuation, as in "Arsenal F.C.".
                same = (e for e in self.exact if span.begin - 1 <= e.begin <= span.begin)
                spans.append(next((e for e in same if 0 <= e.stop - span.stop <= 1), span))
        return spans

    def stagings(self) -> list[Staging]:
        """The likeliest ways to give roles to phrases, each with a pivot."""
        if self.parse.pinned:
            return [Staging(0.0, {Role.PIVOT: self.tagged[0]})]
        beam: list[tuple[float, dict[Role, Span]]] = [(0.0, {})]
        for span, gains in self.gains.items():
            likeliest = max(gains[1:])
            options = [r for r in _ROLES if r <= Role.ANCHOR or gains[r] > likeliest + _FLOOR + 1]
            grown = [
                (total + gains[role], roles | {role: span})
                for total, roles in beam
                if all(span.stop <= s.begin or s.stop <= span.begin for s in roles.values())
                for role in options
                if all(_GROUPS.get(role, role) != _GROUPS.get(r, r) for r in roles)
            ]
            beam = sorted([*beam, *grown], key=lambda entry: -entry[0])[: 3 * _BEAM]
        complete = [
            Staging(min(0.0, total - beam[0][0] - self._neglect(roles)), roles)
            for total, roles in beam
            if (Role.PIVOT in roles or Role.PIVOT_HOP in roles)
            and (Role.THIRD not in roles or Role.ANCHOR in roles)
        ]
        complete.sort(key=lambda staging: -staging.loss)
        return [s for s in complete[:_BEAM] if s.loss > complete[0].loss - _MARGIN]

    def periods(self, spans: list[Span]) -> list[PeriodMention]:
        return find_periods(self.text, spans) if self._has_period else []

    @cached_property
    def _has_period(self) -> bool:
        return bool(find_periods(self.text))


def gist_of(text: str, names: list[Span]) -> str:
    """A question without its names and dates."""
    dates = (period[:2] for period in find_periods(text, names))
    return " ".join(blanked(text, [*names, *dates]).split())


def topic_of(gist: str) -> str:
    """The words that may say which relation is meant. Many questions share them."""
    return " ".join(_ASKING_WORDS.sub("", normalise(gist)).split()) or gist
