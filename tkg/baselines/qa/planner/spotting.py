"""First guesses at where a training question's names are, before there is a parser to ask."""

from collections import Counter
from collections.abc import Sequence

from tkg.baselines.qa.planner.reading import Span
from tkg.graph.names import words_of
from tkg.graph.periods import find_periods
from tkg.retrievers.lexicon import MINOR_WORDS

_SUSPECT = 0.4  # the share of a word's questions that find no plan
_GLUE = MINOR_WORDS - {"to", "on", "at"}


def alternatives(text: str, spans: list[Span]) -> list[list[Span]]:
    """A common word may be a name too ("president", "First"), so it is also left out."""
    longest = sorted(sorted(spans, key=lambda span: span.begin - span.stop)[:2])
    return [spans, longest, [span for span in spans if text[span.begin].isupper()]]


def suspect_words(
    texts: Sequence[str], spans: Sequence[list[Span]], explained: Sequence[bool]
) -> set[str]:
    """Words outside the names spotted that go with failure, and so are likely parts of names.

    "Leader" is one, where the graph says "Head of Government (Ghana)".
    """
    seen: Counter[str] = Counter()
    failed: Counter[str] = Counter()
    for text, own, ok in zip(texts, spans, explained, strict=True):
        outside = {word for word, begin, _ in words_of(text) if not _inside(begin, own)}
        seen.update(outside)
        failed.update(() if ok else outside)
    return {w for w in seen if (failed[w] + 1) / (seen[w] + 2) > _SUSPECT} - MINOR_WORDS


def widened(text: str, spans: list[Span], suspects: set[str]) -> list[Span]:
    """The spans, grown over the suspect words next to them, and any runs of such words."""
    dates = [Span(begin, stop) for begin, stop, *_ in find_periods(text, spans)]
    runs: list[Span] = []
    is_open = has_name = False
    for word, begin, stop in words_of(text):
        named = next((span for span in spans if span.begin <= begin < span.stop), None)
        is_capital = begin > 0 and text[begin].isupper() and len(word) > 1
        if not named and (_inside(begin, dates) or not (word in suspects or is_capital)):
            is_open &= word in _GLUE and not _inside(begin, dates)
            continue
        if runs and begin < runs[-1].stop:
            continue
        # Two names that were spotted stay two, as in "did China accuse" or "China's Bank".
        joins = (
            is_open
            and not (named and has_name)
            and not {",", "?"} & set(text[runs[-1].stop : begin])
        )
        begin, stop = named or (begin, stop)
        has_name = bool(named) or (joins and has_name)
        runs.append(Span(runs.pop().begin if joins else begin, stop))
        is_open = True
    return [run for run in runs if not text[run.begin : run.stop].islower() or run in spans]


def _inside(position: int, spans: Sequence[Span]) -> bool:
    return any(span.begin <= position < span.stop for span in spans)
