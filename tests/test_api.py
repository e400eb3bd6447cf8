import json
import shutil
from pathlib import Path

import evaluate
import pytest

from tests.events import event_rows, write_events
from tests.support import PRESIDENT, write_data
from tkg import api

SAVED = Path(__file__).parent / "model-format-1"


@pytest.fixture
def events(tmp_path):
    return write_events(tmp_path / "events.csv", event_rows(12))


def test_a_graph_reopens_with_its_index_and_follows_its_file(events):
    first, again = api.load_graph(events), api.load_graph(events)
    facts = [i for i in range(len(first)) if 3 in (first.subject[i], first.object[i])]
    assert again.around(3).tolist() == facts
    events.write_text(events.read_text().replace("Call", "Ring"))
    assert "Ring" in api.load_graph(events).relations


def test_run_gives_the_rows(events, tmp_path):
    rows = api.run("forecast", "recurrency", events, out=tmp_path / "run", limit=10)
    assert (rows[0]["system"], rows[0]["n"]) == ("recurrency", 10)
    with pytest.raises(api.HarnessError, match="Unknown system"):
        api.run("forecast", ["nothing"], events)


def test_a_saved_forecaster_gives_the_same_and_never_forecasts_its_own_past(events, tmp_path):
    model = api.fit("recurrency", events, before="2020-01-10")
    model.save(tmp_path / "model")
    loaded, query = api.load(tmp_path / "model"), ("Person 3", "Call", "2020-01-10")
    assert loaded.forecast(*query) == model.forecast(*query)
    with pytest.raises(api.HarnessError, match="has met the facts before 2020-01-10"):
        loaded.forecast("Person 3", "Call", "2020-01-09")
    with pytest.raises(api.HarnessError, match="not empty"):
        model.save(tmp_path / "model")


def test_a_saved_forecaster_keeps_the_order_of_day_and_month(events, tmp_path):
    api.fit("recurrency", events, {"date_order": "dmy"}).save(tmp_path / "model")
    forecast = api.load(tmp_path / "model").forecast
    assert forecast("Person 3", "Call", "03/04/2020") == forecast("Person 3", "Call", "2020-04-03")


def test_a_saved_answerer_gives_the_same_and_format_1s_patkgqa_is_patkgqa_plus(tmp_path):
    question = f"Who was {PRESIDENT} in 2010?"
    rows = [{"question": question, "answers": ["Barack Obama"], "split": "train"}]
    settings = {"recogniser.schedule.batch_size": 1, "schedule.epochs": 1}
    model = api.fit("patkgqa-plus", write_data(tmp_path / "data", rows), settings)
    model.save(tmp_path / "model")
    assert api.load(tmp_path / "model").ask(question) == model.ask(question)
    assert model.ask(question)[0]["answers"][0] == "Barack Obama"

    manifest = tmp_path / "model" / "model.json"
    old = json.loads(manifest.read_text()) | {"format": 1, "system": "patkgqa"}
    manifest.write_text(json.dumps(old).ljust(manifest.stat().st_size))
    loaded = api.load(tmp_path / "model")
    assert (loaded.name, loaded.ask(question)) == ("patkgqa-plus", model.ask(question))


def test_a_model_of_format_1_opens_with_the_same_forecast(tmp_path):
    wanted = json.loads(SAVED.with_suffix(".json").read_bytes())
    reply = api.load(SAVED).forecast("Person 3", "Call", "2020-02-01")
    assert reply["answers"][:3] == wanted["answers"][:3]
    assert reply["scores"] == pytest.approx(wanted["scores"], abs=0.02)
    damaged = shutil.copytree(SAVED, tmp_path / "model")
    next((damaged / "weights").iterdir()).write_text("")
    with pytest.raises(api.HarnessError, match="cut off"):
        api.load(damaged)


def test_evaluate_loads_our_metrics(tmp_path):
    answers = evaluate.load(api.metric("answers"), cache_dir=str(tmp_path)).compute(
        predictions=[["2009-03-01"], ["7", "007"], []], references=[["2009"], ["007"], ["a"]]
    )
    assert (answers["hits@1"], answers["mrr"]) == pytest.approx((1 / 3, 0.5))
    forecasts = evaluate.load(api.metric("forecasts"), cache_dir=str(tmp_path)).compute(
        predictions=[[0.1, 0.9, 0.5], [1, 1, 1]], references=[[2, 1], [0]]
    )
    assert forecasts["mrr"] == (1 + 1 / 2) / 2
