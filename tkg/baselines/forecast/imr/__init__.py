"""IMR, the interpretable multi-hop reasoning model."""
