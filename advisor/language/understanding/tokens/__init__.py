"""Stage 1: a line as tokens, with typos mended."""
