"""Text to user moves, and system moves to text."""

from advisor.language.generation.context import ReplyContext
from advisor.language.generation.speaker import Speaker
from advisor.language.understanding.context import Context
from advisor.language.understanding.interpreter import DefaultInterpreter, Interpreter, interpret

__all__ = ["Context", "DefaultInterpreter", "Interpreter", "ReplyContext", "Speaker", "interpret"]
