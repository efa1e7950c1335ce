"""Readings that refer to items: by name, by position in a list, or by a property."""
