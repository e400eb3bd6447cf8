"""Why the planner gives no answer, as fields of a prediction's details."""

from collections.abc import Sequence
from typing import Any

from tkg.baselines.qa.planner.search import Candidate, Search
from tkg.graph.periods import NOW
from tkg.graph.plans.text import known_until
from tkg.retrievers.entity_search import Match

Reason = dict[str, Any]

_KNOWN = 0.75  # a phrase that matches no entity this well is taken to name none


def ambiguous_date(date: str) -> Reason:
    message = f"{date} could be day/month or month/day. Write it as YYYY-MM-DD."
    return {"reason": "ambiguous date", "message": message}


def ambiguous_name(search: Search, ranked: Sequence[tuple[float, Candidate]]) -> Reason | None:
    """Where only the choice between namesakes separates readings with different answers."""
    if not ranked or ranked[0][0] < 0.1:
        return None
    best = ranked[0][1]
    graph = search.caster.graph
    for position, ours in enumerate(best.reading.cast.referents):
        rivals = [
            theirs.match.entity
            for _, other in ranked[1:]
            if other.reading[1:] == best.reading[1:]
            and other.result.answers[0] != best.result.answers[0]
            and len(other.reading.cast.referents) == len(best.reading.cast.referents)
            and (theirs := other.reading.cast.referents[position]).span == ours.span
            and theirs.match.entity != ours.match.entity
            and _are_namesakes(ours.match, theirs.match)
        ]
        phrase = search.phrases.text[slice(*ours.span)]
        # The same words in another order are another name.
        if rivals and (namesakes := graph.names.named(phrase)):
            rivals = [rival for rival in rivals if {rival, ours.match.entity} <= set(namesakes)]
        if rivals:
            entities = list(dict.fromkeys([ours.match.entity, *rivals]))
            labels = [graph.labels[entity] for entity in entities]
            choices = [
                label if labels.count(label) == 1 else f"{label} ({graph.keys[entity]})"
                for label, entity in zip(labels, entities, strict=True)
            ]
            message = f"“{phrase}” could be {' or '.join(choices)}."
            return {
                "reason": "ambiguous name",
                "message": message,
                "phrase": phrase,
                "choices": choices,
            }
    return None


def _are_namesakes(one: Match, other: Match) -> bool:
    """Both names hold the whole phrase, and neither is just that phrase, unless both are."""
    holds_phrase = min(one.phrase_covered, other.phrase_covered) > 0.99
    return holds_phrase and (one.name_covered > 0.99) == (other.name_covered > 0.99)


def why_not(search: Search) -> Reason:
    phrases, graph = search.phrases, search.caster.graph
    spans = [span for span in phrases.tagged if span in phrases.gains]
    if not spans:
        return {"reason": "unknown entity", "message": "The question names nothing in the graph."}
    named = []
    for span in spans:
        phrase, pinned = phrases.text[slice(*span)], phrases.parse.pinned
        best = pinned[0].pivot.match if pinned else search.caster.search.matches(phrase)[0]
        if best.score < _KNOWN:
            message = (
                f"“{phrase}” is not in the graph. The nearest name is {graph.labels[best.entity]}."
            )
            return {"reason": "unknown entity", "message": message}
        named.append(graph.labels[best.entity])
    message = f"The graph has no fact about {' and '.join(named)} that answers this."
    if any(mention.period.end == NOW for mention in phrases.periods(spans)):
        message += f" It is known up to {known_until(graph)}."
    return {"reason": "no such fact", "message": message}
