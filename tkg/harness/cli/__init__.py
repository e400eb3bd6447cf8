"""The `harness` command. Each command imports what it needs, so that `--help` is instant."""

from tkg.harness.cli.app import main

__all__ = ["main"]
