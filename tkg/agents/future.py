"""What time a message is about, and what to forecast when the past has no such fact."""

import re

from tkg.agents.follow_ups import Cues, Shift
from tkg.agents.topic import shifted
from tkg.baselines.qa.planner.phrases import topic_of
from tkg.core.nn.encoder import embed
from tkg.graph.graph import Graph
from tkg.graph.periods import NOW
from tkg.graph.plans.plan import Plan
from tkg.graph.plans.text import known_until
from tkg.graph.times import Period, Time
from tkg.retrievers.settings import MINI_LM

_WILL = re.compile(r"\b(?:will|(?:going|likely|expected) to)\b", re.IGNORECASE)
_BE = re.compile(r"\b(?:is|are)\b", re.IGNORECASE)
_SAME_MEANING = 0.6  # the least cosine between a question's words and a relation's name


def times_meant(graph: Graph, cues: Cues, base: Time | None) -> tuple[Period | None, Time | None]:
    """The period that a message gives, and the time to forecast if it asks for that.

    The future begins after the graph's last date. "The next day" counts from `base`.
    """
    today, period = known_until(graph) or NOW, cues.period
    if cues.shift:
        time = shifted(today if cues.shift.from_today or not base else base, cues.shift)
        period = Period(time, time)
    if period and period.start != NOW and not cues.order:
        is_ahead = cues.is_future or period.start.first > today.last
        return period, period.start if is_ahead else None
    soon = shifted(today, Shift(1, today.precision, True))
    return period, soon if cues.is_future and not period else None


def in_past_tense(question: str) -> str:
    """The planner knows no other, and only has to find the entity and the relation."""
    question = re.sub(r"(?i)\s+next(?=\W*$)", "", question)
    if re.search(r"(?i)\bwill\b", question):
        return _WILL.sub("did", question)
    return " ".join(_WILL.sub("", _BE.sub("did", question, count=1)).split())


def plan_by_words(graph: Graph, question: str) -> Plan | None:
    """For "who did NAME ..." or "who did ... NAME", by the relation nearest in meaning."""
    name = max(graph.names.longest_matches(question), key=lambda m: m.stop - m.begin, default=None)
    if not name:
        return None
    before, after = question[: name.begin], question[name.stop :]
    topic = topic_of(re.sub(r"(?i)\bwhom?\b", "", f"{before} {after}"))
    vector, *relations = embed(MINI_LM, [topic, *graph.relations])
    cosine, relation = max((float(each @ vector), i) for i, each in enumerate(relations))
    if cosine < _SAME_MEANING:
        return None
    if re.search(r"\bdid (?:the )?$", before):
        return Plan(name.entities[0], relation, None, "object")
    return Plan(None, relation, name.entities[0], "subject")
