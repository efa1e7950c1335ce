"""Speech to text, by faster-whisper."""

from functools import partial
from pathlib import Path

import numpy as np
from faster_whisper import WhisperModel, download_model
from faster_whisper.vad import VadOptions, get_speech_timestamps

from advisor.catalog.search.telemetry import disable_telemetry
from advisor.errors import AdvisorError
from advisor.frontends.voice.downloads import fetch_model
from advisor.frontends.voice.sound import SAMPLE_RATE, Sound

_SPEECH = VadOptions(min_speech_duration_ms=100, min_silence_duration_ms=300, speech_pad_ms=0)
_MARGIN = SAMPLE_RATE // 2  # around the speech, since soft consonants pass for silence
# Given noise, Whisper recites its prompt or repeats itself. It is unsure of the first, and the
# second compresses well. Whisper's own bounds, -1 and 2.4, let both through.
_LEAST_LOG_PROBABILITY = -0.5
_MOST_COMPRESSION, _MORE_A_LETTER = 1.4, 0.002  # any long text compresses somewhat
_TOKENS_A_SECOND, _MOST_TOKENS = 10, 200


def speech_in(sound: Sound) -> range:
    """Return the range of samples from the first word to the last; empty if nobody speaks."""
    disable_telemetry()  # the speech detector runs on onnxruntime
    spans = get_speech_timestamps(sound, _SPEECH)
    return range(spans[0]["start"], spans[-1]["end"]) if spans else range(0)


def _download(model: str, *, local_files_only: bool) -> str:
    folder: str = download_model(model, local_files_only=local_files_only)
    if local_files_only and not Path(folder, "model.bin").exists():
        raise FileNotFoundError(folder)  # an earlier download was cut short
    return folder


class Recognizer:
    """A speech recogniser on a Whisper `model`: a folder, a hub name, or a size such as `base`."""

    def __init__(self, model: str) -> None:
        disable_telemetry()
        folder = Path(model).expanduser()
        if not folder.is_dir():
            folder = fetch_model(model, "--recognizer", partial(_download, model))
        try:
            self._model = WhisperModel(str(folder), device="cpu", compute_type="int8")
        except Exception as error:  # CTranslate2 and the tokenizer raise plain ones
            raise AdvisorError(
                f'"{model}" is not a whole Whisper model in CTranslate2\'s format. Use a converted '
                "one, such as base, or convert it with ct2-transformers-converter: see "
                "docs/voice.md."
            ) from error

    def hear(self, sound: Sound, prompt: str | None = None) -> str:
        """Transcribe a sound; empty for silence, for noise, or where the model is unsure."""
        words, is_sure = self.guess(sound, prompt)
        return words if is_sure else ""

    def guess(self, sound: Sound, prompt: str | None) -> tuple[str, bool]:
        """Return the likeliest words, and whether to believe them."""
        if not (speech := speech_in(sound)):
            return "", False
        segments, _ = self._model.transcribe(
            np.pad(sound, _MARGIN)[speech.start : speech.stop + 2 * _MARGIN],
            language="en",
            initial_prompt=prompt,
            temperature=0,
            without_timestamps=True,
            max_new_tokens=min(_TOKENS_A_SECOND * (len(speech) // SAMPLE_RATE + 2), _MOST_TOKENS),
        )
        if not (heard := next(iter(segments), None)):  # a turn fits in one of Whisper's windows
            return "", False
        repeats = heard.compression_ratio > _MOST_COMPRESSION + _MORE_A_LETTER * len(heard.text)
        return heard.text.strip(), heard.avg_logprob >= _LEAST_LOG_PROBABILITY and not repeats
