"""The answers that a reply gives, for questions, forecasts and chat alike."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property, partial
from itertools import pairwise
from typing import Any

from tkg.graph.answer_types import Expected, expected_by
from tkg.graph.dates import DateMention, find_dates
from tkg.graph.graph import Graph
from tkg.graph.names import NameMatch
from tkg.graph.numbers import NUMBER
from tkg.graph.plans.plan import Answer
from tkg.graph.resolver import among_namesakes, called, named_in, reading, unit_of_lengths
from tkg.graph.values import VERDICTS, Amount, Value, amounts_in, boolean
from tkg.llm.messages import without_thinking
from tkg.llm.reading.clauses import bearing
from tkg.llm.reading.languages import in_english
from tkg.llm.reading.mentions import is_whole_name, with_names_apart
from tkg.llm.reading.passages import bold_in, declared, likely_passages, plain
from tkg.llm.reading.stance import Stance, declines, stance_on

# As a word of its own: "No facts say so" is no verdict.
_VERDICT = re.compile(
    rf"(?i)^[\W_]*(?:(?:that|this|it)(?:'s| is) )?({VERDICTS})(?=\s*(?:[^\w\s]|$)|\s*\n)"
)
# A model that goes on to write the next question and its answer.
_NEXT_TURN = re.compile(r"(?is)(?<=\S)\s*\n\W*(?:q|question|user|human|please answer) ?:(?=.*\n)")
_SHORT_VERDICT = re.compile(
    r"(?i)\W*(?:it|he|she|they) (?:(\w+ not|\w+n't|never)\b"
    r"|(?:did|do|does|was|were|is|are|has|have)(?: indeed)?(?:[:,;]| [-–—]|$))"
)
_NEGATED = re.compile(r"(?i)\b(?:not|never|no longer)\b|n't\b")
_QUESTION_WORD = re.compile(r"(?i)\b(?:who|whom|whose|what|which|where|when|how)\b")
_DATED_BY = re.compile(r"(?i)(?:^|\b(?:in|since|until|from|to|by|year|was|is|of)\b)\W*$")
_LIST_NUMBER = re.compile(r"(?m)^\d+[.)] +\w")
_NO_NUMBER = re.compile(rf"(?i)\bno one\b|(?:{NUMBER}) (?:or|to) (?:{NUMBER})\b")
_ASKS_END = re.compile(
    r"(?i)\b(?:until|till|leave|left|end(?:ed)?|stop(?:ped)?|quit|resign\w*|step(?:ped)? down"
    r"|retire\w*|expire\w*|finish\w*|cease\w*)\b"
)
_OPENS_RANGE = re.compile(r"\W{0,3}(?:to|until|till|through|and|[-–—])\W{1,3}(?:the )?$")
_WEIGHED = 20  # more candidates than this are a list

Span = NameMatch | DateMention | Amount
_Choice = Callable[[Sequence[Any]], list[Any]]  # `_put_forward`, for one passage


def read_answers(
    graph: Graph, question: str, reply: str, expected: Expected | None = None
) -> list[Answer]:
    """Best first."""
    reader = _Reader(graph, question, expected or expected_by(question), named_in(graph, question))
    reply = _NEXT_TURN.split(without_thinking(reply).strip())[0]
    if (whole := reader.whole(reply)) is not None:
        return [whole]
    reply = with_names_apart(graph, in_english(plain(reply), reader.expected.type))
    marked = declared(reply)
    if marked is None and (verdict := reader.verdict(reply)):
        return [verdict]
    for passage in likely_passages(reply) if marked is None else [marked]:
        if (answers := reader.answers_in(passage)) or declines(passage):
            return answers
    return []


@dataclass(frozen=True)
class _Reader:
    graph: Graph
    question: str
    expected: Expected
    echoed: set[int]  # the entities that the question names

    def whole(self, text: str) -> Answer | None:
        """A text that is one name or value counts even if it repeats the question."""
        text = text.strip(" \n*`").rstrip(".")
        found = reading(self.graph, text, self.expected, self.echoed)
        return found if called(self.graph, text) or isinstance(found, Value) else None

    def verdict(self, text: str) -> Value | None:
        is_open = self.expected.type is None and not _QUESTION_WORD.search(self.question)
        match = _VERDICT.match(text) if self.expected.type == "boolean" or is_open else None
        return boolean(match[1]) if match else None

    def answers_in(self, passage: str) -> list[Answer]:
        text = re.sub(r"\*\*|`", "", passage)
        put_forward = partial(_put_forward, self.question, text, bold_in(passage))
        if (whole := self.whole(text)) is not None:
            return [whole]
        names, dates = self.graph.names.longest_matches(text), find_dates(text)
        if value := self.verdict(text) or self._amount_in(text, names, dates, put_forward):
            return [value]
        if self.expected.type in ("count", "duration"):
            return []
        if self.expected.type == "boolean" and not self._choices:
            return self._restated(text, names)
        # "In 1984" is a year and "the novel 1984" a name, where an entity is called so.
        years = [
            name
            for name in names
            if any(_covers(date, name) for date in dates) and _DATED_BY.search(text, 0, name.begin)
        ]
        if self.expected.type == "time" or len(years) < len(
            [n for n in names if self.echoed.isdisjoint(n.entities)]
        ):
            names = [name for name in names if name not in years]
        entities = self._entities_in(text, names, put_forward)
        times = self._times_in(
            text, [date for date in dates if _is_apart(date, names)], put_forward
        )
        return list(dict.fromkeys(times if self.expected.type == "time" else (entities or times)))

    def _restated(self, text: str, names: list[NameMatch]) -> list[Answer]:
        """Yes or no, from a first sentence that says or denies just what was asked."""
        sentence = re.split(r"(?<=[\w']\w)[.!?](?:\s|$)", text)[0]
        if (short := _SHORT_VERDICT.match(sentence)) and not declines(text):
            return [Value("boolean", "no" if short[1] else "yes")]
        named = {e for name in names if name.stop <= len(sentence) + 1 for e in name.entities}
        dates = ({date.time for date in find_dates(each)} for each in (sentence, self.question))
        if not named or named != self.echoed or next(dates) != next(dates) or declines(text):
            return []
        return [Value("boolean", "no" if _NEGATED.search(sentence) else "yes")]

    @cached_property
    def _choices(self) -> set[int]:
        """As in "who came first, A or B?"."""
        is_choice = re.search(r"(?i)\bor\b|\b(?:between|among|of) .* and\b", self.question)
        names = self.graph.names.longest_matches(self.question) if is_choice else []
        pairs = pairwise(names)
        joined = r"\W*(?:(?:or|and)\W+(?:the )?)?"
        listed = (p for p in pairs if re.fullmatch(joined, self.question[p[0].stop : p[1].begin]))
        return {entity for pair in listed for name in pair for entity in name.entities}

    def _entities_in(self, text: str, names: list[NameMatch], put_forward: _Choice) -> list[Answer]:
        repeated = self.echoed - self._choices
        own = [
            name
            for name in names
            if repeated.isdisjoint(name.entities)
            and is_whole_name(self.graph, self.question, text, name)
        ]
        chosen = put_forward(own)
        return [among_namesakes(self.graph, name.entities, self.echoed) for name in chosen]

    def _times_in(self, text: str, dates: list[DateMention], put_forward: _Choice) -> list[Answer]:
        stated = [date.time for date in find_dates(self.question)]
        dates = [date for date in dates if date.time not in stated] or dates
        if _ASKS_END.search(self.question):  # "from 2009 to 2017" then says 2017
            pairs = pairwise(dates)
            starts = [
                one for one, other in pairs if _OPENS_RANGE.fullmatch(text, one.stop, other.begin)
            ]
            dates = [date for date in dates if date not in starts]
        return [date.time for date in put_forward(dates)]

    def _amount_in(
        self, text: str, names: list[NameMatch], dates: list[DateMention], put_forward: _Choice
    ) -> Value | None:
        """The first count or length, where the question asks for one."""
        if self.expected.type not in ("count", "duration"):
            return None
        unit = unit_of_lengths(self.graph, self.expected)
        # A number that stands alone is a year only from 1000 on.
        dates = [date for date in dates if date.stop - date.begin > 3]
        found = [
            amount
            for amount in amounts_in(text, unit)
            if _is_apart(amount, [name for name in names if not _covers(amount, name)])
            and not any(_covers(date, amount) for date in dates)
            and not _LIST_NUMBER.match(text, amount.begin)
            and not any(m.start() <= amount.begin < m.end() for m in _NO_NUMBER.finditer(text))
        ]
        stated = {amount.value for amount in amounts_in(self.question, unit)}
        # "Two terms, 8 years in all": a length that has its unit goes before a bare number.
        typed = {a.begin for a in amounts_in(text) if a.value.type == self.expected.type}
        ranked = sorted(put_forward(found), key=lambda a: (a.value in stated, a.begin not in typed))
        return ranked[0].value if ranked else None


def _put_forward[S: Span](question: str, text: str, bold: list[str], spans: Sequence[S]) -> list[S]:
    """Those that are claimed, or else those that are not rejected.

    The bold ones come first, and then those whose clause says most of what was asked.
    """
    stances = [(stance_on(text, span.begin, span.stop), span) for span in spans]
    best = min((stance for stance, _ in stances), default=Stance.REJECTED)
    kept = [span for stance, span in stances if stance == best != Stance.REJECTED]

    def place(span: S) -> tuple[bool, float]:
        is_bold = any(text[span.begin : span.stop] in part for part in bold)
        return not is_bold, -bearing(question, text, span.begin, span.stop)

    # A list is a ranking already.
    return kept if _LIST_NUMBER.match(text) or len(kept) > _WEIGHED else sorted(kept, key=place)


def _covers(outer: Span, inner: Span) -> bool:
    return outer.begin <= inner.begin and inner.stop <= outer.stop


def _is_apart(span: Span, others: Sequence[Span]) -> bool:
    return all(span.stop <= other.begin or other.stop <= span.begin for other in others)
