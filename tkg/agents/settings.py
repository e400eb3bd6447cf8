"""Settings of the agent."""

from typing import Annotated, Literal

from pydantic import Field, PositiveInt

from tkg.llm.settings import LlmSettings


class AgentSettings(LlmSettings):
    systems: tuple[str, ...] = ("planner",)  # its tools, beside the graph's own lookups
    max_steps: Annotated[int, Field(ge=1, le=20)] = 4  # tool calls for one question
    actions: Literal["auto", "native", "schema"] = "auto"
    # A tool call is longer than an answer, and the tools' descriptions must fit too.
    max_new_tokens: PositiveInt | None = 160
    max_prompt_tokens: PositiveInt | None = 8_192

    def helpers(self) -> list[str]:
        return list(self.systems)

    def labels(self) -> list[str]:
        return [*super().labels(), *(f"uses {system}" for system in self.systems)]
