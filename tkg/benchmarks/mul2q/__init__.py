"""Builds Mul²Questions (Liu et al. 2024, section 3.2) from any graph."""
