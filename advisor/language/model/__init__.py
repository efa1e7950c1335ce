"""A language model that interprets utterances, or drafts a catalog's schema."""
