"""A channel that adds speech to a written one. If speech fails, the chat goes on in writing."""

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
from advisor.frontends.channel import Channel, TextChannel
from advisor.frontends.voice.devices import Loudspeaker, Microphone
from advisor.frontends.voice.output import FileOutput, LoudspeakerOutput, SpeechOutput
from advisor.frontends.voice.recognition_prompt import recognition_prompt
from advisor.frontends.voice.recognizer import Recognizer
from advisor.frontends.voice.sound import Sound, read_recording
from advisor.frontends.voice.synthesizers import load_synthesizer

SILENCE_SECONDS = 10  # before it asks again
_UNSPOKEN = "Replies will only be shown."


def with_voice(
    text_channel: TextChannel,
    catalog: Catalog,
    *,
    voice: bool,
    recordings: Sequence[Path],
    speak_to: Path | None,
    recognizer: str,
    synthesizer: str | None,
) -> Channel:
    """Add speech input and output to a channel, as the options of `advisor chat` ask.

    Recordings and devices are checked first, since a model may take long to download.
    """
    sounds = deque(map(read_recording, recordings))
    microphone = Microphone() if voice and not recordings else None
    output: SpeechOutput | None = None
    if speak_to:
        output = FileOutput(speak_to, load_synthesizer(synthesizer))
    elif voice:
        try:
            loudspeaker = Loudspeaker()
        except AdvisorError as error:
            _warn(error, _UNSPOKEN)
        else:
            output = LoudspeakerOutput(loudspeaker, load_synthesizer(synthesizer))
    speech_recognizer = Recognizer(recognizer) if microphone or sounds else None
    return VoiceChannel(text_channel, catalog, speech_recognizer, sounds, microphone, output)


@dataclass
class VoiceChannel:
    """A `Channel` that hears recordings and then the microphone, and speaks its replies."""

    text_channel: TextChannel
    catalog: Catalog
    recognizer: Recognizer | None
    recordings: deque[Sound]
    microphone: Microphone | None
    output: SpeechOutput | None
    _greeting: str = field(default="", init=False)
    _silence_seconds: float = field(default=SILENCE_SECONDS, init=False)

    @property
    def is_interactive(self) -> bool:
        """Whether a person is at the other end, and no recordings are left to play."""
        return self.text_channel.is_interactive and not self.recordings

    def greet(self, greeting: str, hint: str) -> None:
        """Show the greeting. It is spoken with the first reply."""
        self.text_channel.greet(greeting, hint)
        self._greeting = greeting

    def hint(self, words: str) -> None:
        """Show the words, without speaking them."""
        self.text_channel.hint(words)

    def show(self, reply: Reply) -> None:
        """Show the reply, and begin to speak it."""
        self.text_channel.show(reply)
        text, self._greeting = f"{self._greeting} {reply.text}", ""
        try:
            if self.output:
                self.output.say(text)
        except AdvisorError as error:
            self.output = None
            _warn(error, _UNSPOKEN)
        if reply.done:
            self._finish_speaking(Event())

    def show_farewell(self, farewell: Reply) -> None:
        """Show the farewell, without speaking it."""
        self.text_channel.show_farewell(farewell)

    def end(self) -> None:
        """Report any recordings that were left over."""
        if self.recordings:
            click.echo(f"Recordings left unheard: {len(self.recordings)}.", err=True)

    def ask(self, question: str) -> str:
        """Ask the question in writing."""
        return self.text_channel.ask(question)

    def read(self, reply: Reply) -> str:
        """Take the next recording, or else what is spoken or typed."""
        if self.recordings:
            self._finish_speaking(Event())
            heard = self._transcribe(self.recordings.popleft(), reply)
            self.text_channel.show_heard(heard)
            return heard
        if self.microphone:
            try:
                line = self.text_channel.read(reply, partial(self._listen, self.microphone, reply))
            except AdvisorError as error:
                self.microphone = None
                _warn(error, "You can go on by typing.")
            else:
                # Someone who has walked away is asked again only once.
                self._silence_seconds = SILENCE_SECONDS if line else math.inf
                return line
        return self.text_channel.read(reply)

    def read_after_choice(self, reply: Reply) -> str:
        """Take the next recording, or else what is spoken or typed; empty after a silence."""
        if self.recordings:
            return self.read(reply)
        listen = partial(self._listen, self.microphone, reply) if self.microphone else None
        self._silence_seconds = SILENCE_SECONDS
        try:
            return self.text_channel.read_after_choice(reply, listen)
        except AdvisorError as error:
            _warn(error, "Your choice stands.")
            return ""

    def _listen(self, microphone: Microphone, reply: Reply, stop: Event) -> str:
        self._finish_speaking(stop)  # or it would hear itself
        sound = microphone.record(stop, self._silence_seconds)
        return "" if stop.is_set() else self._transcribe(sound, reply)

    def _transcribe(self, sound: Sound, reply: Reply) -> str:
        return (
            self.recognizer.hear(sound, recognition_prompt(reply, self.catalog))
            if self.recognizer
            else ""
        )

    def _finish_speaking(self, stop: Event) -> None:
        if self.output:
            self.output.finish(stop)


def _warn(error: AdvisorError, instead: str) -> None:
    click.echo(f"{error} {instead}", err=True)
