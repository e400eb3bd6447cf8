"""Scores the chat without an LLM on scripted conversations, against a plain scan of the facts."""

import argparse
import statistics
import time
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from tkg.agents.dialogue import Dialogue
from tkg.agents.events import turn
from tkg.graph.graph import Fact
from tkg.graph.times import FAR, Open, Time
from tkg.harness.cli.conversation import summary
from tkg.harness.workspace import GraphWorkspace

TARGET = 0.9


def scripts(path: Path) -> Iterator[tuple[str, list[list[str]]]]:
    data = ""
    for block in path.read_text(encoding="utf-8").split("\n\n"):
        lines = [line for line in block.splitlines() if not line.startswith("#")]
        if lines and lines[0].startswith("["):
            data = lines.pop(0).strip("[]")
        if lines:
            yield data, [line.split(" => ") for line in lines]


def days(fact: Fact) -> tuple[int, int]:
    """Those that it surely covers."""
    known = [bound for bound in fact[3:] if isinstance(bound, Time)]
    if not known:
        return FAR, -FAR
    return known[0].first, FAR if fact.end is Open.ONGOING else known[-1].last


def matching(facts: list[Fact], spec: str, last: list[Fact]) -> tuple[list[Fact], int]:
    """The facts that a line describes, and the field that holds the answer."""
    *names, when, pick = [*map(str.strip, spec.split("|")), "", ""][:5]
    field = names.index("?") if "?" in names else 3
    found = [f for f in facts if all(n in ("?", v) for n, v in zip(names, f, strict=False))]
    if when in ("<that", ">that"):
        sign, that = (1 if when[0] == ">" else -1), last[0]
        found = [f for f in found if f[field] != that[field]]
        gaps = [(sign * (days(f)[0] - days(that)[0]), f) for f in found]
        nearest = min((gap for gap, _ in gaps if gap > 0), default=0)
        return [fact for gap, fact in gaps if gap == nearest > 0], field
    if when:
        at = Time.from_iso(when.lstrip("<>"))
        first, last_day = {"<": (-FAR, at.first - 1), ">": (at.last + 1, FAR)}.get(
            when[0], (at.first, at.last)
        )
        found = [f for f in found if days(f)[0] <= last_day and days(f)[1] >= first]
    if pick and found:
        keys = [days(f)[0] if pick == "first" else -days(f)[1] for f in found]
        found = [fact for key, fact in zip(keys, found, strict=True) if key == min(keys)]
    return found, field


def is_the_forecast(spec: str, reply: dict[str, Any]) -> bool:
    subject, relation, object_, at = map(str.strip, spec.removeprefix("forecast").split("|"))
    inverse = subject == "?"
    wanted = {"subject": object_ if inverse else subject, "relation": relation, "at": at}
    asked = [tool["arguments"] for tool in reply["tools"] if tool["tool"] == "ranker"]
    return bool(reply["answers"]) and asked == [wanted | {"inverse": inverse}]


def play(workspace: GraphWorkspace, facts: list[Fact], script: list[list[str]]) -> Iterator[Any]:
    """Whether each turn is right, and its seconds."""
    dialogue, last, previous = Dialogue(workspace), [], []
    for message, spec in script:
        began = time.perf_counter()
        reply = summary(message, turn(dialogue, message))
        seconds, given, wanted = time.perf_counter() - began, reply["answers"][:1], set()
        if spec.startswith("forecast"):
            right = is_the_forecast(spec, reply)
        elif spec == "same":
            right = bool(given and reply["evidence"]) and given == previous
        else:
            if spec in ("start", "end"):
                field = Fact._fields.index(spec)
            else:
                last, field = ([], 0) if spec == "nothing" else matching(facts, spec, last)
                # Of several right answers, "him" means the one that was given.
                last = [fact for fact in last if [str(fact[field])] == given] or last
            wanted = {str(fact[field]) for fact in last if not isinstance(fact[field], Open)}
            right = given[0] in wanted if given else not wanted
        if not right:
            print(f"  {message}\n    wanted {sorted(wanted)[:3] or spec}")
            print(f"    got {reply.get('error') or reply['text'][:150]}")
        previous = given
        yield right, seconds


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("script", nargs="?", type=Path, default=Path(__file__).with_suffix(".txt"))
    every = list(scripts(parser.parse_args().script))
    scores = []
    for data in dict.fromkeys(data for data, _ in every):
        workspace = GraphWorkspace(data)
        workspace.answerer("planner")
        facts = list(map(workspace.graph.fact, range(len(workspace.graph))))
        own = [script for name, script in every if name == data]
        right, seconds = zip(*(t for s in own for t in play(workspace, facts, s)), strict=True)
        print(
            f"{data}: {sum(right)} of {len(right)} turns in {len(own)} conversations; "
            f"median {1000 * statistics.median(seconds):.0f} ms"
        )
        scores += right
    print(f"Right: {statistics.mean(scores):.3f} (target {TARGET})")


if __name__ == "__main__":
    main()
