"""The microphone and the loudspeaker, as virtual devices of a PulseAudio server of our own."""

import os
import shutil
import subprocess
import tempfile
import time
from pathlib import Path

import numpy as np
import pexpect
import pytest

from advisor.frontends.voice.sound import SAMPLE_RATE

pytestmark = [
    pytest.mark.voice,
    pytest.mark.skipif(not shutil.which("pulseaudio"), reason="needs PulseAudio"),
]


@pytest.fixture
def studio():
    """The environment of a program whose microphone hears `room`, and that plays to `speaker`."""
    with tempfile.TemporaryDirectory() as home:  # short, as a socket's path must be
        socket = Path(home, "socket")
        Path(home, "asound.conf").write_text(
            "pcm.!default { type asym\n"
            "  playback.pcm { type pulse device speaker }\n"
            "  capture.pcm { type pulse device room.monitor } }\n"
        )
        environment = os.environ | {
            "PULSE_SERVER": f"unix:{socket}",
            "ALSA_CONFIG_PATH": f"{home}/asound.conf",
            "XDG_RUNTIME_DIR": home,
            "XDG_CONFIG_HOME": home,
            "TERM": "xterm",
            "PROMPT_TOOLKIT_NO_CPR": "1",
        }
        modules = [
            "module-null-sink sink_name=room norewinds=1",
            "module-null-sink sink_name=speaker norewinds=1",
            f"module-native-protocol-unix socket={socket} auth-anonymous=1",
        ]
        start = ["pulseaudio", "-n", "--exit-idle-time=-1", *(f"--load={m}" for m in modules)]
        with subprocess.Popen(start, env=environment, stderr=subprocess.DEVNULL) as server:
            while not socket.exists() and server.poll() is None:
                time.sleep(0.05)
            yield environment
            server.terminate()


def wait_until_it_listens(studio):
    for _ in range(600):
        if subprocess.check_output(["pactl", "list", "short", "source-outputs"], env=studio).count(
            b"\n"
        ):
            return time.sleep(0.3)
        time.sleep(0.1)
    pytest.fail("the microphone was never opened")


def test_one_can_speak_type_and_say_nothing(studio, command, spoken):
    def speak(text):
        wav = spoken(text)
        wait_until_it_listens(studio)
        subprocess.run(["paplay", "--device=room", wav], env=studio, check=True)

    arguments = [*command[1:], "--voice", "--policy", "paper"]
    with pexpect.spawn(command[0], arguments, env=studio, encoding="utf-8", timeout=90) as chat:
        chat.expect("Speak, or type")
        speak("I would like Thai food.")
        chat.expect("Heard: I would like Thai food")
        chat.expect("Heard no words")
        chat.expect("say that again")
        chat.expect("Speak, or type")
        chat.sendline("in Berkeley")
        chat.expect("One is|It is")
        speak("Yes, that sounds good.")
        chat.expect("Siam Porch it is")
        chat.expect(pexpect.EOF)
    assert chat.exitstatus == 0


def test_the_replies_come_out_of_the_loudspeaker(studio, run, write_wav, recognizer, tmp_path):
    record = ["parec", "-d", "speaker.monitor", "--format=float32le", "--channels=1"]
    with (
        (tmp_path / "heard.raw").open("wb") as raw,
        subprocess.Popen(
            [*record, f"--rate={SAMPLE_RATE}", "--latency-msec=50"], env=studio, stdout=raw
        ) as recorder,
    ):
        run("--voice", "--audio", write_wav("quiet.wav", np.zeros(9)), typed="bye\n", **studio)
        recorder.terminate()
    heard = np.trim_zeros(np.fromfile(tmp_path / "heard.raw", np.float32))
    assert "cuisine would you like" in recognizer.hear(heard)


def test_a_missing_microphone_is_named_with_its_cure(studio, run):
    Path(studio["ALSA_CONFIG_PATH"]).write_text("pcm.!default { type pulse device absent }")
    result = run("--voice", **studio)
    assert (result.returncode, "give recordings with --audio" in result.stderr) == (1, True)
