"""The agent as an answerer, so that it is scored like any other system."""

from collections.abc import Sequence
from functools import cached_property
from typing import Any

from tkg.agents.agent import Agent, Episode
from tkg.agents.settings import AgentSettings
from tkg.agents.tools import graph_tools
from tkg.baselines.qa.llm import ZeroShotLlm
from tkg.core.examples import Prediction, Question
from tkg.core.protocols import Answerer
from tkg.errors import HarnessError
from tkg.graph.plans.text import known_until


class LlmAgent(ZeroShotLlm):
    settings: AgentSettings

    @cached_property
    def agent(self) -> Agent:
        tools = graph_tools(self, self.settings.systems)
        return Agent(self.settings, tools, str(known_until(self.graph)))

    def answerer(self, system: str) -> Answerer:
        return self.helpers[system]

    def forecast(
        self, system: str, subject: str, relation: str, at: str, inverse: bool
    ) -> dict[str, Any]:
        raise HarnessError("Questions are answered without forecasts.")

    def predict(self, questions: Sequence[Question]) -> list[Prediction]:
        episodes = [Episode(self.agent, question.text) for question in questions]
        last_prompts: dict[int, str] = {}
        # All take their next step together, so that the model is kept busy.
        while waiting := {i: each.prompt() for i, each in enumerate(episodes) if not each.is_done}:
            for i, reply in zip(
                waiting, self.agent.llm.complete(list(waiting.values())), strict=True
            ):
                episodes[i].advance(reply)
                last_prompts[i] = waiting[i].messages[-1]["content"]
        return [self._prediction(q, episodes[i], last_prompts[i]) for i, q in enumerate(questions)]

    def _prediction(self, question: Question, episode: Episode, prompt: str) -> Prediction:
        total = episode.replies[-1]._replace(
            prompt_tokens=sum(reply.prompt_tokens or 0 for reply in episode.replies),
            completion_tokens=sum(reply.completion_tokens or 0 for reply in episode.replies),
        )
        prediction = self.read(question, prompt, total)
        facts = sorted({fact for step in episode.steps for fact in step.finding.facts})
        prediction.evidence = prediction.retrieved = facts
        prediction.details["actions"] = "native" if self.agent.is_native else "schema"
        prediction.details["steps"] = [
            {"tool": tool, "arguments": arguments, "result": finding.about}
            for tool, arguments, finding in episode.steps
        ]
        return prediction
