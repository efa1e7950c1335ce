"""Sound as Whisper takes it, and recordings of it."""

from pathlib import Path

import av
import numpy as np
from numpy.typing import NDArray

from advisor.errors import AdvisorError

SAMPLE_RATE = 16_000
LONGEST_TURN = 29  # seconds: Whisper's window, less the recognizer's margins
Sound = NDArray[np.float32]  # one channel


class Resampler:
    """A converter of the sample rate of one channel of sound, which may come in pieces."""

    def __init__(self, old_rate: int, new_rate: int) -> None:
        self._old_rate, self._filter = old_rate, av.AudioResampler("flt", "mono", new_rate)

    def convert(self, piece: Sound, *, is_last: bool = False) -> Sound:
        """Convert a piece. Unless it is the last, a few samples are held back for the next."""
        frames = []
        if len(piece):
            frame = av.AudioFrame.from_ndarray(piece.reshape(1, -1), "flt", "mono")
            frame.sample_rate = self._old_rate
            frames += self._filter.resample(frame)
        if is_last:
            frames += self._filter.resample(None)
        return np.concatenate([np.zeros(0, "f4"), *(frame.to_ndarray()[0] for frame in frames)])


def read_recording(path: Path) -> Sound:
    """Decode a recording in any format that FFmpeg reads, stopping early if it is too long."""
    resampler, parts, length = (
        av.AudioResampler("flt", "mono", SAMPLE_RATE),
        [np.zeros(0, "f4")],
        0.0,
    )
    try:
        # A file object, and no protocols: neither a name nor a playlist may lead elsewhere.
        with (
            path.open("rb") as file,
            av.open(file, "r", options={"protocol_whitelist": "none"}) as media,
        ):
            for frame in media.decode(audio=0):
                if (length := length + frame.samples / frame.sample_rate) > LONGEST_TURN:
                    raise AdvisorError(
                        f"{path} is longer than {LONGEST_TURN} seconds. Give one file a turn."
                    )
                parts += [part.to_ndarray()[0] for part in resampler.resample(frame)]
    except (OSError, av.FFmpegError, IndexError) as error:
        cause = getattr(error, "strerror", "it has no sound")
        raise AdvisorError(
            f"{path} cannot be read: {cause}. Give a recording, such as a WAV or MP3 file."
        ) from error
    return np.concatenate(parts)
