"""What the store holds about one user, across catalogs."""

from pathlib import Path
from typing import Any

from advisor.catalog.catalog import default_catalog_name
from advisor.engine import DEFAULT_POLICY
from advisor.errors import AdvisorError
from advisor.frontends.catalogs import open_stored_catalog
from advisor.language.generation.phrases import printable
from advisor.language.generation.profile_words import profile_rows, profile_words
from advisor.personalization import Profile
from advisor.policies import load_policy, model_of
from advisor.store import MemoryStore, existing_store


class PersonalData:
    """A user's data in all of a store's catalogs, or `only` in one."""

    def __init__(self, store: str, user: str, only: str | None) -> None:
        if not user.isprintable():
            raise AdvisorError(f"{user!r:.60} cannot name a user. Use printable characters.")
        self._user = user
        self._store = existing_store(store) or MemoryStore()  # looking leaves no new store behind
        self.catalogs = self._store.catalogs_of(user)
        if only is not None:
            name = only if only in self.catalogs else default_catalog_name(Path(only))
            source = only if Path(only).is_file() else self.catalogs.get(name, "")
            self.catalogs = {name: source} if name in self.catalogs else {}

    def in_words(self) -> str:
        """Say what has been learned about the user, catalog by catalog."""
        parts = []
        for name in self.catalogs:
            profile = self._profile(name)
            words = (
                profile_words(profile)
                if profile
                else "Its file cannot be read. Give its place with --catalog."
            )
            if imported := self._store.imported(name, self._user):
                words = f"Choices imported from past orders or ratings: {len(imported)}.\n{words}"
            parts.append(f"What I know about {self._user} in {name}:\n{words}")
        return printable("\n\n".join(parts) or self._nothing_kept())

    def _nothing_kept(self) -> str:
        """Say that nothing is kept, and suggest lower case, in which an import keeps emails."""
        lower = self._user.lower()
        is_known = lower != self._user and self._store.catalogs_of(lower)
        guess = f" Did you mean {lower}?" if is_known else ""
        return f"Nothing is kept about {self._user}.{guess}"

    def rows(self) -> list[dict[str, Any]]:
        """Return a row for each attribute of each of the user's profiles."""
        return [
            {**about, **row}
            for about in map(self._about, self.catalogs)
            for row in self._rows(about["catalog"])
        ]

    def export(self) -> list[dict[str, Any]]:
        """Return everything that is stored about the user, as JSON data for each catalog."""
        return [
            {
                "catalog": name,
                "user": self._user,
                "profile": self._rows(name),
                "conversations": [t.to_dict() for t in self._store.transcripts(name, self._user)],
                "imported": [
                    {"item_id": choice.item_id, "time": choice.time}
                    for choice in self._store.imported(name, self._user)
                ],
                "remarks": [r._asdict() for r in self._store.remarks.about(name, self._user)],
            }
            for name in self.catalogs
        ]

    def forget(self) -> list[dict[str, Any]]:
        """Erase the user, and return for each catalog how much was erased."""
        if not self.catalogs:
            # An earlier attempt may have been cut short between deleting and scrubbing.
            self._store.purge_deleted()
        return [
            {**self._about(name), "conversations": self._store.forget(name, self._user)}
            for name in self.catalogs
        ]

    def _about(self, name: str) -> dict[str, Any]:
        """Return the catalog and user that a row is about, and any count of imported choices."""
        count = len(self._store.imported(name, self._user))
        return {"catalog": name, "user": self._user} | ({"imported": count} if count else {})

    def _rows(self, name: str) -> list[dict[str, Any]]:
        profile = self._profile(name)
        return profile_rows(profile) if profile else []

    def _profile(self, name: str) -> Profile | None:
        """Return the user's profile, or None if the catalog's file cannot be read."""
        try:
            catalog = open_stored_catalog(self._store, name, self.catalogs[name])
        except AdvisorError:
            return None
        model = model_of(load_policy(DEFAULT_POLICY), catalog)
        memory = self._store.memory(name, self._user, model)
        return model.profile(memory, self._store.tally(name, model))
