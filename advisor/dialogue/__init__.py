"""The dialogue manager: the state machine, and the conversation that runs on it."""

from advisor.dialogue.conversation import Conversation
from advisor.dialogue.parts import Parts
from advisor.dialogue.reply import Reply
from advisor.dialogue.search_result import SearchResult

__all__ = ["Conversation", "Parts", "Reply", "SearchResult"]
