"""What every system shares: protocols, the registry, metrics, training and the cache."""
