"""The `Store` in a database: every turn is appended, and profiles are cached summaries."""

from collections.abc import Sequence
from threading import Lock
from typing import Any

from advisor.catalog import Catalog
from advisor.moves import Transcript
from advisor.personalization import Memory, Tally, UserModel
from advisor.personalization.choices import Choice, Choices, DatedChoice
from advisor.personalization.history import MOST_CHOICES, final_choice
from advisor.store.catalog_record import CatalogRecord
from advisor.store.deadlines import hold_lock, time_limit
from advisor.store.sql import catalogs, choices, conversations, profiles, remarks
from advisor.store.sql.added_catalogs import SqlCatalogs
from advisor.store.sql.choice_cache import ChoiceCache
from advisor.store.sql.database import OF_USER, Database
from advisor.store.summaries import complete_memory


class SqlStore:
    """A `Store` in a SQL database, which any number of processes may share."""

    def __init__(self, database: Database) -> None:
        self.database = database
        self.added_catalogs = SqlCatalogs(database)
        self.remarks = remarks.SqlRemarks(database)
        self._enrolled: dict[str, CatalogRecord] = {}
        self._choices: dict[str, ChoiceCache] = {}
        self._choices_lock = Lock()
        self._needs_purge = False

    @time_limit()
    def enrol(self, catalog: Catalog) -> None:
        """Register a catalog, writing only if its row is missing or out of date."""
        record = CatalogRecord.from_catalog(catalog)
        with self.database.reading() as db:
            is_enrolled = catalogs.is_enrolled(db, record)
        if not is_enrolled:  # opening a store should not wait for its writers
            with self.database.writing(catalog.name) as db:
                catalogs.check_no_name_clash(db, catalog)
                catalogs.enrol(db, record)
        self._enrolled[catalog.name] = record

    def schema_of(self, catalog: str) -> dict[str, Any]:
        """Return the schema in the catalog's row."""
        with self.database.reading() as db:
            return catalogs.schema_of(db, catalog)

    def record(self, transcript: Transcript, model: UserModel) -> None:
        """Append the turn, and update the user's memory and choices, in one transaction."""
        catalog, user = transcript.catalog, transcript.user
        with self.database.writing(catalog, user) as db:
            if len(transcript.turns) == 1:
                catalogs.enrol_if_missing(db, self._enrolled[catalog])
            conversations.append_turn(db, transcript)
            if transcript.is_reopened:
                conversations.reopen(db, transcript)
                profiles.delete(db, catalog, user)
            if transcript.is_finished:
                conversations.finish(db, transcript)
            if transcript.is_finished or transcript.is_reopened:
                profiles.refresh(db, catalog, user, model)
            # Choices come last, since all writers share the lock that they take.
            if transcript.is_reopened:
                choices.delete(db, catalog, user, transcript.id)
            if transcript.is_finished and (choice := final_choice(transcript)):
                choices.add(db, catalog, [choice], transcript.id)

    def is_current(self, transcript: Transcript) -> bool:
        """Return whether the last stored turn is the transcript's last."""
        with self.database.reading() as db:
            return conversations.ends_with(db, transcript.id, transcript.turns)

    def transcript(self, conversation: str) -> Transcript | None:
        """Read the conversation with this id, which may be any text that a client sent."""
        if not str(conversation).isprintable():  # no id is, and a database may refuse such text
            return None
        with self.database.reading() as db:
            return next(iter(conversations.transcripts(db, "id = ?", [str(conversation)])), None)

    def transcripts(self, catalog: str, user: str) -> list[Transcript]:
        """Read a user's finished conversations, and then the open ones."""
        with self.database.reading() as db:
            return conversations.transcripts(db, OF_USER, [catalog, db.user_key(user)])

    def all_transcripts(self) -> list[Transcript]:
        """Read every conversation, oldest first."""
        with self.database.reading() as db:
            return conversations.transcripts(db, "TRUE", [], conversations.BY_START)

    def unfinished(self, catalog: str, user: str) -> list[str]:
        """Return the ids of a user's open conversations, without reading their turns."""
        with self.database.reading() as db:
            return conversations.unfinished(db, catalog, user)

    def endings(self, catalog: str) -> list[tuple[str, int]]:
        """Return each finished conversation's id and last index, without parsing its turns."""
        with self.database.reading() as db:
            return conversations.endings(db, catalog)

    def memory(self, catalog: str, user: str, model: UserModel, apart_from: str = "") -> Memory:
        """Return a user's memory. What had to be learned anew is not written back."""
        where = (
            f"{OF_USER} AND finished IS NULL AND id != ? AND {conversations.HAS_PERSISTENT_MOVE}"
        )
        with self.database.reading() as db:
            _, memory = profiles.current_memory(db, catalog, user, model)
            values = catalog, db.user_key(user), apart_from
            unfinished = conversations.transcripts(db, where, values)
            imported = choices.imported(db, catalog, user, MOST_CHOICES)
        return complete_memory(memory, model, unfinished, imported)

    def tally(self, catalog: str, model: UserModel) -> Tally:
        """Return the sum of the latest 200 users' tallies."""
        with self.database.reading() as db:
            return profiles.tally(db, catalog, model)

    def import_choices(self, catalog: str, given: Sequence[Choice | DatedChoice], /) -> None:
        """Insert all of the choices in one transaction."""
        with self.database.writing(catalog) as db:
            catalogs.enrol_if_missing(db, self._enrolled[catalog])
            choices.add(db, catalog, (DatedChoice(*choice) for choice in given))

    def merge_choices(self, catalog: Catalog, given: Sequence[DatedChoice], /) -> int:
        """Find the new choices and insert them in one transaction, and count them."""
        with self.database.writing(catalog.name) as db:
            catalogs.enrol_if_missing(db, self._enrolled[catalog.name])
            return choices.merge(db, catalog, given)

    def imported(self, catalog: str, user: str) -> list[DatedChoice]:
        """Read a user's imported choices, oldest first."""
        with self.database.reading() as db:
            return choices.imported(db, catalog, user)[::-1]

    def choices(self, catalog: Catalog) -> Choices:
        """Return everyone's choices, reading only what changed since this process last asked."""
        with time_limit(), hold_lock(self._choices_lock, self.database.name):
            # A refresh that fails midway leaves nothing behind.
            cache = self._choices.pop(catalog.name, None) or ChoiceCache(catalog)
            with self.database.reading() as db:
                self._choices[catalog.name] = cache = cache.refresh(db, catalog)
            return cache.choices

    def catalogs_of(self, user: str) -> dict[str, str]:
        """Return the source of each catalog in which a user has conversations or choices."""
        with self.database.reading() as db:
            return catalogs.sources_for_user(db, user)

    @time_limit()
    def forget(self, catalog: str, user: str) -> int:
        """Erase a user's rows in one transaction, and then purge what remains of their bytes."""
        with self.database.writing(catalog, user) as db:
            count = conversations.delete(db, catalog, user)
            profiles.delete(db, catalog, user)
            others = remarks.erase(db, catalog, user) + choices.delete(db, catalog, user)
            db.erase_name(user)
            catalogs.delete_if_unused(db, catalog)
        # Purging holds up the writers, which a stranger should not be able to ask for.
        if count or others or self._needs_purge:
            self.purge_deleted()
        return count

    def purge_deleted(self) -> None:
        """Purge deleted data. If that fails, the next `forget` tries again."""
        self._needs_purge = True  # and stays so if this fails
        self.database.purge_deleted()
        self._needs_purge = False
