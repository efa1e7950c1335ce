"""Discoverability: which items a network's links can reach, and by how long a path."""
