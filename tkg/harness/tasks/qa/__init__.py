"""Scoring and asking answerers."""
