"""The wrapper that keeps standing rules and the history, whatever the user model is."""

from dataclasses import dataclass

from advisor.catalog import Catalog
from advisor.moves import Constraint, Describe, ProvideRelax, RateChoice, Transcript
from advisor.moves.item_ids import with_current_ids
from advisor.personalization.history import History, is_learned_from, with_choice
from advisor.personalization.model import EMPTY_TALLY, Memory, Profile, Tally, UserModel
from advisor.personalization.persistent_moves import (
    persistent_moves_in,
    stored_persistent_moves,
    with_persistent_moves,
)
from advisor.retrieval.rules import descriptions_conflict, with_rule


@dataclass(frozen=True)
class ModelWithHistory:
    """A `UserModel` that adds standing rules and a history to another's memories and profiles.

    The wrapped model never sees a conversation for which the user asked to skip learning.
    """

    catalog: Catalog
    model: UserModel

    @property
    def key(self) -> str:
        """The wrapped model's key, and the version of what is added here."""
        return f"{self.model.key}+history-1"

    def learn(self, memory: Memory, transcript: Transcript) -> Memory:
        """Add a conversation's persistent moves, and, unless learning was skipped, all the rest."""
        transcript = with_current_ids(transcript, self.catalog)
        fingerprints = dict(memory.get("fingerprints", {}))
        for turn in transcript.turns:
            fingerprints |= turn.fingerprints
        if is_learned_from(transcript):
            memory = {
                **self.model.learn(memory, transcript),
                "statements": memory.get("statements", []),
                "history": with_choice(memory.get("history", []), transcript, self.catalog),
            }
        if fingerprints:
            memory = {**memory, "fingerprints": fingerprints}
        return with_persistent_moves(memory, persistent_moves_in(transcript))

    def profile(self, memory: Memory, everyone: Tally = EMPTY_TALLY) -> Profile:
        """Return the wrapped model's profile, with its `rules` and `history` filled in."""
        rules: dict[str, Constraint] = {}
        word_rules: dict[str, Describe] = {}
        ratings: dict[str, bool] = {}
        for _, move in stored_persistent_moves(memory):
            match move:
                case Constraint():
                    rules = with_rule(self.catalog, rules, move)
                case Describe():
                    kept = (
                        old for old in word_rules.values() if not descriptions_conflict(old, move)
                    )
                    word_rules = {rule.key: rule for rule in (*kept, move)}
                case ProvideRelax(key):
                    rules.pop(key, None)
                    word_rules.pop(key, None)
                case RateChoice(liked, str(item_id)):
                    ratings[item_id] = liked
        profile = self.model.profile(memory, everyone)
        profile.rules = tuple(rules.values())
        profile.history = History(
            memory.get("history", ()), ratings, {**rules, **word_rules}, memory.get("imported", ())
        )
        return profile
