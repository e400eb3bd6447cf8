"""What goes into a question-answering system, and what comes out."""

from dataclasses import dataclass, field
from typing import Any

from tkg.graph.plans.plan import Answer, Plan
from tkg.graph.values import Value


@dataclass(frozen=True)
class Links:
    """The entities and relations that a question mentions, by graph id."""

    entities: tuple[int, ...]
    asked: tuple[int, ...] = ()  # relations of the facts asked for
    stated: tuple[int, ...] = ()  # relations of the facts that fix the time
    bridging: tuple[int, ...] = ()  # relations that describe an entity in place of its name

    @property
    def relations(self) -> set[int]:
        return {*self.asked, *self.stated, *self.bridging}

    @classmethod
    def of(cls, plan: Plan) -> Links:
        anchor = plan.when and plan.when.anchor
        slots = (slot for part in plan.walk() for slot in (part.subject, part.object))
        return cls(
            tuple(plan.entities),
            (plan.relation,),
            (anchor.relation,) if isinstance(anchor, Plan) else (),
            tuple(sorted({slot.relation for slot in slots if isinstance(slot, Plan)})),
        )


@dataclass(frozen=True)
class Question:
    """All that a system sees at prediction time."""

    text: str
    links: Links | None = None  # only in the labelled setting `linking=gold`


@dataclass(frozen=True)
class Example:
    """A question with its gold fields: for training, and for the scorer."""

    id: str
    text: str
    answers: tuple[Answer, ...]
    plan: Plan | None = None
    template: str = ""  # questions of one template are not independent draws
    slices: dict[str, str] = field(default_factory=dict)
    outside_answers: tuple[str, ...] = ()  # gold names that the graph does not have
    given_links: Links | None = None  # where a benchmark has links but no plans
    values: tuple[Value, ...] = ()  # gold counts, lengths, and yes or no

    @property
    def links(self) -> Links | None:
        return Links.of(self.plan) if self.plan else self.given_links


@dataclass
class Prediction:
    answers: list[Answer] = field(default_factory=list)  # best first
    evidence: list[int] = field(default_factory=list)  # fact ids
    is_set: bool = False  # every answer is claimed, as opposed to ranked
    error: str | None = None
    links: Links | None = None  # what the system recognised, if it links
    retrieved: list[int] | None = None  # every fact that it could choose from, if it retrieves
    plan: Plan | None = None  # that gave the answers, if it plans
    considered: list[int] = field(default_factory=list)  # facts of its likeliest plans, best first
    details: dict[str, Any] = field(default_factory=dict)  # stored as is: prompt, reply, ...

    @property
    def shown_answers(self) -> list[Answer]:
        """The whole of a set, and the first ten of a ranking."""
        return self.answers if self.is_set else self.answers[:10]
