"""Stage 2: every reading of every span is proposed with its evidence, and the best are chosen."""
