"""The runner, the run store, statistics, reports and the command line."""
