"""Results, tables, plots and pages, from stored predictions alone."""
