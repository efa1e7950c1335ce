"""What a trial knows of other users. It is fixed, so no result depends on who ran before."""

from dataclasses import dataclass

from advisor.catalog import Catalog
from advisor.engine import Advisor
from advisor.moves import Transcript
from advisor.personalization import Memory, Profile, Tally, UserModel
from advisor.personalization.choices import Choices
from advisor.personalization.model import EMPTY_TALLY
from advisor.policies.forwarding import ForwardingPolicy
from advisor.policies.policy import Policy, model_of


@dataclass
class FrozenPopulationPolicy(ForwardingPolicy):
    """A policy whose user model always sees the same tally of other users, `everyone`.

    It also stands in for that user model, to which it forwards.
    """

    model: UserModel
    everyone: Tally
    contribution: Tally | None = None  # the tally of the user that it last learned from

    @classmethod
    def wrap(cls, policy: Policy, catalog: Catalog, everyone: Tally) -> "FrozenPopulationPolicy":
        """Wrap a policy and its user model for this catalog."""
        return cls(policy, model_of(policy, catalog).model, everyone)

    def user_model(self, catalog: Catalog) -> UserModel:
        """Return this object, which is its own user model."""
        return self

    @property
    def key(self) -> str:
        """The key of the wrapped user model."""
        return self.model.key

    def learn(self, memory: Memory, transcript: Transcript) -> Memory:
        """Learn as the wrapped model does, and keep the user's tally as `contribution`."""
        learned = self.model.learn(memory, transcript)
        self.contribution = learned.get("tally")
        return learned

    def profile(self, memory: Memory, everyone: Tally = EMPTY_TALLY) -> Profile:
        """Return the wrapped model's profile, with the fixed tally in place of the one given."""
        return self.model.profile(memory, self.everyone)


class SingleUserAdvisor(Advisor):
    """An advisor for one user, which acts as if it had imported everyone's `history`.

    Trials share that history, since importing it for each user would be slow. One advisor that
    forgot each user afterwards would hold the choices in an order that depends on who ran before,
    and sums would round differently.
    """

    history: Choices | None = None

    def profile(self, user: str) -> Profile:
        """Return the user's profile, with the shared history and their choices since."""
        profile = super().profile(user)
        if self.history is not None:
            since = [(user, item_id) for item_id, _ in profile.history.stored_choices]
            profile.everyones_choices = self.history.with_choices(since) if since else self.history
        return profile
