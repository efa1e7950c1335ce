"""Each case is a process of its own, since the libraries read their settings as they load."""

import os
import subprocess
import sys

import pytest

pytest.importorskip("onnxruntime")

# Stops the program at the first import of onnxruntime, so that a failure sends nothing either.
WATCH = """
import os, sys
class Watch:
    def find_spec(self, name, *_):
        if name == "onnxruntime":
            print(os.getenv("ORT_DISABLE_TELEMETRY"), os.getenv("HF_HUB_DISABLE_TELEMETRY"))
            sys.exit()
sys.meta_path.insert(0, Watch())
"""
IMPORTED_FIRST = """
import huggingface_hub.constants, onnxruntime
from advisor.catalog.search.telemetry import disable_telemetry
onnxruntime.disable_telemetry_events = lambda: print("off")
disable_telemetry()
print(huggingface_hub.constants.HF_HUB_DISABLE_TELEMETRY)
"""


def printed(program, **variables):
    inherited = {name: value for name, value in os.environ.items() if "TELEMETRY" not in name}
    environment = inherited | {"ADVISOR_MEANING": "", "HF_HUB_OFFLINE": "1"} | variables
    command = [sys.executable, "-c", program]
    done = subprocess.run(command, env=environment, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    return done.stdout.split()


@pytest.mark.parametrize(
    ("module", "call"),
    [
        ("catalog.search.model_loading", "load_embedder()"),
        ("frontends.voice.recognizer", "speech_in(np.zeros(512, 'f4'))"),
        ("frontends.voice.synthesizers", "_piper(DEFAULT_VOICE)"),
    ],
)
def test_it_is_off_before_onnxruntime_loads(module, call):
    if "voice" in module:
        pytest.importorskip("faster_whisper")
    program = f"{WATCH}import numpy as np, advisor.{module} as it; eval({call!r}, vars(it), vars())"
    assert printed(program) == ["1", "1"]


def test_it_is_turned_off_in_libraries_that_are_already_loaded():
    assert printed(IMPORTED_FIRST, ORT_DISABLE_TELEMETRY="1") == ["off", "True"]
