"""Options that several commands take."""

from importlib.util import find_spec
from typing import Annotated

from typer import Option

from tkg.errors import HarnessError

Data = Annotated[
    str | None, Option(metavar="NAME|PATH", help="A data set, a folder or a table of facts.")
]
Llm = Annotated[
    str | None, Option(metavar="NAME|URL|hf:MODEL", help="Default: a small in-process model.")
]
Model = Annotated[str | None, Option(metavar="NAME", help="Which of a server's models.")]
Settings = Annotated[
    list[str] | None, Option("--set", metavar="KEY=VALUE", help="Change a setting; repeatable.")
]


def require_extra(extra: str, *modules: str) -> None:
    if not all(map(find_spec, modules)):
        raise HarnessError(f"This needs the {extra} extra. In a clone: pip install '.[{extra}]'")


def items_of(option: str, text: str) -> list[str]:
    items = [item.strip() for item in text.split(",") if item.strip()]
    if not items:
        raise HarnessError(f"{option} is empty.")
    return items
