"""Natural language: utterances to user moves, and system moves to text.

`understanding` is the built-in interpreter, `model` has a language model interpret instead, and
`generation` words the replies.
"""

from advisor.language.generation.context import ReplyContext
from advisor.language.generation.speaker import Speaker
from advisor.language.understanding.context import Context
from advisor.language.understanding.interpreter import DefaultInterpreter, Interpreter, interpret

__all__ = ["Context", "DefaultInterpreter", "Interpreter", "ReplyContext", "Speaker", "interpret"]
