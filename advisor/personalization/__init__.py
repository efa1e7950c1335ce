"""User models: transcripts in; attribute, value and item preferences out."""

from advisor.personalization.adaptive import AdaptiveModel
from advisor.personalization.model import Memory, Profile, Tally, UserModel
from advisor.personalization.paper import PaperModel

__all__ = ["AdaptiveModel", "Memory", "PaperModel", "Profile", "Tally", "UserModel"]
