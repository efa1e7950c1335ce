"""Finding a policy by name. Built-in ones are loaded in the same way as a user's own."""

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
    "hybrid": "advisor.policies.hybrid:HybridPolicy",
}


def load_policy(policy: str | Policy) -> Policy:
    """Return the policy that a name stands for.

    Args:
        policy: A key of `POLICIES` or a `module:name`, with any settings, as in
            `entropy(few=300)`; or a policy's class; or a policy, which is returned as it is.

    Raises:
        AdvisorError: If there is no such policy, or a setting is unknown or out of its range.
    """
    found: Policy = load_plug_in(policy, "policy", POLICIES, "decide")
    if isinstance(found, PaperPolicy):  # checked here, so that its class holds only the paper
        check_non_negative(few=found.few, rate=found.rate)
    return found
