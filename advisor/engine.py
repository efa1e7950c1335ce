"""The `Advisor`, which wires the parts together and starts conversations."""

import secrets
import time
from collections.abc import Callable, Iterable, Mapping
from numbers import Integral

import numpy as np

from advisor.catalog import Catalog
from advisor.dialogue import Conversation, Parts
from advisor.dialogue.catalog_changes import with_rules
from advisor.dialogue.search_result import SearchResult, find
from advisor.errors import AdvisorError
from advisor.language import DefaultInterpreter, Interpreter, Speaker, interpret
from advisor.language.model.client import Model
from advisor.language.understanding.interpreter import context_for
from advisor.moves import SystemMove, Transcript, UserMove
from advisor.moves.from_dicts import Moves, to_user_moves
from advisor.moves.item_ids import with_current_ids
from advisor.personalization import Profile
from advisor.personalization.choices import Choice, DatedChoice, rows_by_id
from advisor.personalization.persistent_moves import persistent_moves_in
from advisor.personalization.user_names import LONGEST_USER_NAME, is_user_name
from advisor.policies import Policy, load_policy, model_of
from advisor.policies.plug_ins import load_plug_in
from advisor.retrieval import Ranker, Search
from advisor.store import MemoryStore, StoreSource, open_store

DEFAULT_POLICY = "adaptive"
_GIVE_PAIRS = (
    'Give pairs of a user and an item\'s id, as texts or whole numbers: [("ann", "17")], '
    "or a DataFrame's two columns with itertuples(index=False)."
)


class Advisor:
    """A recommender that holds conversations about one catalog, and learns from them.

    Threads may share an advisor, and there is nothing to close.

    Args:
        catalog: The items to choose from.
        policy: What decides the advisor's moves: a built-in name, `module:name`, or an object.
        store: Where conversations are kept: the path of a SQLite file, a postgresql:// address,
            or a `Store`. Without one, only profiles are kept, in memory.
        interpreter: An object that turns text into moves, in place of the built-in one.
        model: A language model to do that instead: a name that the llm library knows, or a
            function from a prompt and a JSON schema to JSON.
        ranker: An object that scores the matches, in place of the user's profile.
        seed: Decides a policy's random choices.
        clock: Gives the time, in seconds since 1970.

    >>> chat = Advisor(Catalog.demo()).start("ann")
    >>> chat.say("cheap Chinese in Palo Alto").match_count
    2
    """

    def __init__(
        self,
        catalog: Catalog,
        *,
        policy: str | Policy = DEFAULT_POLICY,
        store: StoreSource | None = None,
        interpreter: Interpreter | None = None,
        model: Model | None = None,
        ranker: Ranker | None = None,
        seed: int = 0,
        clock: Callable[[], float] = time.time,
    ) -> None:
        if not isinstance(catalog, Catalog):
            raise AdvisorError(f"Advisor needs a Catalog, not {catalog!r}. Use Catalog.load(path).")
        self.catalog = catalog
        chosen = load_policy(policy)
        own_name = getattr(chosen, "name_in_transcripts", type(chosen).__name__)
        self._policy_name = policy if isinstance(policy, str) else own_name
        self._seed = seed
        if not isinstance(clock(), int | float):
            raise AdvisorError("The clock must give seconds, as time.time does.")
        if ranker is not None:
            ranker = load_plug_in(ranker, "ranker", {}, "score")
        interpreter = interpreter_for(catalog, interpreter, model)
        self._search = Search(catalog, catalog.rows, ranker=ranker).restarted()  # what is in stock
        self._parts = Parts(
            catalog,
            chosen,
            model_of(chosen, catalog),
            MemoryStore(keeps_transcripts=False) if store is None else open_store(store),
            interpreter,
            Speaker(catalog),
            clock,
        )
        self._parts.store.enrol(catalog)

    def start(self, user: str) -> Conversation:
        """Start a conversation. Its `reply` already asks or offers something.

        Args:
            user: Any name for the person. What is learned is kept under it.
        """
        transcript = Transcript(secrets.token_hex(16), self.catalog.name, user, self._policy_name)
        return self._conversation(transcript)

    def resume(self, conversation_id: str, *, finished: bool = False) -> Conversation:
        """Continue a stored conversation where it left off.

        Args:
            conversation_id: A `Conversation.id`, such as one from `unfinished`.
            finished: Whether to allow one that is over, for `Conversation.follow_up`.

        Raises:
            AdvisorError: If it is not stored, is over, or ended on an item that is gone.
        """
        transcript = self._parts.store.transcript(conversation_id)
        if transcript is None or transcript.catalog != self.catalog.name:
            raise AdvisorError(
                f'No conversation "{conversation_id}" about {self.catalog.name} is stored. '
                "Only an Advisor made with store= keeps conversations."
            )
        if transcript.is_finished and not finished:
            raise AdvisorError("That conversation is over. Start a new one with Advisor.start.")
        chosen = with_current_ids(transcript, self.catalog).chosen_id
        if chosen is not None and self.catalog.row_of(chosen) is None:
            raise AdvisorError("That conversation ended on an item that is gone. Start a new one.")
        return self._conversation(transcript)

    def unfinished(self, user: str) -> list[str]:
        """Return the ids of a user's conversations that can be resumed, oldest first.

        Args:
            user: The name that was given to `start`.
        """
        return self._parts.store.unfinished(self.catalog.name, checked_user(user))

    def understand(self, text: str, *, after: SystemMove | None = None) -> list[UserMove]:
        """Return the moves in an utterance, without taking a turn.

        Args:
            text: What a user typed or said.
            after: The advisor's move that it answers, such as `reply.move`.
        """
        if not isinstance(after, SystemMove | None):
            raise AdvisorError(f"after is a system move, such as reply.move, not {after!r:.60}.")
        context = context_for(self.catalog, after, self._parts.clock())
        return interpret(self._parts.interpreter, text, after, context)

    def find(self, moves: Moves, user: str | None = None, count: int = 10) -> SearchResult:
        """Search the catalog once, with no conversation. Nothing is stored or learned.

        Args:
            moves: A user move or its dict, or a list of them.
            user: Whose standing rules hold, and whose tastes rank the matches.
            count: How many of the best matches to return.

        Raises:
            AdvisorError: If a move is malformed, or names something that the catalog lacks.
        """
        given = to_user_moves(moves, "For words, call understand first. The method find takes")
        profile = self._parts.profile(None) if user is None else self.profile(user)
        search = with_rules(self._search.changed(user=user or ""), profile.history.rules.values())
        return find(search, given, profile, count, self._parts.speaker)

    def profile(self, user: str) -> Profile:
        """Return what has been learned from a user's finished conversations.

        Args:
            user: The name that was given to `start`. An unknown one gets a new user's profile.
        """
        return self._parts.profile(checked_user(user))

    def import_history(self, choices: Iterable[tuple[str | int, str | int]]) -> None:
        """Learn from choices that were made elsewhere, in addition to any imported before.

        Args:
            choices: Pairs of a user and an item's id, oldest first. A whole number stands for its
                digits.

        Raises:
            AdvisorError: If any pair is wrong. None is then imported.
        """
        if isinstance(choices, str | bytes | Mapping) or not isinstance(choices, Iterable):
            raise AdvisorError(
                f"{choices!r:.60} is not a list of choices. {_GIVE_PAIRS} "
                "For a file, run: advisor history import FILE"
            )
        checked = list(map(_checked_choice, choices))
        item_ids = dict.fromkeys(item_id for _, item_id in checked)
        known = rows_by_id(self.catalog, item_ids)
        for item_id in item_ids:
            if item_id not in known:
                self.catalog.item(item_id)  # raises the catalog's own error
        dated = [DatedChoice(*choice).with_fingerprint(self.catalog) for choice in checked]
        self._parts.store.import_choices(self.catalog.name, dated)

    def forget(self, user: str) -> None:
        """Erase a user's conversations and choices in this catalog, and all learned from them.

        Args:
            user: The name that was given to `start`.
        """
        self._parts.store.forget(self.catalog.name, checked_user(user))

    def _conversation(self, transcript: Transcript) -> Conversation:
        if persistent_moves_in(transcript):
            profile = self._parts.profile(transcript.user, apart_from=transcript.id)
        else:
            profile = self.profile(transcript.user)
        search = self._search.changed(
            seed=f"{self._seed} {transcript.user} {profile.conversations}",
            user=transcript.user,
            conversation=transcript.id,
        )
        return Conversation(self._parts, transcript, search, profile)


def interpreter_for(
    catalog: Catalog, interpreter: Interpreter | None = None, model: Model | None = None
) -> Interpreter:
    """Return the given interpreter, or one that calls the model, or else the built-in one."""
    if interpreter is not None and model is not None:
        raise AdvisorError("A model reads the lines in an interpreter's place. Give only one.")
    if interpreter is not None:
        plug_in: Interpreter = load_plug_in(interpreter, "interpreter", {}, "understand")
        return plug_in
    if model is None:
        return DefaultInterpreter(catalog)
    from advisor.language.model.interpreter import ModelInterpreter

    return ModelInterpreter(catalog, model)


def _checked_choice(choice: object) -> Choice:
    match choice.tolist() if isinstance(choice, np.ndarray) else choice:
        case (bool(), _) | (_, bool()):
            pass
        case (str() | Integral() as user, str() | Integral() as item_id):
            return checked_user(str(user)), str(item_id)
    raise AdvisorError(f"{choice!r:.60} is not a choice. {_GIVE_PAIRS}")


def checked_user(user: str) -> str:
    """Return a user's name unchanged, or raise an error if it cannot be one."""
    if isinstance(user, str) and is_user_name(user):
        return user
    raise AdvisorError(
        f"{user!r:.60} cannot name a user. Use 1 to {LONGEST_USER_NAME} printable characters."
    )
