"""Thin front ends over `Conversation`: the command line and the terminal chat."""
