"""Text to user moves (words, mentions, terms, scope, moves), and system moves to text."""

from advisor.language.interpreter import DefaultInterpreter, Interpreter, interpret
from advisor.language.speaker import Said, Speaker

__all__ = ["DefaultInterpreter", "Interpreter", "Said", "Speaker", "interpret"]
