"""Navigability: how often simulated visitors find what they seek by following links."""
