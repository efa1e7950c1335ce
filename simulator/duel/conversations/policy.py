"""One side of a duel of whole conversations."""

from dataclasses import dataclass

from advisor.moves import Transcript
from advisor.policies.forwarding import ForwardingPolicy
from simulator.duel.log import DuelLog


@dataclass
class SidePolicy(ForwardingPolicy):
    """Holds conversations as `policy` does, and notes in the ledger that they are this side's."""

    log: DuelLog
    side: int
    name_in_transcripts: str

    def after_turn(self, transcript: Transcript) -> None:
        """An opening is noted, also when a conversation was erased and begins again."""
        if len(transcript.turns) == 1:
            self.log.record_conversation(transcript, self.side)
        super().after_turn(transcript)
