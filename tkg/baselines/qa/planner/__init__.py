"""The planner: it reads a question as a plan, and lets the executor answer it."""
