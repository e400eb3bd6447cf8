"""Parts of the planner that need no training. `harness/test_ask.py` tests the trained whole."""

import numpy as np
import pytest

from tests.support import PRESIDENT, PRESIDENTS, graph_of
from tkg.baselines.qa.cues import order_cue
from tkg.baselines.qa.planner.casting import Caster
from tkg.baselines.qa.planner.clauses import Clauses
from tkg.baselines.qa.planner.links import LinkIndex
from tkg.baselines.qa.planner.parser import Parse
from tkg.baselines.qa.planner.phrases import Phrases
from tkg.baselines.qa.planner.pinning import pinned
from tkg.baselines.qa.planner.ranker import Group, Ranker
from tkg.baselines.qa.planner.reading import ANSWERS, PICKS, TIMINGS, Role, Span
from tkg.baselines.qa.planner.relation_judge import RelationJudge
from tkg.baselines.qa.planner.search import FEATURES
from tkg.baselines.qa.planner.spotting import widened
from tkg.baselines.qa.planner.supervision import Explainer
from tkg.core.nn.encoder import embed, tokenise
from tkg.graph.answer_types import asks_time
from tkg.graph.plans.executor import execute
from tkg.retrievers.entity_search import EntitySearch
from tkg.retrievers.settings import MINI_LM

GRAPH = graph_of(PRESIDENTS)


@pytest.fixture(scope="module")
def explain():
    caster = Caster(GRAPH, LinkIndex(GRAPH), EntitySearch(GRAPH, MINI_LM))

    def explain(text, answer):
        spans = [Span(*match[:2]) for match in caster.search.spot(text)]
        caster.search.prepare(text[begin:stop] for begin, stop in spans)
        gold = [GRAPH.entity_ids[answer]]
        return Explainer(caster, text, gold, np.zeros(caster.links.count)).explain(spans)

    return explain


def test_plans_are_found_from_the_answer_alone(explain):
    readings = explain(f"Who was {PRESIDENT} before Donald Trump?", "Barack Obama")
    found = {(TIMINGS[r.timing].relation, PICKS[r.pick]) for r in readings}
    assert ("before", "last") in found
    assert ("before", "all") not in found
    for reading in readings:
        assert execute(GRAPH, reading.plan()).answers == [GRAPH.entity_ids["Barack Obama"]]


def test_a_described_entity_becomes_a_hop(explain):
    text = f"Who was the 2009 winner of the Nobel Peace Prize married to while {PRESIDENT}?"
    [reading, *_] = explain(text, "Michelle Obama")
    assert GRAPH.labels[reading.cast.pivot.entity] == "Barack Obama"
    assert len(set(reading.plan().walk())) == 3


def test_no_plan_explains_an_unrelated_answer(explain):
    assert explain(f"Who was {PRESIDENT} in 2010?", "Al Gore") == []


def test_a_name_grows_over_suspect_words_but_not_into_the_next():
    text = "When did the leader of Ghana visit China in May 2009?"
    spans = [Span(text.index(name), text.index(name) + 5) for name in ("Ghana", "China")]
    assert [text[b:s] for b, s in widened(text, spans, {"leader"})] == ["leader of Ghana", "China"]


def test_the_rankers_probabilities_are_calibrated_and_leave_room_for_no_answer():
    rng = np.random.default_rng(0)

    def row(prior):
        return [prior] + [0.0] * (len(FEATURES) - 1)

    priors = rng.uniform(-8, 0, 4_000)
    ranker = Ranker.fit([Group([row(p)], [rng.random() < 1 + p / 8]) for p in priors], 0)
    chances = ranker.probabilities([[row(-1)], [], [row(-6)]], [None, None])
    assert chances == [[pytest.approx(0.875, abs=0.08)], [], [pytest.approx(0.25, abs=0.08)]]
    [[near], [far]] = ranker.probabilities([[row(0)], [row(0)]], [0.0, 4.0])
    assert near > 0.8 > 0.2 > far  # with a new wording, sure names do not outweigh the relation


@pytest.mark.parametrize(
    ("question", "expected"),
    [
        ("In which month did X visit Y?", True),
        ("X married for the first time when?", True),
        ("When X first married", True),
        ("When X joined Y, who coached it?", False),
        ("What award did X get for the first time?", False),
        ("Which team did X play for in the year that Y won?", None),
    ],
)
def test_whether_a_question_asks_for_a_time(question, expected):
    assert asks_time(question) is expected


@pytest.mark.parametrize(
    ("question", "timing", "pick", "answer"),
    [
        ("Which club did X next play for after joining Y?", ("after", "start"), "first", "entity"),
        ("Before X left Y, when did they last quit a job?", ("before", "end"), "last", "end"),
        ("When did the coach of X during Y resign?", ("during", "whole"), "all", "end"),
    ],
)
def test_plain_words_speak_for_the_right_choices(question, timing, pick, answer):
    unlikely = {name: np.argmin(v[name == "timing" :]) for name, v in _unlikely(question).items()}
    assert TIMINGS[unlikely["timing"] + 1][:2] == timing
    assert (PICKS[unlikely["pick"]], ANSWERS[unlikely["answer"]]) == (pick, answer)


@pytest.mark.parametrize(
    ("question", "order"),
    [
        ("Who replaced X as mayor?", "after"),
        ("Who did X replace as mayor?", "before"),
        ("X took over from whom?", "before"),
        ("Which team did X take over in 2009?", None),
    ],
)
def test_which_way_a_succession_looks(question, order):
    assert order_cue(question) == order


def _unlikely(question):
    return Clauses.of(question, []).unlikely()


def _parse(text, tagged=""):
    [tokens] = tokenise(MINI_LM, [text])
    roles, at = np.log(np.full((len(tokens.ids), len(Role)), 0.01)), text.find(tagged)
    for row, (begin, stop) in zip(roles, tokens.spans, strict=True):
        row[Role.PIVOT if at <= begin < stop <= at + len(tagged) else Role.NONE] = 0
    exact = [Span(*match[:2]) for match in GRAPH.names.longest_matches(text)]
    return Parse(tokens.spans, roles, {}), exact


@pytest.mark.parametrize(
    ("text", "phrase", "name"),
    [
        (
            "What did Texan oilman George Bush do from 2001 to 2009?",
            "George Bush",
            "George W. Bush",
        ),
        ("Starting in 1993 and ending in 2001, what was Clinton?", "Clinton", "Bill Clinton"),
        ("What did Texan oilman George Bush do from 2002 to 2009?", None, None),
        ("What did Michelle Obama do from 2009 to 2017?", None, None),
        ("What did a man do from 2001 to 2009?", None, None),
    ],
)
def test_a_quoted_range_finds_its_name_among_descriptions(text, phrase, name):
    blank, exact = _parse(text)
    parse = pinned(EntitySearch(GRAPH, MINI_LM), text, blank, exact)
    assert [text[b:s] for b, s in Phrases(text, parse, exact).tagged] == [phrase] * bool(phrase)
    assert [GRAPH.labels[cast.pivot.entity] for cast in parse.pinned] == [name] * bool(name)


@pytest.mark.parametrize(
    ("text", "tagged", "name"),
    [
        ("When did Al Gore first win?", "Al Gore first", "Al Gore"),
        ("When did the last US president win?", "last US president", "US president"),
        ("Who was first lady in 2010?", "first lady", "first lady"),
        ("What did Edwin Land win?", "Edwin", "Edwin Land"),
        ("Whom did Edwin meet?", "Edwin", "Edwin"),
        ("Who led Ghana May 2009?", "Ghana", "Ghana"),
    ],
)
def test_a_name_loses_a_pick_and_keeps_its_surname(text, tagged, name):
    assert [text[b:s] for b, s in Phrases(text, *_parse(text, tagged)).tagged] == [name]


def test_a_time_clause_does_not_ask_for_a_time_once_its_name_is_gone():
    text = "When Al Gore was a senator, who was president?"
    assert asks_time(Phrases(text, *_parse(text, "Al Gore")).outline) is False


def test_a_bare_title_is_not_tried_for_an_office_that_the_graph_lacks():
    text = "Who was President of Ireland?"
    parse, _ = _parse(text, "President of Ireland")
    tried = Phrases(text, parse, [Span(8, 17)]).gains
    assert [text[begin:stop] for begin, stop in tried] == ["President of Ireland"]


def test_an_exact_name_is_whole_though_the_tagger_dropped_its_last_word():
    text = f"Who was {PRESIDENT} in 2010?"
    phrases = Phrases(text, *_parse(text, "President of the United"))
    assert [text[begin:stop] for begin, stop in phrases.tagged] == [PRESIDENT]


@pytest.mark.parametrize(("topics", "has_judge"), [('["won"]', True), ("null", False)])
def test_a_model_saved_with_bare_topics_still_judges_relations(tmp_path, topics, has_judge):
    (tmp_path / "known-topics.json").write_text(topics)
    relations = embed(MINI_LM, GRAPH.relations)
    judge = RelationJudge(GRAPH, embed(MINI_LM, GRAPH.labels), relations)
    judge.load(tmp_path)
    assert bool(judge.wordings) == has_judge
    if has_judge:
        undecided = np.zeros((1, 2 * len(relations)), np.float32)
        best = judge.link_scores(embed(MINI_LM, ["wife"]), undecided).argmax()
        assert GRAPH.relations[best >> 1] == "spouse"
