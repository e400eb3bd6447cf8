"""The report page, used in a browser."""

import re
import shutil

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.harness.report_runs import LLM, MARKUP, forecast_run, question_run, study_run
from tkg.harness.report.write import write_report

CHROMIUM = shutil.which("chromium")
pytestmark = pytest.mark.skipif(not CHROMIUM, reason="Chromium is not installed")

# The lowest WCAG contrast of any visible text against all that is painted behind it.
LEAST_CONTRAST = """() => {
  const pen = new OffscreenCanvas(1, 1).getContext("2d", { willReadFrequently: true });
  const light = (colours) => {
    for (pen.fillStyle of ["white", ...colours]) pen.fillRect(0, 0, 1, 1);
    const [r, g, b] = [...pen.getImageData(0, 0, 1, 1).data].map((v) => v / 255)
      .map((v) => (v <= 0.04045 ? v / 12.92 : ((v + 0.055) / 1.055) ** 2.4));
    return 0.2126 * r + 0.7152 * g + 0.0722 * b + 0.05;
  };
  const behind = (node) => (
    node ? [...behind(node.parentElement), getComputedStyle(node).backgroundColor] : []);
  const hasText = (node) => [...node.childNodes].some((c) => c.nodeType === 3 && c.data.trim());
  const nodes = [...document.body.querySelectorAll("*")];
  return Math.min(...nodes.filter((node) => hasText(node) && node.checkVisibility()).map((node) => {
    const style = getComputedStyle(node);
    const ratio = light([node.tagName === "text" ? style.fill : style.color]) / light(behind(node));
    return Math.max(ratio, 1 / ratio);
  }));
}"""


@pytest.fixture(scope="module")
def addresses(tmp_path_factory):
    runs = {"questions": question_run, "forecasts": forecast_run, "study": study_run}
    folders = {name: tmp_path_factory.mktemp(name) for name in runs}
    for name, make in runs.items():
        write_report(make(folders[name]))
    return {name: (folder / "report.html").as_uri() for name, folder in folders.items()}


@pytest.fixture(scope="module")
def context():
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=CHROMIUM)
        yield browser.new_context(permissions=["clipboard-read", "clipboard-write"])


@pytest.fixture
def visit(context, addresses):
    """Opens a report. No test may cause an error in a script, or a request."""
    page, faults = context.new_page(), []
    page.set_default_timeout(10_000)
    page.on("pageerror", lambda error: faults.append(error))
    page.on("request", lambda r: r.url.startswith(("data:", "file:")) or faults.append(r.url))

    def visit(name, view=""):
        page.goto(addresses[name] + view)
        page.wait_for_selector("#list[aria-busy=false]", state="attached")
        return page

    yield visit
    page.close()
    assert not faults


def assert_found(page, count):
    expect(page.locator("#count")).to_contain_text(re.compile(f"^{count} of"))


def row(page, number, system):
    return page.locator(f'[data-row="test-{number}/{system}"]')


def test_search_forgives_accents_and_order_and_knows_ids(visit):
    page = visit("questions")
    wanted = {"zurich": 1, "Kyiv Soviet": 2, "</script>": 3, "LODZ raul": 299, "test-29": 29}
    for words, number in (wanted | {"Q17": 17, '"gold 250"': 250}).items():
        page.fill("#search", words)
        expect(page.locator(".tags a")).to_have_text([f"test-{number}"])
    page.fill("#search", "quetzal")
    assert_found(page, 0)
    page.check("#deep")
    assert_found(page, 9)


def test_a_row_opens_all_that_its_system_stored_as_text(visit):
    page = visit("questions", "#examples?example=test-30")
    expect(row(page, 30, "weak").locator("summary")).to_contain_text("Rival 3 and 2 more")
    expect(row(page, 30, "weak").locator(".ranking li")).to_have_count(5)
    for text in ("the object of [A · r · ?]", "0.75", f"Witness 4 · saw · {MARKUP}", "NaN"):
        expect(row(page, 30, "planner")).to_contain_text(text)
    for text in (LLM, f"Please answer {MARKUP}", "Perhaps Quetzal", "tool: lookup", "name: Kyiv"):
        expect(row(page, 30, "llm-zero")).to_contain_text(text)
    visit("questions", "#examples?example=test-3")
    expect(page.locator("h3")).to_have_text(f"Who is {MARKUP}?")
    expect(row(page, 3, "planner")).to_contain_text("no_facts")
    expect(row(page, 3, "planner")).to_contain_text("The graph has nothing on that.")
    assert page.locator("img").count() == row(page, 3, "llm-zero").count() == 0


def test_conditions_combine(visit):
    page = visit("questions")
    page.click("#add-outcome")
    assert_found(page, 150)  # the planner is wrong
    page.click("#add-outcome")
    expect(page.get_by_label("System", exact=True).nth(1)).to_be_focused()
    page.get_by_label("System", exact=True).nth(1).select_option("system:weak")
    assert_found(page, 100)
    page.get_by_label("Outcome").nth(1).select_option("right")
    assert_found(page, 50)
    page.select_option("#join", "any")
    assert_found(page, 200)
    page.get_by_label("Outcome").first.select_option(label="has full explains")
    page.select_option("#join", "")
    assert_found(page, 50)
    page.get_by_role("link", name="Failed requests").click()
    assert_found(page, 1)
    expect(row(page, 0, "llm-zero")).to_contain_text("Timed out")


def test_a_slice_a_score_and_a_pair_open_their_examples(visit):
    page = visit("questions")
    decisive = page.locator("#slices tr", has_text="time=decisive").first
    pair = page.locator("#pairs tbody tr").first
    for where, name, count in [
        (decisive, "time=decisive", 60),
        (decisive, "0.333", 40),
        (pair, "weak", 150),
        (pair, "100", 100),
        (pair, "50", 50),
        (page.locator("#slices"), f"own={MARKUP}", 300),
    ]:
        where.get_by_role("link", name=name, exact=True).first.click()
        assert_found(page, count)
        expect(page.locator("#count")).to_be_in_viewport()
    page.go_back()
    expect(page.locator("#slices").get_by_role("link", name="own=").first).to_be_in_viewport()


def test_the_address_holds_the_view_through_reload_and_back(visit):
    page = visit("questions", "#examples?who=slice:time&is=is:decisive&who=system:gone&is=right")
    expect(page.locator("#count")).to_contain_text("60 of 300 questions. Filters that")
    page.locator("#search").press_sequentially("zurich")
    assert_found(page, 0)
    page.go_back()
    assert_found(page, 60)
    expect(page.locator("#search")).to_have_value("")
    page.click("#more")
    row(page, 100, "planner").locator("summary").click()
    expect(page).to_have_url(re.compile("open=test-100"))
    page.reload()
    expect(row(page, 100, "planner").get_by_text("Witness 0")).to_be_in_viewport()
    expect(page.get_by_label("Value")).to_have_value("is:decisive")
    page.get_by_role("link", name="Scores").click()
    page.reload()
    assert_found(page, 60)


def test_show_more_keeps_what_is_open_and_the_keyboards_place(visit):
    page = visit("questions")
    row(page, 0, "planner").locator("summary").press("Enter")
    page.locator("#more").press("Enter")
    expect(page.locator("article")).to_have_count(30)
    expect(page.locator("h3").nth(10)).to_be_focused()
    expect(row(page, 0, "planner").get_by_text("Witness 0")).to_be_visible()


def test_a_forecast_shows_its_filtered_rank_and_its_paths_as_chains(visit):
    page = visit("forecasts", "#examples?example=test-0")
    imr = row(page, 0, "imr")
    expect(imr.locator("summary")).to_contain_text(re.compile("✓ rank 1.*11 true answers above"))
    expect(imr).to_contain_text("The gold, Gold, is not among these 10.")
    chain = ["Person 0", "— Visit, 2020-01-01 →", "Middle", "← Host, 2020-01-01 —", "Rival 0"]
    expect(imr.locator(".chain").first.locator("> *")).to_have_text(chain)
    expect(imr.locator(".paths .figures").first).to_have_text("qmd 7.25ac 0.50pc 3.00age 1")
    expect(imr).to_contain_text("Question matching degree")
    expect(row(page, 0, "older").locator(".ranking s")).to_have_text(["Rival 0", "Rival 1"])
    visit("forecasts", "#examples?example=test-1")
    expect(row(page, 1, "imr")).to_contain_text("Filtered rank 2")
    expect(row(page, 1, "imr").locator(".ranking s")).to_have_text(["Rival 1"])
    expect(row(page, 1, "older")).to_contain_text("2 other true answers above it. This run did not")


def test_each_data_set_has_its_examples_and_seeds(visit):
    page = visit("forecasts", "#examples?order=imr")
    expect(page.locator(".tags a").first).to_have_text("test-3")
    page.select_option("#data", "south")
    expect(row(page, 3, "older")).to_have_count(0)
    expect(page.locator("#tally")).to_contain_text("imr with seed 0: 10 of 40")
    row(page, 3, "imr").locator("summary").click()
    expect(row(page, 3, "imr")).to_contain_text("4 with seed 0, 1 with seed 1")


def test_a_table_is_sorted_and_copied(visit):
    page = visit("questions")
    table = page.locator("#scores table").first
    table.get_by_role("button", name="Hits@10").click()
    expect(table.locator("tbody th")).to_have_text(["weak", "shortcut-frequent", "planner"])
    table.get_by_role("button", name="Copy").click()
    expect(table).to_contain_text("Copied")
    lines = page.evaluate("navigator.clipboard.readText()").splitlines()
    assert [line.split("\t")[:2] for line in lines[:2]] == [["System", "Hits@1"], ["weak", "0.333"]]


@pytest.mark.parametrize("name", ["questions", "forecasts", "study"])
def test_it_is_readable_on_a_phone_on_paper_and_in_the_dark(visit, name):
    page = visit(name, "#examples?open=test-0/imr&open=test-0/planner&open=test-0/llm-zero")
    for scheme in ("light", "dark"):
        page.emulate_media(color_scheme=scheme)
        assert page.evaluate(LEAST_CONTRAST) >= 4.5
    for media, width in (("screen", 390), ("screen", 800), ("print", 688)):  # A4 inside margins
        page.emulate_media(media=media)
        page.set_viewport_size({"width": width, "height": 800})
        assert page.evaluate("document.documentElement.scrollWidth") <= width
        assert all(box.bounding_box()["width"] > 300 for box in page.locator(".stored").all())
