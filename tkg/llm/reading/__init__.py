"""Reads an LLM's reply as a careful reader would. It sees the graph's names, never the gold."""
