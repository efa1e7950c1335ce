"""Text to user moves. A line passes tokens, readings, scope and acts, in that order."""
