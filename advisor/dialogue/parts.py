"""What all of an advisor's conversations share."""

from collections.abc import Callable
from dataclasses import dataclass

from advisor.catalog import Catalog
from advisor.language import Interpreter, Speaker
from advisor.personalization import Profile, UserModel
from advisor.policies import Policy
from advisor.store import Store
from advisor.store.profiles import load_profile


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
        """Return a user's profile, or a new user's, without the conversation `apart_from`."""
        return load_profile(self.store, self.catalog, self.model, user, apart_from)
