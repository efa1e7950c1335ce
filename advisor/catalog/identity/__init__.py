"""What identifies an item: its id, its name, and its fingerprint across a catalog's versions."""
