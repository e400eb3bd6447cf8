import json

import pytest

from tests.support import harness, write_data
from tkg import api


@pytest.fixture(scope="module")
def ask():
    planner = api.fit("planner", "sample")
    return lambda question: planner.ask(question)[0]


@pytest.mark.parametrize(
    ("question", "answer"),
    [
        ("Who was the president of the US in 1995?", "Bill Clinton"),
        ("who was US president before obama", "George W. Bush"),
        ("Who was Jose Murinho coaching in 2011?", "Real Madrid"),
        ("Which soccer side had signed Zinedine Zidane between 1996 and 2001?", "Juventus"),
        ("What team did Zidane play for from 1996 to 2001?", "Juventus"),
        ("When did Margaret Thatcher become Prime Minister of the United Kingdom?", "1979"),
        ("Who was President of France during the Cuban Missile Crisis?", "Charles de Gaulle"),
    ],
)
def test_it_answers_with_the_facts(ask, question, answer):
    reply = ask(question)
    assert reply["answers"][0] == answer
    assert any(answer in fact.values() for fact in reply["evidence"])
    assert 0 < reply["confidence"] <= 1


def test_now_gives_the_open_fact_and_says_how_far_the_graph_is_known(ask):
    reply = ask("Who is the CEO of Apple now?")
    assert reply["answers"] == ["Tim Cook"]
    assert [fact["end"] for fact in reply["evidence"]] == ["ongoing"]
    assert "known up to 2024" in reply["plan"]


@pytest.mark.parametrize(
    ("question", "reason"),
    [
        ("Who was the mayor of Atlantis in 1990?", "unknown entity"),
        ("Who was Lionel Messi married to in 1950?", "no such fact"),
        ("Which team did Barack Obama play for in 2005?", "no such fact"),
        ("Who was Clinton married to in 1990?", "ambiguous name"),
        ("Who was President of France on 03/04/2020?", "ambiguous date"),
    ],
)
def test_it_says_why_it_has_no_answer(ask, question, reason):
    reply = ask(question)
    assert (reply["answers"], reply["evidence"], reply["reason"]) == ([], [], reason)
    if reason == "ambiguous name":
        assert sorted(reply["choices"]) == ["Bill Clinton", "Hillary Clinton"]


def test_the_command_prints_a_timeline_or_json_lines_in_order(ask, tmp_path, capsys):
    questions = ["Who managed Arsenal in 2003?", "Who was the mayor of Atlantis?"]
    assert harness("ask", questions[0], "--data", "sample").error is None
    assert "1996 to 2018  Arsenal FC · head coach · Arsène Wenger" in capsys.readouterr().out

    path = tmp_path / "questions.jsonl"
    path.write_text("\n".join(json.dumps({"question": question}) for question in questions))
    harness("ask", "--file", path, "--data", "sample", "--json")
    replies = list(map(json.loads, capsys.readouterr().out.splitlines()))
    assert [reply["question"] for reply in replies] == questions
    assert [reply["answers"] for reply in replies] == [["Arsène Wenger"], []]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [([], "either a question or --file"), ([" "], "empty"), (["x" * 1001], "longer than 1000")],
)
def test_bad_input_is_refused_before_fitting(arguments, message, empty_cache):
    assert message in harness("ask", *arguments).error
    assert not empty_cache.exists()


def test_a_folders_own_questions_need_no_answers_to_be_asked(tmp_path, server, capsys):
    server.answer = lambda prompt: "Al Gore"
    data = write_data(tmp_path / "data", [{"question": "Who won in 2007?"}])
    options = "--data", data, "--system", "llm-zero", "--llm", server.url, "--json"
    assert harness("ask", "--file", data / "questions.jsonl", *options).error is None
    assert json.loads(capsys.readouterr().out)["answers"] == ["Al Gore"]
