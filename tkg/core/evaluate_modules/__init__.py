"""Our metrics for `evaluate.load`, which copies a file and imports it by itself."""
