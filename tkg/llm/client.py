"""The one way to reach a chat model: token counts, and cached, concurrent completion."""

from collections.abc import Callable, Sequence
from functools import partial

from tkg.core.code_keys import code_digest
from tkg.core.nn.revisions import revision
from tkg.core.progress import track
from tkg.llm.budget import most_that_fit
from tkg.llm.endpoint import Endpoint
from tkg.llm.messages import Backend, Prompt, Reply, Stream
from tkg.llm.replies import ReplyCache

_GIVE_UP_AFTER = 32  # failures in a row: the server is gone, and each retry would take seconds


class Llm:
    _backend: Backend

    def __init__(self, endpoint: Endpoint, concurrency: int = 16, timeout: float = 300) -> None:
        self.endpoint = endpoint
        # Each kind imports libraries that the other does without.
        if endpoint.url:
            from tkg.llm.served import Served

            self._backend = Served(endpoint, endpoint.url, concurrency, timeout)
        else:
            from tkg.llm.local import Local

            self._backend = Local(endpoint)
        model = endpoint.model, endpoint.url, endpoint.weights, endpoint.max_new_tokens
        # In this process, the weights' revision and the libraries decide a reply too.
        here = [] if endpoint.url else [revision(endpoint.model), code_digest("tkg.llm.local")]
        self._cache = ReplyCache([*model, *here])

    def count_tokens(self, prompt: str | Prompt) -> int:
        return self._backend.count_tokens(Prompt.of(prompt))

    def complete(self, prompts: Sequence[str | Prompt]) -> list[Reply]:
        """One reply per prompt. A failure is a reply with an error, and is never cached."""
        given = list(map(Prompt.of, prompts))
        keys = list(map(self._cache.key, given))
        replies = {key: reply for key in set(keys) if (reply := self._cache.get(key))}
        if waiting := {key: p for key, p in zip(keys, given, strict=True) if key not in replies}:
            self._request(waiting, replies)
        given_up = Reply(error=f"Not sent, after {_GIVE_UP_AFTER} requests in a row had failed.")
        return [replies.get(key, given_up) for key in keys]

    def complete_within_budget(
        self,
        facts: Sequence[int],
        prompt_with: Callable[[int, int], str],
        budget: int | None = None,
    ) -> list[tuple[int, str, Reply]]:
        """For each question: how many of its facts fitted, the prompt, and the reply.

        `prompt_with(question, count)` keeps the most relevant facts, and always the question.
        """

        def tokens_with(question: int, count: int) -> int:
            return self.count_tokens(prompt_with(question, count))

        budget = min(self.endpoint.prompt_budget, budget or self.endpoint.prompt_budget)
        kept = {
            i: total and (most_that_fit(total, partial(tokens_with, i), budget) or 0)
            for i, total in enumerate(facts)
        }
        done: dict[int, tuple[int, str, Reply]] = {}
        while kept:
            texts = [prompt_with(*pair) for pair in kept.items()]
            done |= zip(
                kept, zip(kept.values(), texts, self.complete(texts), strict=True), strict=True
            )
            # After an overflow, the server's limit is lower than it said.
            kept = {i: count // 2 for i, count in kept.items() if count and done[i][2].overflow}
        return [done[i] for i in range(len(facts))]

    def stream(self, prompt: str | Prompt) -> Stream:
        prompt = Prompt.of(prompt)
        key = self._cache.key(prompt)
        if known := self._cache.get(key):
            yield from filter(None, [known.text])
            return known
        return self._kept(key, (yield from self._backend.stream(prompt)))

    def _kept(self, key: str, given: Reply) -> Reply:
        reply = given.checked(self.endpoint.max_new_tokens)
        if not (reply.error or reply.is_empty):
            self._cache.add(key, reply)
        return reply

    def _request(self, prompts: dict[str, Prompt], replies: dict[str, Reply]) -> None:
        keys, failures = list(prompts), 0
        outcomes = self._backend.complete(list(prompts.values()))
        name = f"Asking {self.endpoint.model.rpartition('/')[2]}"
        for i, given in track(outcomes, name, len(keys)) if len(keys) > 1 else outcomes:
            replies[keys[i]] = reply = self._kept(keys[i], given)
            failures = failures + 1 if reply.error and not reply.overflow else 0
            if failures >= _GIVE_UP_AFTER:
                return
