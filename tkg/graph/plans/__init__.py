"""The plan language, its executor, and plans in words."""
