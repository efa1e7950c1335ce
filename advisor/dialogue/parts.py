"""What all of an advisor's conversations share."""

from collections.abc import Callable
from dataclasses import dataclass

from advisor.catalog import Catalog
from advisor.language import Interpreter, Speaker
from advisor.personalization import Profile, UserModel
from advisor.policies import Policy
from advisor.store import Store


@dataclass(frozen=True)
class Parts:
    """The catalog and the components that an advisor was given or has chosen."""

    catalog: Catalog
    policy: Policy
    model: UserModel
    store: Store
    interpreter: Interpreter
    speaker: Speaker
    clock: Callable[[], float]

    def profile(self, user: str | None, *, apart_from: str = "") -> Profile:
        """Return a user's profile as it is now, or with no user, a new user's.

        Args:
            user: The user's name.
            apart_from: The id of a conversation to leave out, since it is about to be replayed.
        """
        name = self.catalog.name
        memory = {} if user is None else self.store.memory(name, user, self.model, apart_from)
        profile = self.model.profile(memory, self.store.tally(name, self.model))
        profile.everyones_choices = self.store.choices(self.catalog)
        return profile
