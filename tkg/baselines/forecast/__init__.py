"""Systems that forecast events."""
