"""Times, facts, plans and their executor, and readers for a user's own files."""
