import pytest

from tests.support import PRESIDENT, PRESIDENTS, graph_of, labels
from tkg.baselines.qa.llm import RagLlm
from tkg.baselines.qa.llm_settings import LlmSettings, RagSettings
from tkg.core.examples import Links, Question
from tkg.errors import HarnessError

pytestmark = pytest.mark.usefixtures("empty_cache")

GRAPH = graph_of(PRESIDENTS)
QUESTION = Question(
    f"Who was {PRESIDENT} before Donald Trump? {{facts}}",
    Links((GRAPH.entity_ids[PRESIDENT], GRAPH.entity_ids["Donald Trump"]), asked=(1,)),
)


def ask(server, **settings):
    [prediction] = RagLlm(RagSettings(llm=server.url, linking="gold", **settings), GRAPH).predict(
        [QUESTION]
    )
    return prediction


def test_the_prompt_is_the_papers_with_facts_in_time_order(server):
    server.answer = lambda prompt: "It was Barack Obama."
    prediction = ask(server)
    lines = server.prompts[0].splitlines()
    assert lines[0] == "Given the facts:"
    assert [line.split(",")[0] for line in lines[1:5]] == [
        *("Bill Clinton", "George W. Bush", "Barack Obama", "Donald Trump")
    ]
    assert f"Please answer: {QUESTION.text}" in lines
    assert labels(GRAPH, prediction.answers) == ["Barack Obama"]
    assert {"temperature": 0, "top_p": 1, "max_tokens": 96}.items() <= server.requests[0].items()


@pytest.mark.parametrize(("spare_tokens", "dropped"), [(0, 0), (-1, 1)])
def test_at_the_context_limit_the_least_relevant_fact_goes_first(server, spare_tokens, dropped):
    server.context = ask(server).details["prompt_tokens"] + 96 + spare_tokens
    details = ask(server).details
    assert details["facts_dropped"] == dropped
    assert ("Bill Clinton" in details["prompt"]) == (not dropped)
    assert QUESTION.text in details["prompt"]


def test_a_server_that_hides_its_limit_gets_shorter_prompts(server):
    server.has_tokenizer, server.context = False, 50
    prediction = ask(server)
    assert (prediction.error, prediction.details["facts_dropped"]) == (None, 2)


def test_a_question_that_cannot_fit_is_an_error_and_is_not_cut(server):
    server.has_tokenizer, server.context = False, 5
    assert "maximum context length" in ask(server).error
    assert all(QUESTION.text in prompt for prompt in server.prompts)


def test_an_output_budget_beyond_the_context_is_refused_at_the_start(server):
    with pytest.raises(HarnessError, match="leaves no room"):
        LlmSettings(llm=server.url, max_new_tokens=4096).resolved()
    assert not server.requests
