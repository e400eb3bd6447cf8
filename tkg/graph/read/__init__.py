"""Reads users' files: facts and questions, in any table format."""
