import os
import re
import shutil
import subprocess

import pytest

from tests.support import PRESIDENTS, harness, write_data

MARKUP = "</script><img src=x onerror=document.write(1)>[bold]"


@pytest.fixture
def report(tmp_path, server, empty_cache):
    server.models, server.answer = [MARKUP], lambda prompt: MARKUP
    question = {"question": f"Who is {MARKUP}?", "answers": [MARKUP]}
    data = write_data(tmp_path / "data", [question], PRESIDENTS.replace("Al Gore", MARKUP))
    options = "--data", data, "--systems", "llm-zero", "--llm", server.url
    harness("run", "--suite", "qa", *options, "--out", tmp_path / "run")
    return tmp_path / "run" / "report.html"


def test_the_page_is_self_contained_and_markup_stays_text(capsys, report):
    page = report.read_text(encoding="utf-8")
    assert "<img" not in page
    assert not re.search(r'(src|href)="(?!data:)', page)
    assert "<svg" in page
    assert MARKUP in capsys.readouterr().out


@pytest.mark.skipif(not shutil.which("chromium"), reason="chromium is not installed")
def test_the_browser_of_examples_renders(report, tmp_path):
    flags = "headless disable-gpu disable-quic no-first-run disable-background-networking"
    flags += " disable-component-update disable-sync dump-dom"
    flags += " no-sandbox" if hasattr(os, "geteuid") and os.geteuid() == 0 else ""
    command = ["chromium", *(f"--{flag}" for flag in flags.split())]
    command += [f"--user-data-dir={tmp_path / 'profile'}", report.as_uri()]
    page = subprocess.run(command, capture_output=True, text=True, timeout=120).stdout
    assert '<h3 class="">Who is &lt;/script&gt;&lt;img src=x' in page
    assert "✓ llm-zero" in page
    assert "<img" not in page
