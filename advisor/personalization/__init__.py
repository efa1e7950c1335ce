"""User models: transcripts in; attribute, value and item preferences out."""

from advisor.personalization.model import Memory, Profile, Tally, UserModel
from advisor.personalization.paper import PaperModel

__all__ = ["Memory", "PaperModel", "Profile", "Tally", "UserModel"]
