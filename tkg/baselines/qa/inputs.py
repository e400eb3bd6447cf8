"""Turns linked questions into what the embedding models read."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from tkg.baselines.qa.vocabulary import NO_TIME, Vocabulary
from tkg.core.nn.encoder import TokenIds, mask_token, tokenise
from tkg.graph.graph import Graph, among
from tkg.retrievers.mentions import Linked, facts_around

MAX_ENTITIES = 4


@dataclass(frozen=True)
class Input:
    linked: Linked
    tokens: TokenIds  # with one mask token in place of each name and date
    slots: list[int]  # per token: the vocabulary id of what it replaces, or -1
    entities: list[int]
    date: int  # the time id of the first stated date, or NO_TIME
    period: Sequence[int]  # the ids of all the times inside that date
    scope: tuple[int, int]  # the time ids T1 and T2 of hard supervision
    scope_facts: list[int]


def encode(
    graph: Graph, vocabulary: Vocabulary, encoder: str, questions: Sequence[Linked]
) -> list[Input]:
    mask = mask_token(encoder)
    inputs = []
    for question, tokens in zip(
        questions, tokenise(encoder, [q.text for q in questions]), strict=True
    ):
        dates = [(d.begin, d.stop, vocabulary.nearest_time(d.time)) for d in question.dates]
        spans = [*question.mentions, *((b, s, vocabulary.entities + t) for b, s, t in dates)]
        ids, slots, previous = [], [], None
        for token, (begin, stop) in zip(*tokens, strict=True):
            span = next((s for s in spans if begin < stop and s[0] <= begin < s[1]), None)
            if span is None or span != previous:
                ids.append(token if span is None else mask)
                slots.append(-1 if span is None else span[2])
            previous = span
        entities = list(dict.fromkeys(m.entity for m in question.mentions))[:MAX_ENTITIES]
        facts = _scope_facts(graph, entities)
        times = np.concatenate([vocabulary.start[facts], vocabulary.end[facts]])
        known = times[times != NO_TIME].tolist()
        if dates and len(entities) < 2:
            known = [time for _, _, time in dates]
        scope = (min(known), max(known)) if known else (NO_TIME, NO_TIME)
        date = dates[0][2] if dates else NO_TIME
        period = (vocabulary.inside(question.dates[0].time) or [date]) if dates else []
        shown = facts[:5].tolist()
        inputs.append(Input(question, tuple(ids), slots, entities, date, period, scope, shown))
    return inputs


def _scope_facts(graph: Graph, entities: list[int]) -> np.ndarray:
    """Hard supervision: the facts that join the question's entities, or else all of theirs."""
    facts = facts_around(graph, tuple(entities))
    joining = among(graph.subject[facts], entities) & among(graph.object[facts], entities)
    return facts[joining] if joining.any() else facts
