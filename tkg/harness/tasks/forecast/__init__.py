"""Running, asking and auditing forecasters."""
