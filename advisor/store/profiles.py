"""Assemble a user's profile from what a store keeps."""

from advisor.catalog import Catalog
from advisor.personalization import Profile, UserModel
from advisor.store.store import Store


def load_profile(
    store: Store, catalog: Catalog, model: UserModel, user: str | None, apart_from: str = ""
) -> Profile:
    """Return a user's profile as it is now, with what is known of all other users.

    Args:
        store: Where the conversations and choices are kept.
        catalog: The catalog that the profile is about.
        model: The user model that learns the profile.
        user: The user's name, or None for a new user.
        apart_from: The id of a conversation to leave out, since it is about to be replayed.
    """
    memory = {} if user is None else store.memory(catalog.name, user, model, apart_from)
    profile = model.profile(memory, store.tally(catalog.name, model))
    profile.everyones_choices = store.choices(catalog)
    return profile
