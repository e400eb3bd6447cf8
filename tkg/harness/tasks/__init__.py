"""Questions and forecasts, behind one protocol."""
