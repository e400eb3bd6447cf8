import shutil
import threading

import httpx
import pytest
from playwright.sync_api import expect, sync_playwright

from tkg.agents import web
from tkg.agents.events import called, concluded, said
from tkg.agents.lookups import Finding

MARKUP = "<img src=x onerror=\"document.title='ran'\"><b>Bold</b>"
FACT = {"subject": MARKUP, "relation": "r", "object": "B", "start": "2001", "end": "ongoing"}
CHROMIUM = shutil.which("chromium")


class Counting:
    """Says how many messages it has had, and waits halfway until it is let go."""

    go_on = threading.Event()

    def __init__(self):
        self.messages = 0

    def respond(self, message):
        self.messages += 1
        yield called("planner", {"question": message}, Finding({"answers": [MARKUP]}))
        yield said(f"Message {self.messages}")
        self.go_on.wait(20)
        yield said(f": {MARKUP}")
        yield concluded([MARKUP], [FACT, FACT | {"start": "1990-05", "end": "1995"}])


@pytest.fixture
def url():
    with web.listen(0) as listener:
        server = web.server_for(web.ChatSite(MARKUP, Counting))
        thread = threading.Thread(target=server.run, args=[[listener]])
        thread.start()
        yield "http://{}:{}".format(*listener.getsockname())
        server.should_exit = True
        thread.join()


@pytest.mark.skipif(not CHROMIUM, reason="Chromium is not installed")
def test_the_page_streams_shows_markup_as_text_and_keeps_visitors_apart(url):
    def say(page):
        page.get_by_label("Message").fill(MARKUP)
        page.get_by_role("button", name="Send").click()
        return page.locator(".text").last

    Counting.go_on.clear()
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=CHROMIUM)
        one, other = (context.new_page() for context in [browser.new_context()] * 2)
        requested = []
        one.on("request", lambda request: requested.append(request.url))
        for page in (one, other):
            page.goto(url)
        expect(say(one)).to_have_text("Message 1")
        Counting.go_on.set()
        expect(say(one)).to_have_text(f"Message 2: {MARKUP}")
        expect(say(other)).to_have_text(f"Message 1: {MARKUP}")
        expect(other.locator(".tool summary")).to_have_text(f"planner: {MARKUP}")
        expect(other.locator(".fact").first).to_have_text(f"{MARKUP} · r · B 1990-05 to 1995")
        ended, ongoing = (bar.bounding_box() for bar in other.locator(".timeline rect").all())
        assert 0 < ended["x"] + ended["width"] < ongoing["x"]
        assert one.locator("img, b").count() == 0 and one.title() != "ran"
        assert all(address.startswith(url) for address in requested)


def test_the_server_is_for_its_own_page_alone(url):
    Counting.go_on.set()
    assert url.startswith("http://127.0.0.1:")
    turn = f"{url}/turn"
    assert (
        httpx.post(turn, json={"message": "Hi"}, headers={"Host": "other.example"}).status_code
        == 400
    )
    assert httpx.post(turn, content='{"message": "Hi"}').status_code == 415
    assert httpx.post(turn, json=["Hi"]).status_code == 400
    assert httpx.post(turn, json={"message": "a" * 100_000}).status_code == 413
    assert "longer than 1000" in httpx.post(turn, json={"message": "a" * 2_000}).text
    chosen = httpx.post(turn, json={"message": "Hi", "conversation": "mine"})
    assert chosen.headers["Conversation"] != "mine"
