"""Finding a policy by name. Built-in ones come through the same door as a user's own."""

from advisor.policies.paper import PaperPolicy
from advisor.policies.plug_ins import load_plug_in
from advisor.policies.policy import Policy
from advisor.policies.settings import check_non_negative

POLICIES = {
    "adaptive": "advisor.policies.adaptive:AdaptivePolicy",
    "paper": "advisor.policies.paper:PaperPolicy",
    "static": "advisor.policies.baselines:StaticPolicy",
    "random": "advisor.policies.baselines:RandomPolicy",
    "entropy": "advisor.policies.baselines:EntropyPolicy",
    "halving": "advisor.policies.halving:HalvingPolicy",
}


def load_policy(policy: str | Policy) -> Policy:
    """The policy itself, or the one named: a built-in name, or `module:name`."""
    found: Policy = load_plug_in(policy, "policy", POLICIES, "decide")
    if isinstance(found, PaperPolicy):  # checked here, so that its class holds only the paper
        check_non_negative(few=found.few, rate=found.rate)
    return found
