"""PATKGQA as its paper describes it, and our extension of it."""
