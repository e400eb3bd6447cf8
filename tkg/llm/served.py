"""A model on an OpenAI-compatible server, as a LangChain chat model."""

import httpx
from langchain_openai import ChatOpenAI
from pydantic import SecretStr

from tkg.llm.endpoint import Endpoint, api_key, headers

_TIMEOUT = 300  # seconds
_RETRIES = 3


def served_chat(endpoint: Endpoint, url: str) -> ChatOpenAI:
    # Only OpenAI itself insists on the newer name of the limit; other servers may ignore it.
    limit = "max_completion_tokens" if httpx.URL(url).host == "api.openai.com" else "max_tokens"
    return ChatOpenAI(
        model=endpoint.model,
        base_url=url,
        api_key=SecretStr(api_key(url) or "none"),
        # Left out, these would come from the model's own defaults.
        temperature=0,
        top_p=1,
        extra_body={limit: endpoint.max_new_tokens},
        timeout=_TIMEOUT,
        max_retries=_RETRIES,
        use_responses_api=False,
    )


class ServedTokenCounter:
    """Counts with vLLM's `/tokenize`, and estimates on a server that has none."""

    def __init__(self, endpoint: Endpoint, url: str) -> None:
        self._model, self._url = endpoint.model, f"{url.removesuffix('/v1')}/tokenize"
        self._client = httpx.Client(headers=headers(url), timeout=60)
        self._exact = self._ask("Hello") is not None

    def __call__(self, prompt: str) -> int:
        count = self._ask(prompt) if self._exact else None
        # Names and digits make many tokens, so the estimate is on the high side.
        return 40 + len(prompt.encode()) // 2 if count is None else count

    def _ask(self, prompt: str) -> int | None:
        request = {"model": self._model, "messages": [{"role": "user", "content": prompt}]}
        try:
            return int(self._client.post(self._url, json=request).json()["count"])
        except (httpx.HTTPError, ValueError, KeyError, TypeError):
            return None
