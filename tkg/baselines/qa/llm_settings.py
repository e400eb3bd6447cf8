"""Settings of the language model that is given facts."""

from typing import Literal

from pydantic import PositiveInt

from tkg.llm.settings import LlmSettings
from tkg.retrievers.settings import RetrievalSettings

_SHORT_PROMPT = 400  # tokens


class RagSettings(LlmSettings, RetrievalSettings):
    retriever: Literal["subgraph", "dense", "focused"] = "subgraph"
    order: Literal["time", "shuffled"] = "time"
    # For the whole prompt. None: 400, or for the subgraph all that the model may read.
    evidence_tokens: PositiveInt | None = None

    @property
    def token_budget(self) -> int | None:
        return self.evidence_tokens or (None if self.retriever == "subgraph" else _SHORT_PROMPT)

    def labels(self) -> list[str]:
        retriever = [self.retriever] * (self.retriever != "subgraph")
        order = ["shuffled"] * (self.order == "shuffled")
        return [*super().labels(), *retriever, *["uses planner"] * len(self.helpers()), *order]

    def helpers(self) -> list[str]:
        return ["planner"] * (self.retriever == "focused")

    def notes(self) -> list[str]:
        note = (
            "The focused retriever takes its facts from the planner, which has done the reasoning."
        )
        return super().notes() + [note] * len(self.helpers())
