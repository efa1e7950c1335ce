"""A duel's records in the store. With the transcripts, they give every round's outcome."""

import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import takewhile
from typing import Any

from advisor.moves import Transcript
from advisor.store import Remark, Remarks
from simulator.duel.interleaving import InterleavedList
from simulator.duel.presentation import Slot

CONVERSATIONS = "conversations"  # the presentation in which each side holds whole conversations
_TOPIC = "duel "
_NOBODY = ""  # the user of a remark about the duel itself


@dataclass(frozen=True)
class DuelLog:
    """The entries of one duel, which are kept as remarks in a store.

    A side is 0 or 1, its position in `names`. It is stored by name, so a duel is the same one in
    whichever order its sides are given.
    """

    remarks: Remarks
    catalog: str
    names: Sequence[str]
    presentation: str

    @classmethod
    def find_all(cls, remarks: Remarks) -> list["DuelLog"]:
        """Return the log of every duel in a store, ending with the one played last.

        Each has its sides as first given. An erasure does not count as playing, but in an older
        store it may be all that is left of a duel.
        """
        found: dict[tuple[str, str], DuelLog] = {}
        for remark in remarks.all():
            key = remark.catalog, remark.topic
            if _is_activity(remark) or (remark.topic.startswith(_TOPIC) and key not in found):
                presentation, *names = json.loads(remark.topic.removeprefix(_TOPIC))
                new = cls(remarks, remark.catalog, remark.content.get("sides", names), presentation)
                found[key] = found.pop(key, new)  # keeps the first, and moves it to the end
        return list(found.values())

    def entries(self, kind: str, user: str | None = None) -> list[Remark]:
        """Return the entries, of one user or of all, that have the key `kind`, oldest first.

        The kinds are "holder" (a conversation's side), "slots" (a list), "rating" and "erased".
        """
        found = self.remarks.all() if user is None else self.remarks.about(self.catalog, user)
        return [remark for remark in found if self._is_own(remark) and kind in remark.content]

    def count_erasures(self) -> int:
        """Return how often a user of the duel has been erased."""
        return len(self.entries("erased", _NOBODY))

    def record_start(self) -> None:
        """Mark this duel as the one played last, in an entry that no user's erasure removes."""
        self._record_start_once(self.remarks.all())

    def record_conversation(self, chat: Transcript, holder: int | None = None) -> None:
        """Record that a conversation is part of the duel, and which side holds it, if any."""
        self._record_start_once(self.remarks.about(self.catalog, _NOBODY))
        held = {} if holder is None else {"holder": self.names[holder]}
        self._add(chat.user, chat.id, **held)

    def record_list(self, chat: Transcript, listed: InterleavedList) -> None:
        """Record the list that the conversation's last turn shows."""
        self._add(
            chat.user,
            chat.id,
            slots=[[item, self.names[owner]] for item, owner in listed.slots],
            dictated=list(listed.uncredited),
            search=listed.search,
            turns=len(chat.turns),
        )

    def record_rating(self, chat: Transcript, rating: int) -> None:
        """Record the user's rating of a conversation, as it stands now."""
        self._add(chat.user, chat.id, rating=rating, turns=len(chat.turns))

    def ratings(self, chats: Mapping[str, Transcript]) -> dict[str, int]:
        """Return each conversation's latest rating, unless the ending that it rates was undone."""
        lengths = {chat.id: len(chat.turns) for chat in chats.values()}
        return {
            entry.conversation: entry.content["rating"]
            for entry in self.entries("rating")
            if entry.content.get("turns") in (None, lengths.get(entry.conversation))
        }

    def side_of(self, entry: Remark) -> int:
        """Return the side that holds the conversation of a "holder" entry."""
        return self.names.index(entry.content["holder"])

    def list_of(self, entry: Remark) -> InterleavedList:
        """Return the list of a "slots" entry. In older stores it has only its slots."""
        slots = [Slot(item, self.names.index(owner)) for item, owner in entry.content["slots"]]
        uncredited = entry.content.get("dictated", ())
        return InterleavedList(slots, uncredited, entry.content.get("search", ""))

    def __str__(self) -> str:
        return f"{' against '.join(self.names)} ({self.presentation}, on {self.catalog})"

    @cached_property
    def _topic(self) -> str:
        return _TOPIC + json.dumps([self.presentation, *sorted(self.names)])

    def _is_own(self, remark: Remark) -> bool:
        return (remark.catalog, remark.topic) == (self.catalog, self._topic)

    def _record_start_once(self, earlier: Sequence[Remark]) -> None:
        """Record the start, unless that is done already and no other duel has come since."""
        since_another = takewhile(self._is_own, filter(_is_activity, reversed(earlier)))
        if not any("begun" in remark.content for remark in since_another):
            self._add(_NOBODY, "", begun=True)

    def _add(self, user: str, conversation: str, **content: Any) -> None:
        content["sides"] = list(self.names)
        self.remarks.add(Remark(self.catalog, user, conversation, self._topic, content))


def _is_activity(remark: Remark) -> bool:
    return remark.topic.startswith(_TOPIC) and "erased" not in remark.content
