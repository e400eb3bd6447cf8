"""The one chat-model factory, with token counts and cached, concurrent completion."""

import re
from collections.abc import Callable, Sequence

from langchain_core.language_models import BaseChatModel
from langchain_core.messages import AIMessage, HumanMessage

from tkg.core.progress import track
from tkg.llm.endpoint import Endpoint, api_key
from tkg.llm.replies import Reply, ReplyCache

_OVERFLOW = re.compile(
    r"context[ _](length|size|window)|too long|max_tokens must be at least", re.I
)
_GIVE_UP_AFTER = 32  # failures in a row: the server is gone, and each retry would take seconds


class Llm:
    count_tokens: Callable[[str], int]
    chat: BaseChatModel

    def __init__(self, endpoint: Endpoint, concurrency: int) -> None:
        self.endpoint, self.concurrency = endpoint, concurrency
        max_new_tokens = endpoint.max_new_tokens
        # Each kind imports large libraries that the other does without.
        if endpoint.url:
            from tkg.llm.served import ServedTokenCounter, served_chat

            self.chat = served_chat(endpoint, endpoint.url)
            self.count_tokens = ServedTokenCounter(endpoint, endpoint.url)
        else:
            from tkg.llm.local import LocalChat

            self.chat = LocalChat(model_name=endpoint.model, max_new_tokens=max_new_tokens)
            self.count_tokens = lambda p: self.chat.get_num_tokens_from_messages([HumanMessage(p)])
        self._cache = ReplyCache([endpoint.model, endpoint.url, endpoint.weights, max_new_tokens])

    def complete(self, prompts: Sequence[str]) -> list[Reply]:
        """One reply per prompt. A failure is a reply with an error, and is never cached."""
        replies = self._cache.known(list(prompts))
        waiting = [prompt for prompt in dict.fromkeys(prompts) if prompt not in replies]
        if waiting:
            self._request(waiting, replies)
        given_up = Reply(error=f"Not sent, after {_GIVE_UP_AFTER} requests in a row had failed.")
        return [replies.get(prompt, given_up) for prompt in prompts]

    def _request(self, prompts: list[str], replies: dict[str, Reply]) -> None:
        outcomes = self.chat.batch_as_completed(
            prompts, {"max_concurrency": self.concurrency}, return_exceptions=True
        )
        failures = 0
        name = self.endpoint.model.rpartition("/")[2]
        for i, outcome in track(outcomes, f"Asking {name}", len(prompts)):
            reply = replies[prompts[i]] = self._reply(outcome)
            if not reply.error:
                self._cache.add(prompts[i], reply)
            failures = failures + 1 if reply.error and not reply.overflow else 0
            if failures >= _GIVE_UP_AFTER:
                return

    def _reply(self, outcome: AIMessage | Exception) -> Reply:
        if isinstance(outcome, Exception):
            message = f"{type(outcome).__name__}: {outcome}"
            if key := api_key(self.endpoint.url or ""):  # some servers quote it back
                message = message.replace(key, "[key]")
            return Reply(error=message[:500], overflow=bool(_OVERFLOW.search(message)))
        if usage := outcome.usage_metadata:
            return Reply(str(outcome.text), usage["input_tokens"], usage["output_tokens"])
        return Reply(str(outcome.text))
