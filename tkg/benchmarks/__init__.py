"""Graphs and question sets: finding, downloading, building and caching them."""
