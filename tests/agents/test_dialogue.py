import io
import json

import pytest

from tests.support import graph_of, harness, records_of, rows_of
from tkg.agents.dialogue import Dialogue
from tkg.agents.events import turn
from tkg.agents.future import in_past_tense, plan_by_words
from tkg.benchmarks.downloads import DATA
from tkg.graph.plans.text import describe
from tkg.harness.cli.conversation import summary
from tkg.harness.workspace import GraphWorkspace

PRESIDENT = "Who was President of the United States in 2010?", "Barack Obama"
ZIDANE = "Which team did Zinedine Zidane play for in 1990?", "AS Cannes"


@pytest.fixture(scope="module")
def workspace():
    return GraphWorkspace("sample")


def talk(workspace, *messages):
    dialogue = Dialogue(workspace)
    return [summary(message, turn(dialogue, message)) for message in messages]


@pytest.mark.parametrize(
    "script",
    [
        [
            PRESIDENT,
            ("and before him?", "George W. Bush"),
            ("when?", "2001"),
            ("until when", "2009"),
        ],
        [
            PRESIDENT,
            ("Who came next?", "Donald Trump"),
            ("And now?", "Joe Biden"),
            ("why?", "Joe Biden"),
        ],
        [
            PRESIDENT,
            ("and after Reagan?", "George H. W. Bush"),
            ("what about 1978", "Jimmy Carter"),
        ],
        [PRESIDENT, ("Who was his spouse?", "Michelle Obama")],
        [ZIDANE, ("who else?", "Girondins de Bordeaux"), ("and in 1993?", "Girondins de Bordeaux")],
        [
            PRESIDENT,
            ("Who did he replace?", "George W. Bush"),
            ("who held that office in 1978", "Jimmy Carter"),
        ],
        [PRESIDENT, ("And his spouse?", "Michelle Obama")],
        [ZIDANE, ("Which team did he play for after that?", "Girondins de Bordeaux")],
        [ZIDANE, ("And then?", "Girondins de Bordeaux")],
        [ZIDANE, ("Who was he married to in 2000?", "Véronique Zidane")],
        [("Which team did Zinedine Zidane play for in 1970?", None), ("and in 1990?", "AS Cannes")],
        [
            ("When did Lionel Messi first win the Ballon d'Or?", "2009"),
            ("what about Zinedine Zidane?", "1998"),
        ],
        [("Who was Clinton married to in 1990?", None), ("I mean Hillary", "Bill Clinton")],
        [PRESIDENT, ("Who was the mayor of Atlantis in 1990?", None), ("when?", None)],
        [("when?", None), ("hello", None)],
    ],
    ids=lambda script: script[-1][0],
)
def test_follow_ups(workspace, script):
    replies = talk(workspace, *(message for message, _ in script))
    assert [next(iter(reply["answers"]), None) for reply in replies] == [a for _, a in script]
    assert all(
        reply["text"] and bool(reply["evidence"]) == bool(reply["answers"]) for reply in replies
    )


def test_a_future_date_gets_a_forecast_that_is_marked_as_one(workspace):
    _, *forecasts = talk(
        workspace, ZIDANE[0], "Which team will Lionel Messi play for next year?", "and in 2030?"
    )
    for reply, year in zip(forecasts, ("2025", "2030"), strict=True):
        asked = {"subject": "Lionel Messi", "relation": "member of sports team", "at": year}
        assert reply["tools"][-1]["tool"] == "ranker"
        assert reply["tools"][-1]["arguments"] == asked | {"inverse": False}
        assert reply["text"].startswith("A forecast, not a fact")
    assert forecasts[0]["answers"][0] in ("Inter Miami", "Argentina national football team")


def test_a_forecast_needs_no_past_fact_of_its_own_kind():
    graph = graph_of("Iran|Threaten|Iraq|2014|2014\nJapan|Make a visit|China|2014|2014")
    plans = [
        plan_by_words(graph, in_past_tense(question))
        for question in (
            "Who is Japan going to threaten?",
            "Who will visit Iran next?",
            "Who will Iran eat?",
        )
    ]
    assert [plan and describe(graph, plan) for plan in plans] == [
        "the object of each fact [Japan · Threaten · ?]",
        "the subject of each fact [? · Make a visit · Iran]",
        None,
    ]


def test_a_bad_message_ends_the_turn_and_keeps_the_topic(workspace):
    _, unknown, ambiguous, when = talk(
        workspace, PRESIDENT[0], "what about Xqzzy?", "on 03/04/2020?", "when?"
    )
    assert "There is no entity" in unknown["error"] and "YYYY-MM-DD" in ambiguous["error"]
    assert when["text"] == "From 2009 to 2017."


def test_the_terminal_shows_tool_calls_and_facts(monkeypatch, capsys):
    monkeypatch.setattr(
        "sys.stdin", io.StringIO(f"{PRESIDENT[0]}\n\ntell me about him\nexit\nwhen?\n")
    )
    assert harness("chat", "--data", "sample").error is None
    shown = capsys.readouterr().out
    assert f"planner {json.dumps({'question': PRESIDENT[0]})}" in shown
    assert "Barack Obama · spouse · Michelle Obama" in shown and "when?" not in shown


def test_systems_that_call_the_planner_are_scored_and_marked(tmp_path, server):
    # The questions of `qa` train nothing, so this is the planner that the chat has fitted.
    facts = (DATA / "sample_facts.csv").read_text(encoding="utf-8")
    (tmp_path / "facts.csv").write_text(facts, encoding="utf-8")
    (tmp_path / "questions.jsonl").write_text(
        json.dumps({"question": PRESIDENT[0], "answers": PRESIDENT[1:]})
    )
    call = json.dumps({"tool": "planner", "arguments": {"question": PRESIDENT[0]}})
    server.script("Barack Obama", call, call, "Barack Obama")
    options = (
        "--data",
        tmp_path,
        "--llm",
        server.url,
        "--set",
        "retriever=focused",
        "--out",
        tmp_path / "run",
    )
    assert harness("run", "--suite", "qa", "--systems", "llm-rag,llm-agent", *options).error is None
    first, second = (json.dumps(r["response_format"]) for r in server.requests[-3:-1])
    assert "run_plan" not in first and "run_plan" in second
    for row in rows_of(tmp_path / "run", slice="all"):
        assert "uses planner" in row["variant"] and row["metrics"]["hits@1"] == 1
        [record] = records_of(tmp_path / "run", row["system"])
        assert "Barack Obama" in record["prompt"] and "Jimmy Carter" not in record["prompt"]
