"""A result as a summary, and then as words, tables and charts."""
