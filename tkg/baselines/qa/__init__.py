"""Systems that answer questions."""
