"""Benchmarks for forecasting: events, split by time."""
