"""The dialogue manager: the state machine, and the conversation that runs on it."""

from advisor.dialogue.conversation import Conversation
from advisor.dialogue.finding import Found
from advisor.dialogue.parts import Parts
from advisor.dialogue.reply import Reply

__all__ = ["Conversation", "Found", "Parts", "Reply"]
