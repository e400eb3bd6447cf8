"""The tools' arguments. They are flat, bounded texts, which any model can be held to."""

from typing import Annotated, Literal

from pydantic import Field

from tkg.core.protocols import Config
from tkg.graph.plans.plan import Pick, Target
from tkg.graph.read.questions import MAX_QUESTION_LENGTH

Name = Annotated[str, Field(max_length=200)]
Date = Annotated[str, Field(max_length=40)]


class Asking(Config):
    question: Annotated[str, Field(max_length=MAX_QUESTION_LENGTH)]


class Forecasting(Config):
    subject: Name
    relation: Name
    at: Date
    inverse: bool = False


class Searching(Config):
    name: Name


class Listing(Config):
    entity: Name
    relation: Name = ""
    during: Date = ""


class Planning(Config):
    subject: Name = ""
    relation: Name
    object: Name = ""
    answer: Target
    when: Literal["during", "before", "after"] = "during"
    date: Date = ""
    anchor_subject: Name = ""
    anchor_relation: Name = ""
    anchor_object: Name = ""
    pick: Pick = "all"
