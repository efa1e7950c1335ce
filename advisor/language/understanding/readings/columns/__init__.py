"""Readings of words about a column as a whole: its name, a level of it, or a degree."""
