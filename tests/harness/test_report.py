"""The report's files, read without a browser."""

import html
import re
from dataclasses import replace
from xml.etree import ElementTree

import pytest

from tests.harness.report_runs import (
    LLM,
    MARKUP,
    forecast_run,
    job,
    question_run,
    stored,
    study_run,
)
from tests.support import PRESIDENTS, harness, write_data
from tkg.errors import HarnessError
from tkg.harness.report.comparison import compared
from tkg.harness.report.figures import write_figures
from tkg.harness.report.line_charts import time_chart
from tkg.harness.report.parts import parts_of
from tkg.harness.report.write import write_report


def page_of(run):
    write_report(run)
    return (run.path / "report.html").read_text(encoding="utf-8")


def rows_in(page, section):
    """Each table row's cells, without scripts."""
    part = page.partition(f'<section id="{section}">')[2].partition("</section>")[0]
    rows = (re.findall(r"<t[hd][ >].*?</t[hd]>", row) for row in re.findall(r"<tr>.*</tr>", part))
    return [
        [html.unescape(re.sub(r"<.*?>", "", cell.replace("<small>", ": "))) for cell in row]
        for row in rows
    ]


def words_in(svg):
    return " ".join(node.text for node in ElementTree.parse(svg).iterfind(".//{*}text"))


def test_the_page_is_self_contained_and_markup_stays_text(capsys, tmp_path, server, empty_cache):
    server.models, server.answer = [MARKUP], lambda prompt: MARKUP
    question = {"question": f"Who is {MARKUP}?", "answers": [MARKUP]}
    data = write_data(tmp_path / "data", [question], PRESIDENTS.replace("Al Gore", MARKUP))
    options = "--data", data, "--systems", "llm-zero", "--llm", server.url
    harness("run", "--suite", "qa", *options, "--out", tmp_path / "run")
    page = (tmp_path / "run" / "report.html").read_text(encoding="utf-8")
    assert "<img" not in page
    assert not re.search(r'(src|href)="(?!data:|#)', page)
    assert "<svg" in page
    assert MARKUP in capsys.readouterr().out


def test_the_finding_comes_first_and_tables_are_sorted_and_explained(tmp_path):
    page = page_of(question_run(tmp_path))
    assert page.index("planner leads with Hits@1 0.500") < page.index("Exact match")
    assert page.index("This run is unfinished") < page.index("<table")
    scores = rows_in(page, "scores")
    assert [row[:2] for row in scores[1:4]] == [
        ["planner", "0.500"],
        ["weak", "0.333"],
        ["shortcut-frequent", "0.000"],
    ]
    assert LLM in [row[0] for row in scores]
    assert [row[:2] + row[-2:] for row in rows_in(page, "pairs")[1:]] == [
        ["planner", "weak", "100", "50"],
        ["planner", "shortcut-frequent", "150", "0"],
        ["weak", "shortcut-frequent", "100", "0"],
    ]
    decisive = "time=decisive: Ignoring time would admit a wrong answer"
    assert [decisive, "60", "0.500", "0.333", "0.000"] in rows_in(page, "slices")
    assert any(row[0].startswith("SC_KG: The mean number") for row in rows_in(page, "about"))
    assert {"p (Holm)", "95% interval", "shortcut"} <= set(re.findall("<dt>(.*?)</dt>", page))


def test_every_data_set_is_on_the_page_and_in_the_plots(tmp_path):
    page = page_of(forecast_run(tmp_path))
    assert "On north, imr leads" in page and "On south, imr has MRR 0.760" in page
    plots = sorted(path.name for path in tmp_path.glob("plots/*"))
    assert plots == ["path-confidence-north.svg", "path-confidence-south.svg"]
    assert "Person 0 · Call · Rival 0" in words_in(tmp_path / "plots" / plots[0])


def test_a_study_keeps_protocols_and_published_figures_apart(tmp_path):
    page = page_of(study_run(tmp_path))
    assert rows_in(page, "study")[1:] == [
        ["imr", "1.000", "0.500 (raw filter)"],
        ["imr, published for the whole test set", "0.250", ""],
    ]
    assert "made-up, raw filter, test: 40 queries" in page and "other failed: No GPU" in page
    assert "Longest path" in words_in(tmp_path / "plots" / "study.svg")


def test_a_run_without_predictions_has_a_page_and_no_figures(tmp_path):
    for planned in ([], [job("imr")]):
        run = stored(tmp_path, "forecast", [], planned=planned)
        run.info.config["systems"] = {each.title: {} for each in planned}
        page = page_of(run)
        assert "no system has a complete score" in page
        assert ("imr (unfinished)" in page) == bool(planned)
        assert write_figures(compared([run]), tmp_path / "figures") == []


def test_mrr_over_time_is_the_mean_of_each_timestamp_and_seed(tmp_path):
    found = [
        [dot.y for dot in time_chart(part, part.standings[0]).lines[0].dots]
        for part in parts_of(compared([forecast_run(tmp_path)]))
    ]
    assert found[0] == pytest.approx([1, 1 / 2, 1 / 3, 1 / 4])
    assert found[1] == pytest.approx([1, 3 / 4, 2 / 3, 5 / 8])


def test_figures_stand_alone_with_titled_axes_and_never_share_a_name(tmp_path):
    [north, _] = compared([forecast_run(tmp_path)])
    namesake = replace(north, systems=north.systems[1:])
    written = write_figures([north, namesake], tmp_path / "figures")
    axes = {
        "scores-north-1": ("MRR, with its 95% interval", "System", "older", "0.521"),
        "over-time-north-1": ("MRR", "Time of the queries", "imr", "2020-01-02"),
        "slices-fact-north-1": ("fact=seen (n = 40)", "System"),
        "path-confidence-north": ("pc (lower is surer)", "Time from the fact"),
    }
    stems = {*axes, "scores-north-2", "over-time-north-2", "slices-fact-north-2"}
    assert {path.name for path in written} == {f"{s}.{x}" for s in stems for x in ("svg", "pdf")}
    for stem, labels in axes.items():
        assert all(label in words_in(tmp_path / "figures" / f"{stem}.svg") for label in labels)
        assert (tmp_path / "figures" / f"{stem}.pdf").read_bytes().startswith(b"%PDF")
    with pytest.raises(HarnessError, match="Cannot write"):
        write_figures([namesake], written[0])
