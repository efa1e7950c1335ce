"""Text to a WAV file, by Piper or by the system's synthesiser."""

import os
import re
import shutil
import subprocess
import wave
from collections.abc import Callable
from functools import partial
from importlib.util import find_spec
from pathlib import Path

from advisor.catalog.search.telemetry import disable_telemetry
from advisor.errors import AdvisorError
from advisor.frontends.voice.downloads import fetch_model

Synthesizer = Callable[[str, Path], None]
SYSTEM = "system"
DEFAULT_VOICE = "en_US-ljspeech-medium"
# Each reads the text from standard input, so that none of it can be an option or a command.
_PROGRAMS = {
    "say": ["--file-format=WAVE", "--data-format=LEI16", "-o", "{wav}"],
    "espeak-ng": ["-v", "en-us", "-s", "160", "--stdin", "-w", "{wav}"],
    "powershell": [
        "-NoProfile",
        "-Command",
        "Add-Type -AssemblyName System.Speech; [Console]::InputEncoding = [Text.Encoding]::UTF8;"
        "$s = New-Object Speech.Synthesis.SpeechSynthesizer; $s.SetOutputToWaveFile($env:WAV);"
        "$s.Speak([Console]::In.ReadToEnd()); $s.Dispose()",
    ],
}
_INSTALL_PIPER = 'run pip install ".[piper]" in the project\'s folder (Piper is GPL)'


def load_synthesizer(name: str | None) -> Synthesizer:
    """Load a synthesiser: `system`, or a Piper voice's name, file or folder.

    With no name it is Piper's default voice if Piper is installed, and otherwise the system's.
    """
    has_piper = find_spec("piper") is not None
    if name == SYSTEM or not (name or has_piper):
        return _system()
    if not has_piper:
        raise AdvisorError(f'The voice "{name}" needs Piper: {_INSTALL_PIPER}.')
    return _piper(name or DEFAULT_VOICE)


def _system() -> Synthesizer:
    if not (program := next(filter(shutil.which, _PROGRAMS), None)):
        raise AdvisorError(
            f"There is no speech synthesiser. Install the package espeak-ng, or {_INSTALL_PIPER}."
        )

    def synthesize(text: str, wav: Path) -> None:
        command = [program, *(word.format(wav=wav.resolve()) for word in _PROGRAMS[program])]
        environment = os.environ | {"WAV": str(wav.resolve())}
        ran = subprocess.run(command, input=text.encode(), env=environment, capture_output=True)
        if ran.returncode or not wav.exists():
            raise AdvisorError(f"{program} failed: {ran.stderr.decode(errors='replace').strip()}")

    return synthesize


def _piper(name: str) -> Synthesizer:
    disable_telemetry()
    from piper import PiperVoice

    model, settings = _files_of(name)
    try:
        voice = PiperVoice.load(model, settings)
    except Exception as error:  # ONNX Runtime raises plain ones
        raise AdvisorError(
            f'"{name}" is not a Piper voice. Give an .onnx file with its .onnx.json beside it.'
        ) from error

    def synthesize(text: str, wav: Path) -> None:
        with wav.open("wb") as file, wave.open(file, "wb") as writer:
            voice.synthesize_wav(text, writer)

    return synthesize


def _files_of(name: str) -> tuple[Path, Path]:
    from huggingface_hub import hf_hub_download

    if (path := Path(name).expanduser()).exists():
        model = min(path.glob("*.onnx"), default=path)
        return model, Path(f"{model}.json")
    if not (parts := re.fullmatch(r"(([a-z]+)_[A-Z]+)-(\w+)-(\w+)", name)):
        raise AdvisorError(
            f'There is no voice "{name}". Give {SYSTEM}, a Piper voice such as {DEFAULT_VOICE}, '
            "or its file."
        )
    locale, language, speaker, quality = parts.groups()
    stem = f"{language}/{locale}/{speaker}/{quality}/{name}"
    model, settings = (
        fetch_model(
            name + end,
            "--synthesizer",
            partial(hf_hub_download, "rhasspy/piper-voices", stem + end),
        )
        for end in (".onnx", ".onnx.json")
    )
    return model, settings
