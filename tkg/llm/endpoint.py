"""Resolves `--llm` and `--model` to one model, and where it runs."""

import os
import re
from urllib.parse import urlsplit

import httpx
from pydantic import Field, PositiveInt

from tkg.configs import read_yaml, shipped
from tkg.core.protocols import Config
from tkg.core.web import LOOPBACK
from tkg.errors import HarnessError, unknown

DEFAULT_LLM = "smollm2-135m"
KEY_VARIABLE = "HARNESS_LLM_KEY"

_ASSUMED_CONTEXT = 4_096  # where a server does not say; an overflow then shortens the prompt
_OPENAI_KEY_HOSTS = ("api.openai.com", *LOOPBACK)


class Endpoint(Config):
    model: str
    url: str | None = None  # None runs the model in this process
    weights: str = ""  # tells apart models that go by the same name
    context: PositiveInt = _ASSUMED_CONTEXT
    max_new_tokens: PositiveInt = 96  # a chat model may talk before it answers
    max_prompt_tokens: PositiveInt | None = None

    @property
    def prompt_budget(self) -> int:
        room = self.context - self.max_new_tokens
        return min(room, self.max_prompt_tokens or room)


class ModelSpec(Endpoint):
    """A file in `configs/models`."""

    summary: str = ""
    memory_gb: float = 0  # of GPU memory, for its weights and one full context
    vllm_flags: list[str] = Field(default_factory=list)


def model_spec(name: str) -> ModelSpec:
    if name.startswith("hf:"):
        return ModelSpec(model=name.removeprefix("hf:"))
    if name not in (known := shipped("models")):
        raise HarnessError(f"{unknown('LLM', name, known)} Or give hf:MODEL, or a URL to --llm.")
    return ModelSpec(**read_yaml(known[name]))


def resolve(llm: str, model: str | None) -> Endpoint:
    if llm.startswith(("http://", "https://")):
        return _served(_base_url(llm), model, _ASSUMED_CONTEXT)
    if llm.startswith("hf:"):
        named = _in_process(llm.removeprefix("hf:"))
    else:
        named = Endpoint(**model_spec(llm).model_dump(include=set(Endpoint.model_fields)))
    if named.url:
        return _served(named.url, model or named.model, named.context)
    if model:
        raise HarnessError(f"--model picks among a server's models. Did you mean --llm hf:{model}?")
    return named


def api_key(url: str) -> str | None:
    """OpenAI's key goes to OpenAI and to this machine, and to no other host."""
    trusted = urlsplit(url).hostname in _OPENAI_KEY_HOSTS
    key = os.environ.get(KEY_VARIABLE) or (os.environ.get("OPENAI_API_KEY") if trusted else None)
    if key and not re.fullmatch(r"\s*[!-~]*\s*", key):  # an HTTP error would quote it
        raise HarnessError("The API key holds a space or a character that a header cannot carry.")
    return key.strip() if key else None


def headers(url: str) -> dict[str, str]:
    return {"Authorization": f"Bearer {key}"} if (key := api_key(url)) else {}


def _base_url(text: str) -> str:
    try:
        url = httpx.URL(text)
    except httpx.InvalidURL as error:
        raise HarnessError(f"--llm is not a valid URL: {error}.") from error
    if url.userinfo or url.query:  # the URL is stored with the run
        raise HarnessError(f"Leave credentials and parameters out of --llm; set {KEY_VARIABLE}.")
    path = url.path.rstrip("/").removesuffix("/chat/completions") or "/v1"
    return str(url.copy_with(path=path))


def _served(url: str, model: str | None, context: int) -> Endpoint:
    try:
        response = httpx.get(f"{url}/models", headers=headers(url), timeout=20)
        if response.status_code in (401, 403):
            raise HarnessError(f"{url} refused the key. Put its API key in {KEY_VARIABLE}.")
        offered = {entry["id"]: entry for entry in response.raise_for_status().json()["data"]}
    except httpx.TransportError as error:
        start = " `harness serve` starts one." if urlsplit(url).hostname in LOOPBACK else ""
        raise HarnessError(
            f"No LLM server answers at {url} ({type(error).__name__}).{start}"
        ) from error
    except (httpx.HTTPError, ValueError, KeyError, TypeError) as error:
        raise HarnessError(
            f"{url}/models gave status {response.status_code} and no list of models. "
            "An OpenAI-compatible URL usually ends in /v1."
        ) from error
    if model is None and len(offered) == 1:
        [model] = offered
    if model not in offered:
        problem = f"does not serve {model}" if model else "has no single model"
        raise HarnessError(f"{url} {problem}. Pick one with --model: {', '.join(offered)}.")
    entry = offered[model]
    return Endpoint(
        model=entry["id"],
        url=url,
        weights=str(entry.get("root") or ""),
        context=entry.get("max_model_len") or context,
    )


def _in_process(name: str) -> Endpoint:
    from tkg.core.nn.pretrained import from_pretrained

    config = from_pretrained("AutoConfig", name)
    return Endpoint(
        model=name,
        context=getattr(config, "max_position_embeddings", None) or _ASSUMED_CONTEXT,
    )
