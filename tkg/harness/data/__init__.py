"""Checking, exporting and building data sets."""
