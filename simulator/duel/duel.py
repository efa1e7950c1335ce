"""`Duel`: two advisors behind the interface of one, so that a front end needs no change."""

import time
from collections.abc import Callable, Sequence
from typing import Any

from advisor.catalog import Catalog
from advisor.dialogue import Conversation
from advisor.dialogue.search_result import SearchResult
from advisor.engine import DEFAULT_POLICY, Advisor, checked_user, interpreter_for
from advisor.errors import AdvisorError
from advisor.frontends.backend import RATINGS
from advisor.language.model.client import Model
from advisor.moves.from_dicts import Moves
from advisor.moves.system import LONGEST_LIST
from advisor.personalization import Profile
from advisor.policies import Policy, load_policy
from advisor.retrieval import Ranker
from advisor.store import StoreSource, open_store
from simulator.duel.blind_policy import BlindPolicy
from simulator.duel.conversations.policy import SidePolicy
from simulator.duel.lists.policy import InterleavingPolicy
from simulator.duel.lists.rankers import is_policy, load_ranker
from simulator.duel.log import CONVERSATIONS, DuelLog
from simulator.duel.presentation import get_presentation, whose_turn
from simulator.duel.rounds import Weights
from simulator.duel.stored import report_from_store
from simulator.recommenders import Recommender, names_of
from simulator.reports import Report

Side = str | Policy | Ranker | Recommender


def choose_presentation(sides: Sequence[Side], given: str | None) -> str:
    """Return the given presentation, or else "conversations" for two policies, or "merged"."""
    chosen = given or (CONVERSATIONS if all(map(is_policy, sides)) else "merged")
    if chosen != CONVERSATIONS:
        get_presentation(chosen)  # raises if it is unknown
    return chosen


class Duel:
    """An on-line paired comparison of two sides, which can be used in place of an `Advisor`.

    Both sides share the catalog and the store, and so learn from all that is said. Making a duel
    records in the store that it has begun.

    Args:
        catalog: The items to recommend.
        first: One side: a policy, a ranker or a recommender, as a name or an object.
        second: The other side.
        store: Where conversations and rounds are kept: a path, a postgresql:// address or a
            `Store`.
        presentation: With "conversations", two policies take turns at whole conversations. With
            "merged", "contrasting" or "cascading", the sides fill lists of items. The default is
            "conversations" for two policies, and otherwise "merged".
        policy: The policy that asks the questions in a duel of lists.
        model: A language model to read what users type.
        top: The length of each list, from 2 to 10.
        seed: Decides all that is random.
        clock: Returns the time in seconds.

    Raises:
        AdvisorError: If a side or the presentation is unknown, or `top` is out of range.
    """

    def __init__(
        self,
        catalog: Catalog,
        first: Side,
        second: Side,
        *,
        store: StoreSource,
        presentation: str | None = None,
        policy: str | Policy = DEFAULT_POLICY,
        model: Model | None = None,
        top: int = 4,
        seed: int = 0,
        clock: Callable[[], float] = time.time,
    ) -> None:
        sides: list[Any] = [first, second]
        self.presentation = choose_presentation(sides, presentation)
        if top not in range(2, LONGEST_LIST + 1):
            raise AdvisorError(f"A list cannot have {top!r} items. Give 2 to {LONGEST_LIST}.")
        self.catalog, self._seed = catalog, seed
        self._store = store = open_store(store)
        self._log = DuelLog(store.remarks, catalog.name, names_of(sides), self.presentation)
        policies: list[Policy]
        if self.presentation == CONVERSATIONS:
            policies = [self._side_policy(side, number) for number, side in enumerate(sides)]
        else:
            rankers = [load_ranker(s, catalog, self._store, seed + n) for n, s in enumerate(sides)]
            policies = [
                InterleavingPolicy(self._blind(load_policy(policy)), rankers, self._log, top, seed)
            ]
        interpreter = interpreter_for(catalog, model=model)
        self._advisors = [
            Advisor(
                catalog, policy=side, store=store, interpreter=interpreter, seed=seed, clock=clock
            )
            for side in policies
        ]
        self._log.record_start()

    def _side_policy(self, side: str | Policy, number: int) -> Policy:
        policy = load_policy(side)
        name = side if isinstance(side, str) else type(policy).__name__
        return SidePolicy(self._blind(policy), self._log, number, name)

    def _blind(self, policy: Policy) -> Policy:
        return BlindPolicy(policy, self.profile)

    def start(self, user: str) -> Conversation:
        """Begin a conversation for the user with this id, with the side whose turn it is."""
        if self.presentation != CONVERSATIONS:
            return self._advisors[0].start(user)
        held = self._log.entries("holder", checked_user(user))
        # The sides alternate, and a coin says which has a user's first conversation.
        side = 1 - self._log.side_of(held[-1]) if held else whose_turn(self._seed, user, 0)
        return self._advisors[side].start(user)

    def resume(self, conversation_id: str, *, finished: bool = False) -> Conversation:
        """Reopen a stored conversation, with the side that began it.

        One that was begun outside the duel goes to the first side, and is no part of a round.

        Args:
            conversation_id: The conversation's `id`.
            finished: Whether a conversation that has ended may be reopened too.

        Returns:
            The conversation, as it was left.

        Raises:
            AdvisorError: If there is no such conversation to resume.
        """
        chat = self._store.transcript(conversation_id)
        held = self._log.entries("holder", chat.user) if chat else []
        sides = (self._log.side_of(e) for e in held if e.conversation == conversation_id)
        return self._advisors[next(sides, 0)].resume(conversation_id, finished=finished)

    def unfinished(self, user: str) -> list[str]:
        """Return the ids of the user's conversations that can be resumed."""
        return self._advisors[0].unfinished(user)

    def find(self, moves: Moves, user: str | None = None, count: int = 10) -> SearchResult:
        """Search outside a conversation, as `Advisor.find` does.

        The first side answers, and it is not a round.

        Args:
            moves: The wishes, as moves or their dicts.
            user: The user whose profile ranks the matches, if any.
            count: The most items to return.

        Returns:
            The best matches, and how many there are in all.
        """
        return self._advisors[0].find(moves, user, count)

    def profile(self, user: str) -> Profile:
        """Return the user's profile, always by one model, so that it gives no side away."""
        return self._advisors[0].profile(user)

    def forget(self, user: str) -> None:
        """Erase the user's data, and with it their rounds."""
        self._advisors[0].forget(user)

    def rate(self, conversation_id: str, rating: int) -> None:
        """Record the user's rating of a finished conversation.

        The latest rating counts, unless the ending that it rates is undone.

        Args:
            conversation_id: The conversation's `id`.
            rating: A whole number from 1 to 5.

        Raises:
            AdvisorError: If the conversation is unknown or unfinished, or the rating is out of
                range.
        """
        chat = self._store.transcript(conversation_id)
        if chat is None or not chat.is_finished or rating not in RATINGS:
            raise AdvisorError(
                "A rating is a whole number from 1 to 5, for a finished conversation."
            )
        self._log.record_rating(chat, int(rating))

    def report(self, *, weights: Weights | None = None, lead: int = 1) -> Report:
        """Report the results of the duel so far.

        Args:
            weights: Changes to what actions on a listed item earn, such as `{"ask_detail": 0.5}`.
            lead: How many rounds ahead a side must get to win a user.

        Returns:
            The same tables as `report_duel`.

        Raises:
            AdvisorError: If an action is unknown, or a weight or the lead is not a valid number.
        """
        return report_from_store(self._store, self._log, weights, lead)
