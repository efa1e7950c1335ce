"""The adaptive user model. `mathematics.py` holds all its formulas."""

from advisor.personalization.adaptive.model import AdaptiveModel
from advisor.personalization.adaptive.profile import AdaptiveProfile

__all__ = ["AdaptiveModel", "AdaptiveProfile"]
