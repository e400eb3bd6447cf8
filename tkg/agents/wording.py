"""The sentences of a conversation without an LLM."""

from tkg.agents.lookups import Finding
from tkg.agents.topic import Topic
from tkg.graph.graph import Graph
from tkg.graph.periods import NOW
from tkg.graph.plans.text import known_until
from tkg.graph.times import Open

HELP = (
    "Ask about the graph's facts, and follow up with “when?”, “and before that?”, "
    "“what about NAME?”, “why?” or a date. A future date gets a forecast."
)

_LISTED = 10


def answer(graph: Graph, topic: Topic, finding: Finding) -> str:
    text = _listed(finding.about["answers"]) or "The graph has no such fact."
    return f"{text} The graph is known up to {known_until(graph)}." if topic.date == NOW else text


def spans(graph: Graph, facts: list[int]) -> str:
    def span(fact: int) -> str:
        start, end = graph.start_of(fact), graph.end_of(fact)
        began = "an unknown date" if isinstance(start, Open) else str(start)
        if start == end:
            return began
        if isinstance(end, Open):
            return f"from {began}, " + (
                "and ongoing" if end is Open.ONGOING else "with no known end"
            )
        return f"from {began} to {end}"

    text = _listed(list(dict.fromkeys(map(span, facts)))) or "There is no fact to date."
    return text[0].upper() + text[1:]


def forecast(finding: Finding) -> str:
    about = finding.about
    if not about["answers"]:
        return about.get("error") or "The past suggests nothing."
    best = zip(about["answers"][:3], about["scores"], strict=False)
    ranked = _listed([f"{name} ({score:.2f})" for name, score in best])
    return f"A forecast, not a fact, from what was known up to {about['known_until']}: {ranked}"


def overview(finding: Finding) -> str:
    total = finding.about["total"]
    return (
        f"{finding.about['entity']} is in {total:,} fact{'s' * (total != 1)}. These are the latest."
    )


def reasons(finding: Finding) -> str:
    if not finding.evidence:
        return "No fact stands behind that."
    plan = finding.about.get("plan")
    return f"I looked for {plan}, and found these facts." if plan else "Because of these facts."


def _listed(items: list[str]) -> str:
    more = f", and {len(items) - _LISTED:,} more" if len(items) > _LISTED else ""
    return f"{'; '.join(items[:_LISTED])}{more}".removesuffix(".") + "." if items else ""
