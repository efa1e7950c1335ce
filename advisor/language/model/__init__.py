"""A language model that reads lines into moves, or drafts a catalog's schema."""
