"""Progress bars and messages, on standard error."""

from collections.abc import Iterable

from rich import progress
from rich.console import Console
from rich.markup import escape

# Names from a user's data may look like Rich's markup.
console = Console(stderr=True, markup=False, emoji=False, highlight=False)


def say(message: str) -> None:
    console.print(message, soft_wrap=True)


def track[Item](
    items: Iterable[Item], description: str, total: int | None = None
) -> Iterable[Item]:
    return progress.track(
        items, f"{escape(description):<30}", total, console=console, refresh_per_second=2
    )
