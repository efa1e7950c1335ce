"""Other users, as a fixed prior. A live one would make each result depend on who ran before."""

from dataclasses import dataclass

from advisor.catalog import Catalog
from advisor.engine import Advisor
from advisor.moves import Transcript
from advisor.personalization import Memory, Profile, Tally, UserModel
from advisor.personalization.choices import Choices
from advisor.personalization.model import NOBODY
from advisor.policies.forwarding import ForwardingPolicy
from advisor.policies.policy import Policy, model_of


@dataclass
class FrozenPopulationPolicy(ForwardingPolicy):
    """A policy whose user model sees one fixed tally. It is that model too."""

    model: UserModel
    everyone: Tally
    contribution: Tally | None = None  # the tally of the user that it last learned from

    @classmethod
    def wrap(cls, policy: Policy, catalog: Catalog, everyone: Tally) -> "FrozenPopulationPolicy":
        return cls(policy, model_of(policy, catalog).model, everyone)

    def user_model(self, catalog: Catalog) -> UserModel:
        return self

    @property
    def key(self) -> str:
        return self.model.key

    def learn(self, memory: Memory, transcript: Transcript) -> Memory:
        learned = self.model.learn(memory, transcript)
        self.contribution = learned.get("tally")
        return learned

    def profile(self, memory: Memory, everyone: Tally = NOBODY) -> Profile:
        return self.model.profile(memory, self.everyone)


class SingleUserAdvisor(Advisor):
    """Serves one user as if it had imported the `history` of all, which trials share.

    Importing it for each user would be slow. One advisor that forgets each user afterwards would
    hold the choices in an order that depends on who ran before, and sums would round differently.
    """

    history: Choices | None = None

    def profile(self, user: str) -> Profile:
        profile = super().profile(user)
        if self.history is not None:
            since = [(user, item_id) for item_id, _ in profile.history.plain]
            profile.everyones_choices = self.history.added(since) if since else self.history
        return profile
