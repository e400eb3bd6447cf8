"""`harness cache`."""

from typing import Annotated, Literal

from typer import Argument, Option

from tkg.errors import HarnessError


def cache(
    action: Annotated[Literal["show", "prune"], Argument()] = "show",
    kinds: Annotated[
        list[str] | None, Argument(metavar="[KIND]...", help="Default: all that can be made again.")
    ] = None,
    older_than: Annotated[
        float | None, Option(min=0, metavar="DAYS", help="Unused for so long. Default: 30.")
    ] = None,
) -> None:
    """Show what the cache holds, or prune what has not been used lately."""
    from tkg.core import cache_contents
    from tkg.core.cache import cache_root
    from tkg.harness.cli.terminal import print_table
    from tkg.harness.values.table import Table

    if action == "prune":
        days = 30 if older_than is None else older_than
        count, freed = cache_contents.prune(kinds or cache_contents.REMADE, days)
        print(
            f"Removed {count:,} entries that were unused for {days:g} days: {freed / 1e6:,.1f} MB."
        )
        return
    if kinds or older_than is not None:
        raise HarnessError("Kinds and --older-than go with `harness cache prune`.")
    sizes = {
        kind: list(map(cache_contents.size_of, cache_contents.entries(kind)))
        for kind in cache_contents.KINDS
    }
    sizes["all"] = [size for own in sizes.values() for size in own]
    rows = [
        [kind, cache_contents.KINDS.get(kind, ""), f"{len(own):,}", f"{sum(own) / 1e6:,.1f}"]
        for kind, own in sizes.items()
        if own or kind == "all"
    ]
    print_table(Table(str(cache_root()), ["Kind", "Holds", "Entries", "MB"], rows, 2))
