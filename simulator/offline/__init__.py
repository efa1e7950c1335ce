"""Off-line evaluation."""
