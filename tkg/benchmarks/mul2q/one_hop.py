"""One-hop questions ("Who led X in 1990?"). No benchmark has them; they are for self-training."""

import random
from collections.abc import Iterator
from dataclasses import replace

from tkg.benchmarks.mul2q import grammar
from tkg.benchmarks.mul2q.asking import Asking
from tkg.benchmarks.mul2q.drafts import MAX_ANSWERS, Drafter, Strand, lookup_plan
from tkg.benchmarks.mul2q.nouns import Nouns
from tkg.benchmarks.mul2q.phrases import parse_verb, phrase_book
from tkg.core.examples import Example
from tkg.graph.executor import execute
from tkg.graph.graph import OTHER_SIDE, Side
from tkg.graph.plan import Plan, Target, When
from tkg.graph.times import Period, Time

_KINDS = {"in": 4, "span": 3, "before": 1, "after": 1, "first": 1, "last": 1, "start": 1, "end": 1}
_SPANS = ("from {} to {}", "between {} and {}", "from {} until {}", "in {}-{}")
_TRIES_PER_QUESTION = 4


def one_hop_questions(drafter: Drafter, size: int, rng: random.Random) -> Iterator[Example]:
    graph = drafter.graph
    nouns = Nouns(graph, drafter.phrases, rng)
    made: set[str] = set()
    for _ in range(size * _TRIES_PER_QUESTION):
        [kind] = rng.choices(list(_KINDS), list(_KINDS.values()))
        side: Side = rng.choice(list(OTHER_SIDE))
        asked = _ask(drafter, nouns, rng.randrange(len(graph)), side, kind)
        if asked is None or asked[0] in made:
            continue
        text, plan = asked
        result = execute(graph, plan)
        if not result.uncertain and 0 < len(result.answers) <= MAX_ANSWERS:
            made.add(text)
            yield Example(f"one-hop-{len(made)}", text, tuple(result.answers), plan, kind)
            if len(made) == size:
                return


def _ask(
    drafter: Drafter, nouns: Nouns, fact: int, side: Side, kind: str
) -> tuple[str, Plan] | None:
    graph, rng = drafter.graph, nouns.rng
    given, strand = graph.side(side).item(fact), Strand(graph.relation.item(fact), side)
    start, end = graph.start_of(fact), graph.end_of(fact)
    if not drafter.can_ask(given, strand) or not isinstance(start, Time):
        return None
    end = end if isinstance(end, Time) else start
    phrases, frames = drafter.phrases[strand.relation], phrase_book().frames
    verb = parse_verb(rng.choice(phrases.verbs(kind)))
    asking = Asking(phrases, side, nouns.name(given, phrases.role(side)), verb, rng)
    plan, frame, time = lookup_plan(given, strand), "{main}", ""
    if kind in ("start", "end"):
        other = nouns.name(graph.side(OTHER_SIDE[side]).item(fact), phrases.role(OTHER_SIDE[side]))
        main = f"{rng.choice(grammar.when_words([start, end]))} {asking.time_of(other)}"
        target: Target = "start" if kind == "start" else "end"
        plan = Plan(graph.subject.item(fact), strand.relation, graph.object.item(fact), target)
    elif kind in ("first", "last"):
        main, plan = asking.nth(kind), replace(plan, pick="first" if kind == "first" else "last")
    elif kind in ("before", "after"):
        point = start if kind == "before" else end
        when = When("before" if kind == "before" else "after", Period(point, point))
        main, plan = asking.which(), replace(plan, when=when)
        frame, time = rng.choice(frames[f"name_{kind}"]), grammar.spell_time(point)
    else:
        if kind == "span" and start != end:
            time = rng.choice(_SPANS).format(grammar.spell_time(start), grammar.spell_time(end))
        else:
            inside = Time(rng.randint(start.year, end.year))
            start = end = inside if end.year > start.year else start.cut(rng.randint(1, 3))
            time = grammar.in_time(start)
        main, plan = asking.which(), replace(plan, when=When("during", Period(start, end)))
        frame = rng.choice(frames["date"])
    return grammar.as_question(frame.format(main=main, name=time)), plan
