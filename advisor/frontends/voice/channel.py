"""A chat's channel with ears and a mouth added. If either fails, the chat goes on in writing."""

import math
from collections import deque
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from threading import Event

import click

from advisor.catalog import Catalog
from advisor.dialogue import Reply
from advisor.errors import AdvisorError
from advisor.frontends.channel import Channel, Keyboard
from advisor.frontends.voice.devices import Loudspeaker, Microphone
from advisor.frontends.voice.mouth import Mouth, Playing, Writing
from advisor.frontends.voice.priming import priming
from advisor.frontends.voice.recognizer import Recognizer
from advisor.frontends.voice.sound import Sound, read_recording
from advisor.frontends.voice.synthesizers import load_synthesizer

PATIENCE = 10  # seconds of silence before it asks again
_UNSPOKEN = "Replies will only be shown."


def with_voice(
    keyboard: Keyboard,
    catalog: Catalog,
    *,
    voice: bool,
    recordings: Sequence[Path],
    speak_to: Path | None,
    recognizer: str,
    synthesizer: str | None,
) -> Channel:
    """What is quick to check comes before what may have to be downloaded."""
    sounds = deque(map(read_recording, recordings))
    microphone = Microphone() if voice and not recordings else None
    mouth: Mouth | None = None
    if speak_to:
        mouth = Writing(speak_to, load_synthesizer(synthesizer))
    elif voice:
        try:
            loudspeaker = Loudspeaker()
        except AdvisorError as error:
            _warn(error, _UNSPOKEN)
        else:
            mouth = Playing(loudspeaker, load_synthesizer(synthesizer))
    ear = Recognizer(recognizer) if microphone or sounds else None
    return Voice(keyboard, catalog, ear, sounds, microphone, mouth)


@dataclass
class Voice:
    keyboard: Keyboard
    catalog: Catalog
    recognizer: Recognizer | None
    recordings: deque[Sound]
    microphone: Microphone | None
    mouth: Mouth | None
    _greeting: str = field(default="", init=False)
    _patience: float = field(default=PATIENCE, init=False)

    @property
    def is_interactive(self) -> bool:
        return self.keyboard.is_interactive and not self.recordings

    def greet(self, greeting: str, hint: str) -> None:
        self.keyboard.greet(greeting, hint)
        self._greeting = greeting

    def hint(self, words: str) -> None:
        self.keyboard.hint(words)

    def show(self, reply: Reply) -> None:
        self.keyboard.show(reply)
        text, self._greeting = f"{self._greeting} {reply.text}", ""
        try:
            if self.mouth:
                self.mouth.say(text)
        except AdvisorError as error:
            self.mouth = None
            _warn(error, _UNSPOKEN)
        if reply.done:
            self._finish_speaking(Event())

    def part(self, farewell: Reply) -> None:
        self.keyboard.part(farewell)

    def end(self) -> None:
        if self.recordings:
            click.echo(f"Recordings left unheard: {len(self.recordings)}.", err=True)

    def ask(self, question: str) -> str:
        return self.keyboard.ask(question)

    def read(self, reply: Reply) -> str:
        if self.recordings:
            self._finish_speaking(Event())
            heard = self._words_in(self.recordings.popleft(), reply)
            self.keyboard.show_heard(heard)
            return heard
        if self.microphone:
            try:
                line = self.keyboard.read(reply, partial(self._listen, self.microphone, reply))
            except AdvisorError as error:
                self.microphone = None
                _warn(error, "You can go on by typing.")
            else:
                # Someone who has walked away is asked again only once.
                self._patience = PATIENCE if line else math.inf
                return line
        return self.keyboard.read(reply)

    def read_after_choice(self, reply: Reply) -> str:
        if self.recordings:
            return self.read(reply)
        listen = partial(self._listen, self.microphone, reply) if self.microphone else None
        self._patience = PATIENCE
        try:
            return self.keyboard.read_after_choice(reply, listen)
        except AdvisorError as error:
            _warn(error, "Your choice stands.")
            return ""

    def _listen(self, microphone: Microphone, reply: Reply, stop: Event) -> str:
        self._finish_speaking(stop)  # or it would hear itself
        sound = microphone.record(stop, self._patience)
        return "" if stop.is_set() else self._words_in(sound, reply)

    def _words_in(self, sound: Sound, reply: Reply) -> str:
        return self.recognizer.hear(sound, priming(reply, self.catalog)) if self.recognizer else ""

    def _finish_speaking(self, stop: Event) -> None:
        if self.mouth:
            self.mouth.finish(stop)


def _warn(error: AdvisorError, instead: str) -> None:
    click.echo(f"{error} {instead}", err=True)
