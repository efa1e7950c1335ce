"""One user's conversation, from the opening question to the close."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from threading import Lock
from typing import Any

from advisor.catalog import Item
from advisor.dialogue import machine
from advisor.dialogue.checking import respelled
from advisor.dialogue.hearing import Hearing
from advisor.dialogue.reply import Reply
from advisor.dialogue.responding import decide, is_possible, respond
from advisor.dialogue.situation import Situation
from advisor.errors import AdvisorError
from advisor.language import Interpreter, Speaker, interpret
from advisor.language.context import Earlier
from advisor.moves import (
    AcceptItem,
    AskDetail,
    Problem,
    ProvideDetail,
    RecommendItem,
    SystemMove,
    Transcript,
    Turn,
    Unclear,
    UserMove,
)
from advisor.moves.reading import checked_moves
from advisor.personalization import Profile, UserModel
from advisor.policies import Policy
from advisor.retrieval import Search
from advisor.store import Store

LONGEST_RECORDED_TEXT = 2_000


@dataclass(frozen=True)
class Parts:
    """What all of an advisor's conversations share."""

    policy: Policy
    model: UserModel
    store: Store
    interpreter: Interpreter
    speaker: Speaker
    clock: Callable[[], float]


class Conversation:
    """Made by `Advisor.start` or `Advisor.resume`. `reply` is the advisor's latest.

    `replies` has one for each of the transcript's turns.
    """

    reply: Reply

    def __init__(
        self, parts: Parts, transcript: Transcript, search: Search, profile: Profile
    ) -> None:
        self._parts = parts
        self._profile = profile
        self._lock = Lock()
        # A resumed conversation keeps the rules that it began with.
        for rule in transcript.turns[0].constraints if transcript.turns else profile.rules:
            if rule.attribute in search.catalog.columns:
                search = search.constrained(respelled(search.catalog, rule))
        self._situation = Situation(search)
        self.transcript = transcript
        self.replies: list[Reply] = []
        self._is_offer_swapped = False  # since the user last saw it
        heard = Hearing(self._situation, ())
        if transcript.turns:
            self._replay()
        else:
            self._finish_turn(heard, decide(search, parts.policy, profile), None)

    @property
    def id(self) -> str:
        return self.transcript.id

    def say(self, text: str) -> Reply:
        """Take a turn in words."""
        with self._lock:
            self._check_open()
            earlier = Earlier(self._situation.search.rejected, self._situation.search.constraints)
            moves = interpret(self._parts.interpreter, text, self.reply.move, earlier)
            return self._take_turn(moves, text[:LONGEST_RECORDED_TEXT])

    def send(
        self, moves: UserMove | Mapping[str, Any] | Iterable[UserMove | Mapping[str, Any]]
    ) -> Reply:
        """Take a turn of one or more moves, or of their dicts."""
        given = checked_moves(moves, "Words go to say. The method send takes")
        with self._lock:
            self._check_open()
            return self._take_turn(given, None)

    def matches(self) -> list[Item]:
        """The items that meet the constraints and were not turned down, best first."""
        search = self._situation.search
        return [Item(search.catalog, row) for row in search.ranked(self._profile).tolist()]

    def _check_open(self) -> None:
        if self.reply.done:
            raise AdvisorError("This conversation is over. Start a new one with Advisor.start.")

    def _take_turn(self, moves: Iterable[UserMove], text: str | None) -> Reply:
        if self._is_offer_swapped:
            moves = [Unclear(Problem.OFFER_GONE) if m == AcceptItem() else m for m in moves]
        heard = Hearing(self._situation, moves)
        return self._finish_turn(heard, respond(heard, self._parts.policy, self._profile), text)

    def _finish_turn(self, heard: Hearing, move: SystemMove, text: str | None) -> Reply:
        constraints = heard.search.wishes
        turn = Turn(tuple(heard.taken), constraints, move, self._parts.clock(), text)
        transcript = self.transcript.with_turn(turn)
        # The record comes first: if it fails, the turn never happened.
        self._parts.store.record(transcript, self._parts.model)
        self.transcript, self._is_offer_swapped = transcript, False
        self._advance(heard, move)
        return self.reply

    def _advance(self, heard: Hearing, move: SystemMove) -> None:
        before, proposal = heard.situation, move.open or move
        details = before.details
        if not isinstance(move, ProvideDetail):
            details += tuple([m.attribute or "" for m in heard.taken if isinstance(m, AskDetail)])
        self._situation = Situation(
            heard.search,
            machine.advance(before.state, proposal.act),
            proposal,
            () if isinstance(proposal, RecommendItem) else details,
            before if heard.changed else before.previous,
        )
        self.reply = Reply(
            move,
            heard.search,
            self._profile,
            self._parts.speaker,
            heard.taken,
            heard.problems,
            details,
        )
        self.replies.append(self.reply)

    def _replay(self) -> None:
        """Go through the recorded turns again. The catalog may have lost what they name."""
        catalog = self._situation.search.catalog
        for turn in self.transcript.turns:
            heard, move = Hearing(self._situation, turn.moves), turn.reply
            if isinstance(move, ProvideDetail) and catalog.row_of(move.item_id) is None:
                move = move.open or move
            offer = move.open.item_id if isinstance(move.open, RecommendItem) else None
            if not is_possible(move.open, catalog) or (offer and not heard.search.includes(offer)):
                move = decide(heard.search, self._parts.policy, self._profile)
            self._is_offer_swapped = move.open != turn.reply.open
            self._advance(heard, move)
