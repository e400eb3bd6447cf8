"""Builds a temporal graph from Wikidata, as in section 3.1 of Liu et al. 2024."""
