import re

import pytest

from tests.events import event_rows, write_events
from tests.support import PRESIDENT, PRESIDENTS, graph_of, harness, labels, records_of, rows_of
from tkg.baselines.qa.llm import RagLlm
from tkg.baselines.qa.llm_settings import RagSettings
from tkg.core.examples import Links, Question
from tkg.errors import HarnessError
from tkg.llm.settings import LlmSettings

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


def test_shuffling_changes_the_order_of_the_facts_and_nothing_else(server):
    in_order, shuffled = (ask(server, order=o).details["prompt"] for o in ("time", "shuffled"))
    assert in_order != shuffled
    assert sorted(in_order.splitlines()) == sorted(shuffled.splitlines())


def test_the_dense_retriever_finds_a_fact_by_its_meaning(server):
    system = RagLlm(RagSettings(llm=server.url, retriever="dense", evidence_tokens=30), GRAPH)
    [prediction] = system.predict([Question("Who is the wife of Barack Obama?")])
    assert [GRAPH.fact(fact).relation for fact in prediction.retrieved] == ["spouse"]
    assert prediction.details["prompt_tokens"] <= 30


def test_the_llm_forecasts_from_history_in_time_order_beside_other_systems(server, tmp_path):
    data = write_events(tmp_path / "events.csv", event_rows(20))
    server.answer = lambda prompt: (
        (400, {}) if "Plan a visit, ?" in prompt else "Person 9, Person 4"
    )
    options = "--data", data, "--llm", server.url, "--set", "llm_subset=30", "--out", tmp_path / "a"
    harness("run", "--suite", "forecast", "--systems", "llm-forecast,recurrency", *options)
    assert [row["n"] for row in rows_of(tmp_path / "a", slice="llm-subset")] == [30, 30, 30]
    records = records_of(tmp_path / "a", "llm-forecast")
    assert rows_of(tmp_path / "a", system="llm-forecast", slice="all")[0]["errors"] > 0
    for record in records:
        *dates, asked = re.findall(r"2020-\d\d-\d\d", record["prompt"])
        assert dates == sorted(dates) and dates[-1] < asked == record["time"]
        assert bool(record["error"]) == ("Plan a visit, ?" in record["prompt"])
        assert record["error"] or set(record["answers"]) <= {"Person 9", "Person 4"}
    server.answer, server.models = lambda prompt: "Person 9", ["another"]
    assert not harness("audit", "--systems", "llm-forecast", *options[:4]).error
    harness(
        "forecast",
        "Person 1",
        "Call",
        "--at",
        "2021",
        "--system",
        "llm-forecast",
        *options[:4],
        "--set",
        "history=false",
    )
    assert server.prompts[-1].startswith("Predict the missing name")
