"""The `Store` in a database: every turn is appended, and profiles are cached summaries."""

from collections.abc import Sequence
from threading import Lock
from typing import Any

from advisor.catalog import Catalog
from advisor.moves import Transcript
from advisor.personalization import Memory, Tally, UserModel
from advisor.personalization.choices import Choice, Choices, DatedChoice
from advisor.personalization.history import MOST_CHOICES, choice_in
from advisor.store.enrolment import Enrolment
from advisor.store.sql import catalogs, choices, conversations, profiles, remarks
from advisor.store.sql.added import SqlCatalogs
from advisor.store.sql.choice_cache import ChoiceCache
from advisor.store.sql.database import OF_USER, Database
from advisor.store.summaries import completed
from advisor.store.waiting import holding, time_limit


class SqlStore:
    """Any number of processes may share its database."""

    def __init__(self, database: Database) -> None:
        self.database = database
        self.added = SqlCatalogs(database)
        self.remarks = remarks.SqlRemarks(database)
        self._enrolled: dict[str, Enrolment] = {}
        self._choices: dict[str, ChoiceCache] = {}
        self._reading_choices = Lock()
        self._needs_scrubbing = False

    @time_limit()
    def enrol(self, catalog: Catalog) -> None:
        enrolment = Enrolment.of(catalog)
        with self.database.reading() as db:
            is_enrolled = catalogs.is_enrolled(db, enrolment)
        if not is_enrolled:  # opening a store should not wait for its writers
            with self.database.writing(catalog.name) as db:
                catalogs.refuse_namesake(db, catalog)
                catalogs.enrol(db, enrolment)
        self._enrolled[catalog.name] = enrolment

    def schema_of(self, catalog: str) -> dict[str, Any]:
        with self.database.reading() as db:
            return catalogs.schema_of(db, catalog)

    def record(self, transcript: Transcript, model: UserModel) -> None:
        catalog, user = transcript.catalog, transcript.user
        with self.database.writing(catalog, user) as db:
            if len(transcript.turns) == 1:
                catalogs.keep_enrolled(db, self._enrolled[catalog])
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
            if transcript.is_finished and (choice := choice_in(transcript)):
                choices.add(db, catalog, [choice], transcript.id)

    def is_current(self, transcript: Transcript) -> bool:
        with self.database.reading() as db:
            return conversations.ends_with(db, transcript.id, transcript.turns)

    def transcript(self, conversation: str) -> Transcript | None:
        if not str(conversation).isprintable():  # no id is, and a database may refuse such text
            return None
        with self.database.reading() as db:
            return next(iter(conversations.transcripts(db, "id = ?", [str(conversation)])), None)

    def transcripts(self, catalog: str, user: str) -> list[Transcript]:
        with self.database.reading() as db:
            return conversations.transcripts(db, OF_USER, [catalog, db.key_of(user)])

    def all_transcripts(self) -> list[Transcript]:
        with self.database.reading() as db:
            return conversations.transcripts(db, "TRUE", [], conversations.AS_BEGUN)

    def unfinished(self, catalog: str, user: str) -> list[str]:
        with self.database.reading() as db:
            return conversations.unfinished(db, catalog, user)

    def endings(self, catalog: str) -> list[tuple[str, int]]:
        with self.database.reading() as db:
            return conversations.endings(db, catalog)

    def memory(self, catalog: str, user: str, model: UserModel, apart_from: str = "") -> Memory:
        where = f"{OF_USER} AND finished IS NULL AND id != ? AND {conversations.HAS_A_STATEMENT}"
        with self.database.reading() as db:
            _, memory = profiles.learned(db, catalog, user, model)
            values = catalog, db.key_of(user), apart_from
            unfinished = conversations.transcripts(db, where, values)
            imported = choices.imported(db, catalog, user, MOST_CHOICES)
        return completed(memory, model, unfinished, imported)

    def tally(self, catalog: str, model: UserModel) -> Tally:
        with self.database.reading() as db:
            return profiles.tally(db, catalog, model)

    def import_choices(self, catalog: str, given: Sequence[Choice | DatedChoice], /) -> None:
        with self.database.writing(catalog) as db:
            catalogs.keep_enrolled(db, self._enrolled[catalog])
            choices.add(db, catalog, (DatedChoice(*choice) for choice in given))

    def merge_choices(self, catalog: Catalog, given: Sequence[DatedChoice], /) -> int:
        with self.database.writing(catalog.name) as db:
            catalogs.keep_enrolled(db, self._enrolled[catalog.name])
            return choices.merge(db, catalog, given)

    def imported(self, catalog: str, user: str) -> list[DatedChoice]:
        with self.database.reading() as db:
            return choices.imported(db, catalog, user)[::-1]

    def choices(self, catalog: Catalog) -> Choices:
        with time_limit(), holding(self._reading_choices, self.database.name):
            # A refresh that fails midway leaves nothing behind.
            cache = self._choices.pop(catalog.name, None) or ChoiceCache(catalog)
            with self.database.reading() as db:
                self._choices[catalog.name] = cache = cache.refreshed(db, catalog)
            return cache.choices

    def catalogs_of(self, user: str) -> dict[str, str]:
        with self.database.reading() as db:
            return catalogs.of_user(db, user)

    @time_limit()
    def forget(self, catalog: str, user: str) -> int:
        with self.database.writing(catalog, user) as db:
            count = conversations.delete(db, catalog, user)
            profiles.delete(db, catalog, user)
            others = remarks.erase(db, catalog, user) + choices.delete(db, catalog, user)
            db.erase_name(user)
            catalogs.delete_if_unused(db, catalog)
        # Scrubbing holds up the writers, which a stranger should not be able to ask for.
        if count or others or self._needs_scrubbing:
            self.scrub()
        return count

    def scrub(self) -> None:
        self._needs_scrubbing = True  # and stays so if this fails
        self.database.scrub()
        self._needs_scrubbing = False
