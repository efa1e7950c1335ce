"""One side of a duel of whole conversations."""

from dataclasses import dataclass

from advisor.moves import Transcript
from advisor.policies.forwarding import ForwardingPolicy
from simulator.duel.log import DuelLog


@dataclass
class SidePolicy(ForwardingPolicy):
    """A policy that acts as `policy` does, and logs each conversation as its side's."""

    log: DuelLog
    side: int
    name_in_transcripts: str

    def after_turn(self, transcript: Transcript) -> None:
        """Log a conversation at its first turn, also when it was erased and begins again."""
        if len(transcript.turns) == 1:
            self.log.record_conversation(transcript, self.side)
        super().after_turn(transcript)
