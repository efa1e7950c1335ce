"""The `Store` in memory."""

from collections import defaultdict
from collections.abc import Sequence
from threading import RLock
from typing import Any

from advisor.catalog import Catalog
from advisor.errors import AdvisorError
from advisor.moves import Transcript, Turn
from advisor.personalization import Memory, Tally, UserModel
from advisor.personalization.choices import Choice, Choices, DatedChoice
from advisor.personalization.history import MOST_CHOICES, final_choice
from advisor.personalization.persistent_moves import is_persistent
from advisor.store.errors import ConflictError
from advisor.store.memory.catalogs import MemoryCatalogs
from advisor.store.memory.choices import ChoiceLog
from advisor.store.memory.remarks import MemoryRemarks
from advisor.store.memory.user import UserData, model_key
from advisor.store.merging import choices_to_add
from advisor.store.summaries import complete_memory, sum_tallies


class MemoryStore:
    """A `Store` that lasts as long as the process.

    Args:
        keeps_transcripts: If false, the store does not grow with each conversation. It then serves
            only one user model, resumes nothing, and can undo only a user's latest choice.
    """

    def __init__(self, *, keeps_transcripts: bool = True) -> None:
        self._keeps_transcripts = keeps_transcripts
        self._transcripts: dict[str, Transcript] = {}  # in the order that they began
        self._erased: set[str] = set()  # the ids of conversations
        self._users: defaultdict[str, dict[str, UserData]] = defaultdict(dict)  # by catalog
        self._tallies: dict[tuple[str, str], Tally] = {}  # a cache, by catalog and model
        self._choices: defaultdict[str, ChoiceLog] = defaultdict(ChoiceLog)  # by catalog
        self._lock = RLock()
        self.added_catalogs = MemoryCatalogs(self._users)
        self.remarks = MemoryRemarks(self._erased)

    def enrol(self, catalog: Catalog) -> None:
        """Register a catalog, by keeping the object itself."""
        self.added_catalogs.enrol(catalog)

    def schema_of(self, catalog: str) -> dict[str, Any]:
        """Return the schema of the enrolled catalog object."""
        return self.added_catalogs.schema_of(catalog)

    def record(self, transcript: Transcript, model: UserModel) -> None:
        """Keep the transcript, and update the user's memory if it closes or reopens."""
        with self._lock:
            if self._keeps_transcripts and not self._follows(transcript):
                raise ConflictError
            user = self._user(transcript.catalog, transcript.user)
            if transcript.is_reopened:
                self._reopen(user, transcript, model)
            if transcript.is_finished:
                self._finish(user, transcript, model)
            elif self._keeps_transcripts or _affects_persistent_moves(user, transcript):
                user.unfinished[transcript.id] = transcript
            if self._keeps_transcripts:
                if transcript.id not in self._transcripts:
                    user.resumable.append(transcript.id)
                    self._erased.discard(transcript.id)  # it may begin again under its old id
                self._transcripts[transcript.id] = transcript
            self._users[transcript.catalog][transcript.user] = user

    def is_current(self, transcript: Transcript) -> bool:
        """Compare a transcript with the kept one. If none are kept, every one is current."""
        if not self._keeps_transcripts:
            return True
        kept = self.transcript(transcript.id)
        return kept is not None and _ends_with(kept, transcript.turns)

    def transcript(self, conversation: str) -> Transcript | None:
        """Return the conversation with this id, if transcripts are kept."""
        return self._transcripts.get(conversation)

    def transcripts(self, catalog: str, user: str) -> list[Transcript]:
        """Return a user's finished and then open conversations, if transcripts are kept."""
        with self._lock:
            finished = self._user(catalog, user).finished if self._keeps_transcripts else []
            return [*finished, *(self._transcripts[key] for key in self.unfinished(catalog, user))]

    def all_transcripts(self) -> list[Transcript]:
        """Return every kept conversation, oldest first."""
        return list(self._transcripts.values())

    def unfinished(self, catalog: str, user: str) -> list[str]:
        """Return the ids of a user's conversations that can be resumed."""
        with self._lock:
            data = self._user(catalog, user)
            return [key for key in data.resumable if key in data.unfinished]

    def endings(self, catalog: str) -> list[tuple[str, int]]:
        """Return the id and last turn's index of each kept conversation that is finished."""
        own = (one for one in self.all_transcripts() if one.catalog == catalog)
        return [(one.id, len(one.turns) - 1) for one in own if one.is_finished]

    def memory(self, catalog: str, user: str, model: UserModel, apart_from: str = "") -> Memory:
        """Return a user's memory, with open conversations' persistent moves and imports."""
        with self._lock:
            data = self._user(catalog, user)
            imported = data.imported[-MOST_CHOICES:][::-1]
            others = (one for one in data.unfinished.values() if one.id != apart_from)
            return complete_memory(data.current_memory(model), model, others, imported)

    def tally(self, catalog: str, model: UserModel) -> Tally:
        """Return the sum of all users' tallies, as the same object until it changes."""
        key = model_key(model)
        with self._lock:
            if (catalog, key) not in self._tallies:
                users = self._users[catalog].values()
                self._tallies[catalog, key] = sum_tallies(user.tally(key) for user in users)
            return self._tallies[catalog, key]

    def import_choices(self, catalog: str, choices: Sequence[Choice | DatedChoice]) -> None:
        """Add choices to their users' data and to the catalog's log."""
        self._import(catalog, [DatedChoice(*choice) for choice in choices])

    def merge_choices(self, catalog: Catalog, choices: Sequence[DatedChoice]) -> int:
        """Import the choices that no user has yet, and count them."""
        with self._lock:
            users = self._users[catalog.name].values()
            kept = (choice for user in users for choice in user.imported)
            self._import(catalog.name, new := choices_to_add(catalog, choices, kept))
        return len(new)

    def imported(self, catalog: str, user: str) -> list[DatedChoice]:
        """Return a copy of a user's imported choices, oldest first."""
        return list(self._user(catalog, user).imported)

    def choices(self, catalog: Catalog) -> Choices:
        """Return everyone's choices, from the catalog's log."""
        with self._lock:
            return self._choices[catalog.name].choices(catalog)

    def catalogs_of(self, user: str) -> dict[str, str]:
        """Return the source of each catalog that knows a user, by name."""
        with self._lock:
            names = sorted(name for name, users in self._users.items() if user in users)
        return {name: self.added_catalogs.source_of(name) for name in names}

    def forget(self, catalog: str, user: str) -> int:
        """Drop a user's data, keeping their conversations' ids so as to refuse further turns."""
        with self._lock:
            conversations = self.transcripts(catalog, user)
            for transcript in conversations:
                del self._transcripts[transcript.id]
                self._erased.add(transcript.id)
            self._users[catalog].pop(user, None)
            self._choices[catalog].delete(lambda chooser, _: chooser == user)
            self._tallies.clear()
            self.remarks.erase(catalog, user)
        return len(conversations)

    def purge_deleted(self) -> None:
        """Do nothing, since nothing was written to disk."""
        pass

    def _user(self, catalog: str, user: str) -> UserData:
        return self._users[catalog].get(user) or UserData()

    def _follows(self, transcript: Transcript) -> bool:
        if kept := self._transcripts.get(transcript.id):
            return _ends_with(kept, transcript.turns[:-1])
        return len(transcript.turns) == 1 or transcript.id not in self._erased

    def _finish(self, user: UserData, transcript: Transcript, model: UserModel) -> None:
        key = model_key(model)
        before = user.current_memory(model)
        memory = model.learn(before, transcript)
        old_tally = user.tally(key)
        if not self._keeps_transcripts:
            user.finished, user.base_memories = [], {key: before}
        user.unfinished.pop(transcript.id, None)
        user.finished.append(transcript)
        user.cached[key] = len(user.finished), memory
        total, new_tally = self._tallies.get((transcript.catalog, key)), user.tally(key)
        if total is not None and new_tally is not old_tally:
            self._tallies[transcript.catalog, key] = sum_tallies(
                [total, new_tally], minus=old_tally
            )
        if choice := final_choice(transcript):
            self._choices[transcript.catalog].add([choice], transcript.id)

    def _reopen(self, user: UserData, transcript: Transcript, model: UserModel) -> None:
        others = [one for one in user.finished if one.id != transcript.id]
        if len(others) == len(user.finished) and not self._keeps_transcripts:
            raise AdvisorError(
                "Only a user's latest choice can be taken back, unless store= names a file."
            )
        user.finished, user.cached = others, {}
        user.cached[model_key(model)] = len(others), user.current_memory(model)
        self._tallies.clear()
        self._choices[transcript.catalog].delete(lambda _, key: key == transcript.id)

    def _import(self, catalog: str, choices: Sequence[DatedChoice]) -> None:
        by_user = defaultdict(list)
        for choice in choices:
            by_user[choice.user].append(choice)
        with self._lock:
            for user, own in by_user.items():
                self._users[catalog].setdefault(user, UserData()).add_imported(own)
            self._choices[catalog].add(choices, None)


def _ends_with(kept: Transcript, turns: Sequence[Turn]) -> bool:
    """Compare by count and time, since a resumed turn may have a new catalog version's ids."""
    return len(kept.turns) == len(turns) and kept.turns[-1].time == turns[-1].time


def _affects_persistent_moves(user: UserData, transcript: Transcript) -> bool:
    """Return whether an open conversation must be held: such moves count before the close."""
    if transcript.id in user.unfinished or transcript.is_reopened:
        return True
    return any(map(is_persistent, transcript.turns[-1].moves))
