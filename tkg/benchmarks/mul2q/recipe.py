"""The settings of the builder."""

from typing import Annotated, Literal

from pydantic import Field, PositiveFloat, PositiveInt

from tkg.core.protocols import Config

Hops = Annotated[int, Field(ge=2, le=4)]


class Recipe(Config):
    size: PositiveInt = 20_500
    seed: int = 0
    # How often each length is tried. A question that cannot be made that long stays shorter, if
    # that length is listed too.
    hops: dict[Hops, PositiveFloat] = Field(default={2: 0.9, 3: 0.1}, min_length=1)
    each_length: bool = False  # `size` questions of every listed length, and no shares
    language: Literal["en", "fr", "zh"] = "en"

    @property
    def suffix(self) -> str:
        """Of the benchmark's name. Any but the two frozen recipes is "custom"."""
        parts = ["hops"] * self.each_length + [self.language] * (self.language != "en")
        is_custom = self.model_copy(update={"language": "en"}) not in _FROZEN
        return "".join(f"-{part}" for part in parts + ["custom"] * is_custom)


_FROZEN = Recipe(), Recipe(size=5_000, hops={2: 1, 3: 1, 4: 1}, each_length=True)
