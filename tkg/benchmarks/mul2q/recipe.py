"""The settings of the builder."""

from typing import Annotated

from pydantic import Field, PositiveFloat, PositiveInt

from tkg.core.protocols import Config

Hops = Annotated[int, Field(ge=2, le=4)]


class Recipe(Config):
    size: PositiveInt = 20_500
    seed: int = 0
    # How often each length is tried. A question that cannot be made that long stays shorter, if
    # that length is listed too.
    hops: dict[Hops, PositiveFloat] = Field(default={2: 0.9, 3: 0.1}, min_length=1)
