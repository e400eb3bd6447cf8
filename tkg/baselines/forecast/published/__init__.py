"""The ten baselines of IMR's table. Each file holds one model."""
