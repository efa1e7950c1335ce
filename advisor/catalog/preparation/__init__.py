"""Changes to a table before its schema is inferred, and the notes that report on its reading."""
