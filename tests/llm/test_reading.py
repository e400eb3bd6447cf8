import json

import pytest

from tests.support import graph_of, harness, labels, rows_of, write_data
from tkg.llm.reading.answers import read_answers

GRAPH = graph_of("""
Citizen (North Korea)|r|North Korea|2000|2000
Vuk Jeremić|r|Real Madrid|2000|2000
York|r|Help|2000|2000
1966 World Cup|r|Arsenal F.C.|2000|2000
""")
WHO, WHEN = "Who met Real Madrid in 1999?", "When did York last win before 1999?"


@pytest.mark.parametrize(
    ("question", "reply", "expected"),
    [
        (WHO, "North Korea.", ["North Korea"]),
        (WHO, "It was Citizen (North Korea)", ["Citizen (North Korea)"]),
        (WHO, "Police (North Korea)", []),
        (WHO, "New York, York Minster or the Duke of York", []),
        (WHO, "Vuk", []),
        (WHO, "I cannot help with that.", []),
        (WHO, "In 1999, Real Madrid met vuk jeremic.", ["Vuk Jeremić"]),
        (WHO, "1. **York**\n2. Arsenal F.C.\n3. York", ["York", "Arsenal F.C."]),
        (WHO, "The answer is Arsenal F.C. They met twice.", ["Arsenal F.C."]),
        (WHO, "Real Madrid", ["Real Madrid"]),
        (WHEN, "Before 1999, York won the 1966 World Cup on 30 July 1966.", ["1966-07-30"]),
        (WHEN, "1999", ["1999"]),
        (WHEN, "", []),
    ],
)
def test_replies_resolve_to_whole_names_and_dates(question, reply, expected):
    assert labels(GRAPH, read_answers(GRAPH, question, reply)) == expected


@pytest.mark.parametrize(
    ("question", "reply", "first"),
    [
        (WHO, "<think>York, or North Korea?</think>\nVuk Jeremić", "Vuk Jeremić"),
        (WHO, "<think>Perhaps York", None),
        (WHO, "Not York, but Vuk Jeremić.", "Vuk Jeremić"),
        (WHO, "York? No. It was Vuk Jeremić.", "Vuk Jeremić"),
        (WHO, "York. Wait, I mean Vuk Jeremić.", "Vuk Jeremić"),
        (WHO, "York played in 1998.\nFinal answer: Vuk Jeremić", "Vuk Jeremić"),
        (WHO, 'Sure:\n{"note": "not York", "answer": ["Vuk Jeremić"]}', "Vuk Jeremić"),
        (WHO, "York won in 1998; Vuk Jeremić met them in 1999.", "Vuk Jeremić"),
        (WHO, "York. Vuk Jeremić met Real Madrid too.", "York"),
        (WHO, "Probably York, but it could also be Vuk Jeremić.", "York"),
        (WHO, "- York ❌\n- Vuk Jeremić ✅", "Vuk Jeremić"),
        (WHO, "York\n\nQuestion: Who next?\nAnswer: Vuk Jeremić", "York"),
        (WHO, "I cannot tell whether it was York.", None),
        (WHO, "York has no dates, so it is impossible to say.", None),
        (WHEN, "Le 6 avril 1997.", "1997-04-06"),
        (WHEN, "1. April 1997", "1997-04-01"),
        (WHEN, "On the 1st of April 1997.", "1997-04-01"),
        (WHEN, "В феврале 1997 года.", "1997-02"),  # noqa: RUF001
        (WHEN, "06/1997", "1997-06"),
        ("When did York stop?", "From 1990 to 1997.", "1997"),
        ("How long did York last?", r"$\boxed{24 \text{ years}}$", "24 years"),
        ("How long did York last?", "Durante 9 años.", "9 years"),
        ("How many cups did York win?", "In 1997 it had won twenty-two.", "22"),
        ("Did York win?", "It didn't. Arsenal F.C. won.", "no"),
        ("Did York win?", "They did, in 1997.", "yes"),
        ("Did York win?", "Oui.", "yes"),
        ("Did York win?", "No facts say so.", None),
    ],
)
def test_the_first_answer_is_the_one_that_the_reply_puts_forward(question, reply, first):
    assert next(iter(labels(GRAPH, read_answers(GRAPH, question, reply))), None) == first


def test_a_reply_cut_off_while_thinking_fails_and_is_asked_again(server, tmp_path, empty_cache):
    questions = [{"question": "Who is it?", "answers": ["Al Gore"]}]
    data = write_data(tmp_path / "data", [*questions, questions[0] | {"split": "train"}])
    run = ["run", "--suite", "qa", "--systems", "llm-zero", "--data", data, "--llm", server.url]
    run += ["--out", tmp_path / "run"]
    choice = {"message": {"content": "<think>Al Gore, or"}, "finish_reason": "length"}
    server.script((200, {"choices": [choice]}), "Al Gore")

    assert harness(*run).error
    [stored] = (tmp_path / "run" / "predictions").glob("llm-zero*")
    assert "max_new_tokens" in json.loads(stored.read_text())["error"]
    [row] = rows_of(tmp_path / "run", system="llm-zero", slice="all")
    assert (row["cut_off"], row["metrics"]["hits@1"], row["status"]) == (1, 0, "incomplete")

    assert not harness(*run).error
    assert rows_of(tmp_path / "run", system="llm-zero", slice="all")[0]["metrics"]["hits@1"] == 1
