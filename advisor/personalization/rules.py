"""Standing rules, which are kept whatever the user model is."""

from dataclasses import dataclass

from advisor.catalog import Catalog
from advisor.moves import Constraint, ProvideRelax, Transcript, move_from_dict
from advisor.personalization.model import NOBODY, Memory, Profile, Tally, UserModel
from advisor.retrieval.rules import with_rule


@dataclass(frozen=True)
class KeepingRules:
    """A user model that adds `rules` to another's memories and profiles."""

    catalog: Catalog
    model: UserModel

    @property
    def key(self) -> str:
        return self.model.key

    def learn(self, memory: Memory, transcript: Transcript) -> Memory:
        learned = self.model.learn(memory, transcript)
        moves = (move for turn in transcript.turns for move in turn.moves)
        if "rules" not in memory and not any(
            isinstance(move, Constraint) and move.always for move in moves
        ):
            return learned
        rules = {rule["attribute"]: move_from_dict(rule) for rule in memory.get("rules", ())}
        for _, turn in transcript.steps():
            for move in turn.moves:
                if isinstance(move, Constraint) and move.always:
                    rules = with_rule(self.catalog, rules, move)
                elif isinstance(move, ProvideRelax) and move.always:
                    rules.pop(move.attribute, None)
        return {**learned, "rules": [rule.to_dict() for rule in rules.values()]}

    def profile(self, memory: Memory, everyone: Tally = NOBODY) -> Profile:
        profile = self.model.profile(memory, everyone)
        profile.rules = tuple(map(move_from_dict, memory.get("rules", ())))
        return profile
