"""Prints the replies of `harness ask` and `harness forecast` for a person."""

from typing import Any

from rich.text import Text

from tkg.harness.cli.terminal import output, plain, print_table
from tkg.harness.values.table import Table

_EXPLAINED = 3  # answers whose paths are shown
_PATHS = 5  # per answer


def print_line(heading: str, text: str, style: str = "") -> None:
    output().print(Text(f"{heading:<12}", "dim") + plain(text), style=style, soft_wrap=True)


def print_timeline(facts: list[dict[str, str]]) -> None:
    spans = [" to ".join(dict.fromkeys([fact["start"], fact["end"]])) for fact in facts]
    for i, (span, fact) in enumerate(zip(spans, facts, strict=True)):
        print_line("" if i else "Timeline", f"{span:<{max(map(len, spans))}}  {_names(fact)}")


def print_reply(reply: dict[str, Any]) -> None:
    print_line("Question", reply["question"])
    if reply["answers"]:
        print_line("Answer", "; ".join(reply["answers"]), "bold")
    else:
        why = reply.get("error") or reply.get("message") or "The system gave none."
        print_line("No answer", f"{reply['reason']}: {why}" if "reason" in reply else why, "bold")
    if reply.get("plan"):
        print_line("Plan", reply["plan"])
        print_line("Confidence", f"{reply['confidence']:.2f}")
    if reply.get("reply"):
        print_line("Reply", reply["reply"])
    print_timeline(reply["evidence"])
    output().print()


def print_forecast(reply: dict[str, Any]) -> None:
    print_line("Query", reply["question"])
    print_line("Known until", reply["known_until"])
    if not reply["answers"]:
        print_line("No answer", reply.get("error") or "The past suggests none.", "bold")
    output().print()
    ranked = zip(reply["answers"], reply["scores"], strict=True)
    rows = [[str(n), answer, f"{score:.3f}"] for n, (answer, score) in enumerate(ranked, start=1)]
    print_table(Table(f"Forecast by {reply['system']}", ["", "Answer", "Score"], rows, 2))
    for answer in reply["answers"][:_EXPLAINED]:
        paths = [path for path in reply["paths"] if path["answer"] == answer][:_PATHS]
        names = list(dict.fromkeys(name for path in paths for name in path["figures"]))
        rows = [
            ["\nthen ".join(f"{fact['start']}  {_names(fact)}" for fact in path["facts"])]
            + [f"{path['figures'][name]:.2f}" if name in path["figures"] else "" for name in names]
            for path in paths
        ]
        print_table(Table(f"Why {answer}", ["Past facts", *names], rows))


def _names(fact: dict[str, str]) -> str:
    return " · ".join(dict.fromkeys([fact["subject"], fact["relation"], fact["object"]]))
