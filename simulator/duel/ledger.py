"""What a duel writes in the store. With the transcripts, it gives every round's outcome."""

import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from advisor.moves import Transcript
from advisor.store import Remark, Remarks
from simulator.duel.drafting import Draft
from simulator.duel.presentation import Slot

CONVERSATIONS = "conversations"  # the presentation in which each side holds whole conversations
_TOPIC = "duel "


@dataclass(frozen=True)
class Ledger:
    """Sides are stored by name, so a duel is the same one in whichever order they are given."""

    remarks: Remarks
    catalog: str
    names: Sequence[str]
    presentation: str

    @classmethod
    def all_in(cls, remarks: Remarks) -> list["Ledger"]:
        """Every duel in a store, with its sides as first given. The latest played comes last."""
        found: dict[tuple[str, str], Ledger] = {}
        for remark in remarks.all():
            if remark.topic.startswith(_TOPIC) and "sides" in remark.content:
                key = remark.catalog, remark.topic
                presentation = json.loads(remark.topic.removeprefix(_TOPIC))[0]
                new = cls(remarks, remark.catalog, remark.content["sides"], presentation)
                found[key] = found.pop(key, new)
        return list(found.values())

    def entries(self, kind: str, user: str | None = None) -> list[Remark]:
        """Those that have a "holder", "slots" or a "rating", in order."""
        found = self.remarks.all() if user is None else self.remarks.about(self.catalog, user)
        own = self.catalog, self._topic
        return [r for r in found if (r.catalog, r.topic) == own and kind in r.content]

    def note_holder(self, chat: Transcript, side: int) -> None:
        """Note which side holds a conversation."""
        self._add(chat.user, chat.id, holder=self.names[side])

    def note_draft(self, chat: Transcript, draft: Draft) -> None:
        """Note the list that the conversation's last turn shows."""
        self._add(
            chat.user,
            chat.id,
            slots=[[item, self.names[owner]] for item, owner in draft.slots],
            dictated=list(draft.dictated),
            search=draft.search,
            turns=len(chat.turns),
        )

    def note_rating(self, chat: Transcript, rating: int) -> None:
        self._add(chat.user, chat.id, rating=rating, turns=len(chat.turns))

    def ratings(self, chats: Mapping[str, Transcript]) -> dict[str, int]:
        """Each conversation's latest, unless the ending that it rates was undone."""
        lengths = {chat.id: len(chat.turns) for chat in chats.values()}
        return {
            entry.conversation: entry.content["rating"]
            for entry in self.entries("rating")
            if entry.content.get("turns") in (None, lengths.get(entry.conversation))
        }

    def holder_in(self, entry: Remark) -> int:
        return self.names.index(entry.content["holder"])

    def draft_in(self, entry: Remark) -> Draft:
        """The list that an entry notes. Older stores have only its slots."""
        slots = [Slot(item, self.names.index(owner)) for item, owner in entry.content["slots"]]
        return Draft(slots, entry.content.get("dictated", ()), entry.content.get("search", ""))

    def __str__(self) -> str:
        return f"{' against '.join(self.names)} ({self.presentation}, on {self.catalog})"

    @property
    def _topic(self) -> str:
        return _TOPIC + json.dumps([self.presentation, *sorted(self.names)])

    def _add(self, user: str, conversation: str, **content: Any) -> None:
        content["sides"] = list(self.names)
        self.remarks.add(Remark(self.catalog, user, conversation, self._topic, content))
