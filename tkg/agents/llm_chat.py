"""A conversation that the agent leads."""

from collections.abc import Generator, Iterator

from tkg.agents.agent import Agent, Episode
from tkg.agents.events import Event, called, concluded, said
from tkg.errors import HarnessError
from tkg.graph.graph import Graph
from tkg.graph.plans.plan import label
from tkg.llm.messages import Message, Reply, Stream, assistant, user, without_thinking
from tkg.llm.reading.answers import read_answers

_REMEMBERED = 20  # turns of each side


class LlmConversation:
    def __init__(self, agent: Agent, graph: Graph) -> None:
        self._agent, self._graph = agent, graph
        self._turns: list[Message] = []

    def respond(self, message: str) -> Iterator[Event]:
        episode, llm = Episode(self._agent, message, self._turns, "agent_chat"), self._agent.llm
        while not episode.is_done:
            prompt, steps = episode.prompt(), len(episode.steps)
            if episode.speaks_to_user:
                episode.advance((yield from _spoken(llm.stream(prompt))))
            else:
                episode.advance(*llm.complete([prompt]))
            yield from (called(*step) for step in episode.steps[steps:])
        reply = episode.replies[-1]
        if reply.error:
            raise HarnessError(f"The language model failed. {reply.error}")
        spoken = assistant(without_thinking(reply.text))
        self._turns = [*self._turns, user(message), spoken][-2 * _REMEMBERED :]
        answers = read_answers(self._graph, message, reply.text)
        evidence = [fact for step in reversed(episode.steps) for fact in step.finding.evidence]
        yield concluded([label(self._graph, answer) for answer in answers], evidence)


def _spoken(stream: Stream) -> Generator[Event, None, Reply]:
    while True:
        try:
            yield said(next(stream))
        except StopIteration as stop:
            return stop.value
