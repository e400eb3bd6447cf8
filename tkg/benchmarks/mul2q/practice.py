"""Training questions for a graph that has none: the builder's joins, and one-hop questions."""

import random
from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from tkg.benchmarks.mul2q import grammar
from tkg.benchmarks.mul2q.asking import Asking
from tkg.benchmarks.mul2q.drafts import MAX_ANSWERS, Drafter, Strand, lookup_plan
from tkg.benchmarks.mul2q.nouns import Nouns
from tkg.benchmarks.mul2q.phrases import parse_verb, phrase_book
from tkg.benchmarks.mul2q.questions import build_questions
from tkg.benchmarks.mul2q.recipe import Recipe
from tkg.benchmarks.mul2q.thesaurus import sense_of
from tkg.core.examples import Example
from tkg.graph.graph import OTHER_SIDE, Graph, Side
from tkg.graph.plans.executor import execute
from tkg.graph.plans.plan import Pick, Plan, Target, When
from tkg.graph.times import Period, Time

_KINDS = {"in": 5, "span": 4, "any": 2} | dict.fromkeys(
    ("before", "after", "first", "last", "start", "end", "whole", "succession"), 1
)
_SPANS = ("from {} to {}", "between {} and {}", "from {} until {}", "in {}-{}")
_ONE_HOP, _JOINS = 7_000, 3_000
_PER_RELATION = 200  # one-hop questions, up to twice their usual number
_TRIES_PER_QUESTION = 4


def practice_questions(graph: Graph) -> list[Example]:
    joins = build_questions(graph, Recipe(size=_JOINS))
    drafter = Drafter(graph)
    drafter.worded |= {i for i, name in enumerate(graph.relations) if sense_of(name, "subject")}
    size = min(max(_ONE_HOP, _PER_RELATION * len(graph.relations)), 2 * _ONE_HOP)
    one_hop = _one_hop_questions(drafter, size, random.Random(0))
    return [*one_hop, *(example for part in joins.values() for example in part)]


def _one_hop_questions(drafter: Drafter, size: int, rng: random.Random) -> Iterator[Example]:
    graph = drafter.graph
    nouns = Nouns(graph, drafter.phrases, rng)
    order = graph.relation.argsort(kind="stable")
    by_relation = np.split(order, np.flatnonzero(np.diff(graph.relation[order])) + 1)
    made: set[str] = set()
    for _ in range(size * _TRIES_PER_QUESTION):
        [kind] = rng.choices(list(_KINDS), list(_KINDS.values()))
        side: Side = rng.choice(list(OTHER_SIDE))
        # A rare relation has as many wordings to learn as a common one.
        fact = rng.choice(rng.choice(by_relation) if rng.random() < 0.5 else range(len(graph)))
        asked = _ask(drafter, nouns, int(fact), side, kind)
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

    def which() -> str:
        return _by_name(graph, strand, asking) or asking.which()

    plan, frame, time = lookup_plan(given, strand), "{main}", ""
    if kind == "succession":
        return _succession(drafter, nouns, fact, strand)
    if kind == "any":
        main = which()
    elif kind in ("start", "end", "whole"):
        other = nouns.name(graph.side(OTHER_SIDE[side]).item(fact), phrases.role(OTHER_SIDE[side]))
        picks: tuple[Pick, ...] = ("all", "all", "first", "last")
        pick = rng.choice(picks)
        adverb, names = "" if pick == "all" else pick, graph.fact(fact)
        asked = asking.time_of(other, adverb)
        if graph.is_momentary(strand.relation):
            asked = f"did {names.subject} {adverb} {names.relation.lower()} {names.object}"
        main = f"{rng.choice(grammar.when_words([start, end]))} {asked}"
        target: Target = "end" if kind == "end" else "start"
        subject, object_ = graph.subject.item(fact), graph.object.item(fact)
        plan = Plan(subject, strand.relation, object_, target, None, pick)
    elif kind in ("first", "last"):
        main = _by_name(graph, strand, asking, kind) or asking.nth(kind)
        plan = replace(plan, pick="first" if kind == "first" else "last")
    elif kind in ("before", "after"):
        point = start if kind == "before" else end
        when = When("before" if kind == "before" else "after", Period(point, point))
        main, plan = which(), replace(plan, when=when)
        frame, time = rng.choice(frames[f"name_{kind}"]), grammar.spell_time(point)
    else:
        if kind == "span" and start != end:
            time = rng.choice(_SPANS).format(grammar.spell_time(start), grammar.spell_time(end))
        else:
            inside = Time(rng.randint(start.year, end.year))
            start = end = inside if end.year > start.year else start.cut(rng.randint(1, 3))
            time = grammar.in_time(start)
        main, plan = which(), replace(plan, when=When("during", Period(start, end)))
        frame = rng.choice(frames["date"])
    return grammar.as_question(frame.format(main=main, name=time)), plan


def _succession(
    drafter: Drafter, nouns: Nouns, fact: int, strand: Strand
) -> tuple[str, Plan] | None:
    """As in "who succeeded X as Y"."""
    graph, rng, phrases = drafter.graph, nouns.rng, drafter.phrases[strand.relation]
    if phrases.is_agent(strand.side) or phrases.moment or phrases.symmetric:
        return None
    seat, holder = (graph.side(side).item(fact) for side in (strand.side, OTHER_SIDE[strand.side]))
    anchor = Plan(graph.subject.item(fact), strand.relation, graph.object.item(fact), "start")
    is_after = rng.random() < 0.5
    when = When("after" if is_after else "before", anchor)
    plan = replace(lookup_plan(seat, strand, when), pick="first" if is_after else "last")
    role = "" if strand.side == "object" else f"{graph.relations[strand.relation]} of"
    pattern = rng.choice(phrase_book().by_name[when.relation])
    text = pattern.format(holder=graph.labels[holder], seat=f"{role} {graph.labels[seat]}")
    return grammar.as_question(text), plan


def _by_name(graph: Graph, strand: Strand, asking: Asking, nth: str = "") -> str | None:
    """Sometimes, a main clause made of the relation's own name, as people often ask."""
    book, name = phrase_book(), graph.relations[strand.relation].replace("_", " ").lower()
    if (sense := sense_of(name, strand.side)) and asking.rng.random() < 0.7:
        return sense.ask(asking.given.text, nth, asking.rng)
    if asking.rng.random() > (0.3 if name in book.relations else 0.85):
        return None
    # "Owned by" and "member of" lead up to the object; "editor" names it.
    kind = "link" if name.rpartition(" ")[2] in book.prepositions else "noun"
    if graph.is_momentary(strand.relation):  # such relations are named by verbs: "Make a visit"
        kind = "verb"
    pattern = asking.rng.choice(book.by_name[f"{kind}_{strand.side}"])
    return pattern.format(relation=name, name=asking.given.text, nth=nth)
