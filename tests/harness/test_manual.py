"""The guides' commands work as they are written, but for those marked as slow."""

import re
import shlex
from pathlib import Path

import pytest

from tests.support import harness

ROOT = Path(__file__).parents[2]
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/**/*.md"))]
QUICK = re.compile(r"(?<!<!-- slow -->\n)```console\n\$ harness (.*?)\n(.*?)```", re.DOTALL)


def outline(line):
    """Figures vary with the processor and the cache, and with them the columns' widths."""
    return re.sub(r"[\d.,\s─]+|cached|model|to run|to download:.*", "", line.lower())


@pytest.mark.parametrize("guide", sorted(ROOT.glob("docs/guides/*.md")), ids=lambda path: path.stem)
def test_a_guides_commands_print_what_it_shows(guide, tmp_path, monkeypatch, capsys, request):
    commands = QUICK.findall(guide.read_text(encoding="utf-8"))
    assert commands
    if any("icews14" in command for command, _ in commands):
        monkeypatch.setenv("HARNESS_DATA", str(request.getfixturevalue("real_data")))
    (tmp_path / "examples").symlink_to(ROOT / "examples")
    monkeypatch.chdir(tmp_path)
    for command, shown in commands:
        capsys.readouterr()
        assert harness(*shlex.split(command)).error is None, command
        printed = set(map(outline, capsys.readouterr().out.splitlines()))
        assert [line for line in shown.splitlines() if outline(line) not in {"", *printed}] == []


@pytest.mark.parametrize("page", PAGES, ids=lambda path: path.stem)
def test_every_link_leads_somewhere(page):
    for file, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", page.read_text("utf-8")):
        target = page.parent / file if file else page
        assert target.exists(), file
        if anchor:
            headings = re.findall(r"(?m)^#+ (.*)", target.read_text("utf-8").lower())
            assert anchor in [re.sub(r"[^\w -]", "", h).replace(" ", "-") for h in headings]
