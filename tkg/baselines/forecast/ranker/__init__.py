"""Our forecaster: candidates from the past, described by counts and ranked by a network."""
