"""A duel of lists: one policy asks the questions, and two rankers fill each list of items."""
