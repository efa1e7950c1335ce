"""Scoring readings, and choosing among them.

`shared_evidence` has the evidence that several proposers use, and `match_counts` adds evidence from
how many items each reading would match. `selection` chooses the best readings, and `ambiguity`
finds the close runners-up that are worth a question.
"""
