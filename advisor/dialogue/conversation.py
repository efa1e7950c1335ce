"""One user's conversation, from the opening question to the close."""

from collections.abc import Sequence
from dataclasses import replace
from threading import Lock

from advisor.catalog import Catalog, Item
from advisor.dialogue import catalog_changes, machine
from advisor.dialogue.next_move import decide, respond
from advisor.dialogue.parts import Parts
from advisor.dialogue.reply import Reply
from advisor.dialogue.state import DialogueState
from advisor.dialogue.state_update import StateUpdate
from advisor.dialogue.unseen_changes import UnseenChanges
from advisor.errors import AdvisorError
from advisor.language import Context, interpret
from advisor.language.generation.context import ReplyContext
from advisor.moves import (
    AskDetail,
    Close,
    CompareItems,
    ForgetUser,
    ListItems,
    Problem,
    ProvideDetail,
    Question,
    RecommendItem,
    SystemMove,
    TellMemory,
    Transcript,
    Turn,
    Unclear,
    Undo,
    UserMove,
    alternative_item_ids,
    offered_item_ids,
)
from advisor.moves.from_dicts import Moves, to_user_moves
from advisor.moves.item_ids import with_current_ids, with_fingerprints
from advisor.moves.memory import asks_to_erase
from advisor.personalization import Profile
from advisor.policies.policy import after_turn, disclosed_profile
from advisor.retrieval import Search
from advisor.store.deadlines import time_limit

LONGEST_RECORDED_TEXT = 2_000
_ERASE = ForgetUser(confirmed=True)


class Conversation:
    """One user's conversation with the advisor. `Advisor.start` and `Advisor.resume` make one.

    Attributes:
        reply: The advisor's latest reply.
        transcript: Every turn so far. Questions after the close are not recorded.
        replies: The reply to each of the transcript's turns.
    """

    reply: Reply

    def __init__(
        self, parts: Parts, transcript: Transcript, search: Search, profile: Profile
    ) -> None:
        self._parts = parts
        self._lock = Lock()
        self._blank_search = search
        self._begin(transcript, profile)

    def _begin(self, transcript: Transcript, profile: Profile, *causes: UserMove) -> None:
        """Take the opening turn, or else the recorded ones."""
        self._unseen = UnseenChanges.since(transcript, self._parts.catalog)
        self.transcript = transcript = with_current_ids(transcript, self._parts.catalog)
        self._own_profile = profile
        self._has_learned_from_itself = transcript.is_finished
        self._stranger_profile: Profile | None = None  # read when it is first needed
        rules = profile.history.rules.values()
        search = catalog_changes.with_rules(self._blank_search, rules)
        if transcript.turns:  # a resumed conversation keeps the rules that it began with
            search = catalog_changes.with_recorded_wishes(search, transcript.turns[0].constraints)
        search = search.avoiding(profile.history.disliked)
        self._situation = DialogueState(search, history=profile.history)
        self.replies: list[Reply] = []
        lost_rules = catalog_changes.rule_problems(search.catalog, rules)
        if transcript.turns:
            self._replay(lost_rules)
            return
        update = StateUpdate(self._situation, search, self._situation.state, taken=list(causes))
        update.problems += lost_rules
        self._finish_turn(update, decide(search, self._parts.policy, profile), None)

    @property
    def id(self) -> str:
        """The id that `Advisor.resume` takes."""
        return self.transcript.id

    @property
    def catalog(self) -> Catalog:
        """The catalog that the conversation is about."""
        return self._situation.search.catalog

    def is_current(self) -> bool:
        """Return whether the store has it as it is here: neither continued elsewhere nor erased."""
        return self._parts.store.is_current(self.transcript)

    def say(self, text: str) -> Reply:
        """Take a turn in words, and return the advisor's reply.

        Args:
            text: What the user typed or said.

        Raises:
            AdvisorError: If the conversation is over.
        """
        with self._lock:
            self._check_open()
            return self._take_turn(self._understand(text), text[:LONGEST_RECORDED_TEXT])

    def send(self, moves: Moves) -> Reply:
        """Take a turn in moves, and return the advisor's reply.

        A move that names something that the catalog lacks, or that makes no sense now, changes
        nothing, and the reply says so.

        Args:
            moves: A user move or its dict, or a list of them.

        Raises:
            AdvisorError: If a move is malformed or is a system move, or the conversation is over.
        """
        given = to_user_moves(moves, "Words go to say. The method send takes")
        with self._lock:
            self._check_open()
            return self._take_turn(given, None)

    def follow_up(self, said: str | Moves) -> Reply:
        """Take a turn even if the conversation is over, and return the advisor's reply.

        After the close, a question about the chosen item is answered, and `done` stays true.
        Undo takes the choice back, unlearns it, and opens the conversation again.

        Args:
            said: Text, as for `say`, or moves, as for `send`.
        """
        with self._lock:
            if isinstance(said, str):
                return self._take_turn(self._understand(said), said[:LONGEST_RECORDED_TEXT])
            return self._take_turn(
                to_user_moves(said, "The method follow_up takes words, or"), None
            )

    def matches(self) -> list[Item]:
        """Return the items that meet the hard wishes and were not turned down, best first."""
        search = self._situation.search
        profile = self._profile_for(is_for_other=self._situation.is_for_other)
        return [search.item_at(row) for row in search.ranked(profile).tolist()]

    def _profile_for(self, *, is_for_other: bool) -> Profile:
        if not is_for_other:
            return self._own_profile
        self._stranger_profile = self._stranger_profile or self._parts.profile(None)
        return self._stranger_profile

    def _check_open(self) -> None:
        if self.reply.done:
            raise AdvisorError("This conversation is over. Start a new one with Advisor.start.")

    def _understand(self, text: str) -> list[UserMove]:
        now = self._situation
        context = Context(
            self.reply.move,
            now.search,
            self._parts.clock(),
            listed=now.listed,
            topic=now.topic,
            offers=now.offers,
            history=now.history,
            last_moves=now.last_moves,
            mentioned=now.mentioned,
            last_offer=now.last_offer,
        )
        return interpret(self._parts.interpreter, text, context.after, context)

    def _take_turn(self, moves: Sequence[UserMove], text: str | None) -> Reply:
        if asks_to_erase(self.reply.move) and _ERASE in moves:
            return self._erase()
        seen, present = self.transcript.turns[-1].reply.open, self._situation.open
        safe = self._unseen.safe_moves(moves, seen, present, is_typed=text is not None)
        update = machine.apply(self._situation, safe)
        profile = self._profile_for(is_for_other=update.is_for_other)
        move = respond(update, self._parts.policy, profile)
        if update.state == "closed":  # the record is complete, and nothing has changed
            self.reply = self._reply(update, move, ())
            return self.reply
        reply = self._finish_turn(update, move, text)
        if self._has_learned_from_itself and self.transcript.is_reopened:
            own = self._parts.profile(self.transcript.user, apart_from=self.id)
            self._begin(self.transcript, own)
            self.reply = self.replies[-1] = reply
        return reply

    @time_limit()  # for the erasure and the new opening together
    def _erase(self) -> Reply:
        """Erase the user, this conversation included, and begin it again as with a new user."""
        self._parts.store.forget(self.transcript.catalog, self.transcript.user)
        self._begin(replace(self.transcript, turns=()), self._parts.profile(None), _ERASE)
        return self.reply

    def _finish_turn(self, update: StateUpdate, move: SystemMove, text: str | None) -> Reply:
        constraints = update.search.wishes
        turn = Turn((*update.taken, *update.unclear), constraints, move, self._parts.clock(), text)
        transcript = self.transcript.with_turn(with_fingerprints(turn, self.catalog))
        # The record comes first: if it fails, the turn never happened.
        self._parts.store.record(transcript, self._parts.model)
        self.transcript = transcript
        self._unseen = UnseenChanges()
        self._advance(update, move)
        after_turn(self._parts.policy, transcript)
        return self.reply

    def _advance(self, update: StateUpdate, move: SystemMove) -> None:
        before, proposal = update.situation, move.open or move
        details = before.details
        if not isinstance(move, ProvideDetail):
            details += tuple([m.attribute or "" for m in update.taken if isinstance(m, AskDetail)])
        machine.advance(update, proposal)
        self._situation = DialogueState(
            update.search,
            update.state,
            proposal,
            details=() if isinstance(proposal, RecommendItem) else details,
            previous=before if update.changed else before.previous,
            listed=proposal if isinstance(proposal, ListItems) else before.listed,
            topic=_topic_after(move, update),
            offers=tuple(dict.fromkeys([*before.offers, *offered_item_ids(proposal)])),
            history=before.history,
            is_for_other=update.is_for_other,
            last_moves=tuple(update.taken) if update.changed else before.last_moves,
            mentioned=tuple(dict.fromkeys([*before.mentioned, *alternative_item_ids(proposal)])),
            last_offer=_last_offer(proposal, before),
        )
        self.reply = self._reply(update, move, details)
        self.replies.append(self.reply)

    def _reply(self, update: StateUpdate, move: SystemMove, details: tuple[str, ...]) -> Reply:
        parts, disclosed = self._parts, None
        if isinstance(move, TellMemory):
            own = parts.profile(self.transcript.user)
            disclosed = disclosed_profile(parts.policy, update.search, own)
        context = ReplyContext(
            update.search,
            update.taken,
            update.problems,
            details,
            topic=self._situation.topic,
            before=update.situation.search,
            profile=disclosed,
            answered=update.situation.open,
        )
        profile = self._profile_for(is_for_other=update.is_for_other)
        return Reply(move, context, profile, parts.speaker)

    def _replay(self, lost_rules: list[Unclear]) -> None:
        """Go through the recorded turns again. The catalog may have lost what they name."""
        turns = self.transcript.turns
        for turn in turns:
            update = machine.apply(self._situation, turn.moves)
            # Even a move that can no longer be taken is what a later undo took back.
            update.changed = not all(isinstance(m, Question | Undo) for m in turn.moves)
            update.search = catalog_changes.with_recorded_wishes(update.search, turn.constraints)
            update.problems = list(update.unclear)
            if turn is turns[0]:
                update.problems += lost_rules
            if turn is turns[-1]:
                update.problems += self._unseen.lost_wishes
            move = catalog_changes.updated_reply(turn.reply, update.search)
            if move is None:
                move = decide(update.search, self._parts.policy, self._own_profile)
                if offered_item_ids(turn.reply.open):
                    update.problems.append(Unclear(Problem.OFFER_GONE))
            self._advance(update, move)


def _last_offer(proposal: SystemMove, before: DialogueState) -> RecommendItem | None:
    if isinstance(proposal, RecommendItem):
        return proposal
    return None if isinstance(proposal, ListItems) else before.last_offer


def _topic_after(move: SystemMove, update: StateUpdate) -> str | None:
    """The item last described, or asked back about, stays the topic through side answers."""
    if isinstance(move, ProvideDetail):
        return move.item_id
    if isinstance(move, Close | RecommendItem):  # an offer that is put again is what a yes takes
        return None
    doubts = [p.words for p in update.problems if p.problem is Problem.UNSURE_CHOICE]
    if doubts and update.search.catalog.row_of(doubts[0]) is not None:
        return doubts[0]
    is_aside = move.open == update.situation.open and not update.changed
    return update.situation.topic if is_aside and not isinstance(move, CompareItems) else None
