"""Synthesised requests, heard with and without priming; and the same, garbled.

Arguments: Whisper models.
"""

import sys
import tempfile
import time
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import product
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.random import Generator

from advisor import Advisor, Catalog, Reply
from advisor.frontends.tables import Row, print_rows
from advisor.frontends.voice.recognition_prompt import recognition_prompt
from advisor.frontends.voice.recognizer import Recognizer
from advisor.frontends.voice.sound import SAMPLE_RATE, Sound, read_recording
from advisor.frontends.voice.synthesizers import load_synthesizer
from advisor.moves import AttemptConstrain, Constraint, SystemMove, UserMove
from advisor.policies import Policy
from advisor.retrieval import Search

REQUESTS = 50
VOICES = ("en_US-ljspeech-medium", "en_US-john-medium", "en_GB-cori-high")
WORDINGS = {
    "cuisine": (
        "{cuisine}.",
        "I'd like {cuisine} food.",
        "How about {cuisine}?",
        "Something {price} and {cuisine}.",
        "{cuisine} in {location}, please.",
    ),
    "location": ("{location}.", "Somewhere in {location}.", "{location}, with {parking} parking."),
    "price": ("{price}, please.", "It should be {price}."),
}


@dataclass
class FixedQuestionPolicy(Policy):
    """A policy that always asks about one attribute."""

    attribute: str

    def decide(self, search: Search, profile: object) -> SystemMove:
        """Ask about the attribute."""
        return AttemptConstrain(self.attribute)


class Request(NamedTuple):
    """The advisor's question, and an answer to it as text and as speech."""

    question: Reply
    text: str
    sound: Sound


def requests(catalog: Catalog, rng: Generator) -> Iterator[Request]:
    """Synthesise requests. Values are drawn evenly, so a small town is as common as a big one."""
    voices = list(map(load_synthesizer, VOICES))
    turns = [(name, wording) for name, wordings in WORDINGS.items() for wording in wordings]
    choices = {a.name: [v for v in a.values if v != "none"] for a in catalog.attributes if a.values}
    with tempfile.TemporaryDirectory() as folder:
        for number in range(REQUESTS):
            asked, wording = turns[number % len(turns)]
            text = wording.format_map({name: rng.choice(its) for name, its in choices.items()})
            voices[number % len(voices)](text, wav := Path(folder, "request.wav"))
            question = Advisor(catalog, policy=FixedQuestionPolicy(asked)).start("ann").reply
            yield Request(question, text, read_recording(wav))


def garbled(sound: Sound, rng: Generator) -> Sound:
    """Shuffle a sound's 50 ms pieces: no words are left, but it still sounds like a voice."""
    piece = SAMPLE_RATE // 20
    return rng.permutation(sound[: len(sound) // piece * piece].reshape(-1, piece)).ravel()


def add_noise(sound: Sound, rng: Generator) -> Sound:
    """Add white noise 10 dB below the sound."""
    return (sound + rng.normal(0, sound.std() / 10**0.5, len(sound))).astype(np.float32)


def wishes(advisor: Advisor, text: str, question: Reply) -> set[UserMove]:
    """Return the constraints that the advisor reads in an answer to the question."""
    return {m for m in advisor.understand(text, after=question.move) if isinstance(m, Constraint)}


def rows_for(model: str, is_primed: bool, asked: list[Request]) -> Iterator[Row]:
    """Yield a row for taking every guess, and one for asking again when unsure."""
    advisor, recognizer, rng = Advisor(Catalog.demo()), Recognizer(model), np.random.default_rng(1)
    start = time.perf_counter()
    guesses = [
        [
            recognizer.guess(
                one, recognition_prompt(question, advisor.catalog) if is_primed else None
            )
            for one in (sound, add_noise(sound, rng), garbled(sound, rng))
        ]
        for question, _, sound in asked
    ]
    seconds = f"{(time.perf_counter() - start) / (3 * len(asked)):.1f}"
    for when_unsure in ("guesses", "asks again"):
        counts = Counter[str]()
        for (question, text, _), three in zip(asked, guesses, strict=True):
            clear, in_noise, in_garble = (
                wishes(advisor, words if is_sure or when_unsure == "guesses" else "", question)
                for words, is_sure in three
            )
            meant = wishes(advisor, text, question)
            assert meant, text
            counts["understood"] += clear == meant
            counts["wrong wish"] += bool(clear - meant)
            counts["understood in noise"] += in_noise == meant
            counts["garble as a wish"] += bool(in_garble)
        setting = {"primed": "yes" if is_primed else "no", "when unsure": when_unsure}
        yield {"model": Path(model).name, **setting, **counts, "seconds": seconds}


if __name__ == "__main__":
    spoken = list(requests(Catalog.demo(), np.random.default_rng(0)))
    settings = product(sys.argv[1:], (False, True))
    print_rows(
        [row for model, is_primed in settings for row in rows_for(model, is_primed, spoken)],
        title=f"Of {REQUESTS} synthesised requests",
    )
