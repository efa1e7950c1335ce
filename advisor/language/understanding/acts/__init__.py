"""Stage 4: terms become moves, and whatever is left is searched for or named as unused."""
