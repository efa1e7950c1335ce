"""Text to user moves (words, mentions, terms, scope, moves), and system moves to text."""

from advisor.language.english import EnglishInterpreter
from advisor.language.interpreter import Interpreter, interpret
from advisor.language.speaker import Said, Speaker

__all__ = ["EnglishInterpreter", "Interpreter", "Said", "Speaker", "interpret"]
