"""`python -m tkg` is the `harness` command."""

from tkg.harness.cli import main

main()
