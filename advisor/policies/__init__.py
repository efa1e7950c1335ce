"""Policies: a search and a profile in, the next system move out."""

from advisor.policies.loading import POLICIES, load_policy
from advisor.policies.policy import Policy, model_of

__all__ = ["POLICIES", "Policy", "load_policy", "model_of"]
