import pytest
from hypothesis import given
from hypothesis import strategies as st

from tkg.errors import HarnessError
from tkg.llm.budget import most_that_fit
from tkg.llm.client import Llm
from tkg.llm.endpoint import api_key, resolve
from tkg.llm.langchain import HarnessChat

pytestmark = pytest.mark.usefixtures("empty_cache")


def connect(server, model=None):
    return Llm(resolve(server.url, model), concurrency=4)


def test_two_models_in_one_cache_each_get_their_own_replies(server):
    server.models = ["one", "two"]
    for model in server.models:
        server.answer = lambda prompt, model=model: model
        assert connect(server, model).complete(["Hi"])[0].text == model
    assert connect(server, "one").complete(["Hi"])[0].text == "one"


def test_when_every_reply_is_cached_nothing_is_sent(server):
    server.answer = str.upper
    first = connect(server).complete(["a", "b", "a"])
    assert [reply.text for reply in first] == ["A", "B", "A"]
    assert connect(server).complete(["a", "b", "a"]) == first
    assert len(server.requests) == 2


@pytest.mark.parametrize("status", [200, 400, 500])
def test_an_error_text_is_an_error_and_is_not_cached(server, status):
    server.answer = lambda prompt: (status, {"error": {"message": "Barack Obama is overloaded"}})
    [reply] = connect(server).complete(["Hi"])
    assert reply.text == ""
    assert "overloaded" in reply.error
    server.answer = lambda prompt: "fine"
    assert connect(server).complete(["Hi"])[0].text == "fine"


def test_a_server_that_fails_every_request_is_given_up_on(server):
    server.answer = lambda prompt: (400, {"error": {"message": "broken"}})
    assert all(reply.error for reply in connect(server).complete(list(map(str, range(400)))))
    assert len(server.requests) < 200


def test_the_key_is_asked_for_and_never_repeated(server, monkeypatch):
    server.key = "secret-key"
    with pytest.raises(HarnessError, match="HARNESS_LLM_KEY"):
        connect(server)
    monkeypatch.setenv("HARNESS_LLM_KEY", "secret-key")
    server.answer = lambda prompt: (400, {"error": {"message": "no quota for secret-key"}})
    assert "no quota for [key]" in connect(server).complete(["Hi"])[0].error


def test_openais_key_is_not_offered_to_other_hosts(monkeypatch):
    monkeypatch.setenv("OPENAI_API_KEY", "sk-1")
    assert api_key("https://api.openai.com/v1") == "sk-1"
    assert api_key("https://llm.example/v1") is None


def test_urls(server):
    assert resolve(server.url.removesuffix("/v1"), None) == resolve(f"{server.url}/", None)
    with pytest.raises(HarnessError, match="credentials"):
        resolve(server.url.replace("//", "//me:secret@"), None)
    with pytest.raises(HarnessError, match="usually ends in /v1"):
        resolve(f"{server.url}/other", None)
    server.models = ["one", "two"]
    with pytest.raises(HarnessError, match="--model: one, two"):
        resolve(server.url, None)


@given(st.lists(st.integers(1, 9), max_size=12), st.integers(0, 60))
def test_the_budget_keeps_as_much_as_fits(sizes, budget):
    def tokens_with(count):
        return 5 + sum(sizes[:count])

    fitting = [count for count in range(len(sizes) + 1) if tokens_with(count) <= budget]
    assert most_that_fit(len(sizes), tokens_with, budget) == max(fitting, default=None)


def test_the_in_process_model_is_a_langchain_chat_model():
    llm = Llm(resolve("smollm2-135m", None), concurrency=1)
    prompts = ["What is the capital of France?", "What is the capital city of Italy, please?"]
    france, italy = llm.complete(prompts)
    assert "Paris" in france.text
    assert "Rome" in italy.text
    assert france.prompt_tokens == llm.count_tokens(prompts[0])
    assert "Paris" in HarnessChat(llm=llm).invoke(prompts[0]).text
