"""A PulseAudio server of our own, with null sinks for devices, and what is played into them."""

import os
import subprocess
import tempfile
import time
from contextlib import contextmanager
from pathlib import Path

import numpy as np

RATE_HZ = 48000


def wait_for(condition, seconds=20):
    """The condition's first true value."""
    deadline = time.monotonic() + seconds
    while not (value := condition()):
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.01)
    return value


def silences_ms(pcm, shortest_ms=2):
    """The length of each run of digital silence between the first sound and the last."""
    runs = np.diff(np.flatnonzero(pcm.any(axis=1))) - 1
    return [ms for ms in (runs[runs > 0] * 1000 / RATE_HZ).tolist() if ms >= shortest_ms]


class Pulse:
    def __init__(self):
        # A socket's path must be short.
        self._folder = tempfile.TemporaryDirectory(prefix="pulse")
        self._socket = Path(self._folder.name, "socket")
        self._server = None
        self.environment = {"PULSE_SERVER": f"unix:{self._socket}", "SDL_AUDIODRIVER": "pulseaudio"}

    def start(self):
        self._socket.unlink(missing_ok=True)
        home = dict.fromkeys(["HOME", "XDG_RUNTIME_DIR", "XDG_CONFIG_HOME"], self._folder.name)
        self._server = subprocess.Popen(
            [
                *["pulseaudio", "-n", "--daemonize=no", "--exit-idle-time=-1", "--use-pid-file=no"],
                *["-L", "module-null-sink " + " ".join(_sink("speakers", 2))],
                *["-L", f"module-native-protocol-unix auth-anonymous=1 socket={self._socket}"],
            ],
            env=os.environ | home,
            stderr=subprocess.DEVNULL,
        )
        wait_for(self._socket.exists)

    def kill(self):
        if self._server:
            self._server.kill()
            self._server.wait()

    def close(self):
        self.kill()
        self._folder.cleanup()

    def plug_in(self, name, channels=2):
        """Add a device as the default, and return what `pull_out` takes."""
        module = self._pactl("load-module", "module-null-sink", *_sink(name, channels))
        self._pactl("set-default-sink", name)
        return module

    def pull_out(self, module):
        self._pactl("unload-module", module)

    @contextmanager
    def listening(self, sink="speakers"):
        """A function that returns all that the sink has played since."""
        with tempfile.NamedTemporaryFile() as file:
            command = [
                "parec",
                "-d",
                f"{sink}.monitor",
                f"--rate={RATE_HZ}",
                "--channels=2",
                "--latency-msec=20",
            ]
            recorder = subprocess.Popen(
                [*command, "--format=s16le"], env=os.environ | self.environment, stdout=file
            )
            try:
                yield lambda: np.fromfile(file.name, "<i2", Path(file.name).stat().st_size // 4 * 2).reshape(
                    -1, 2
                )
            finally:
                recorder.kill()
                recorder.wait()

    def _pactl(self, *words):
        return subprocess.check_output(
            ["pactl", *words], env=os.environ | self.environment, text=True
        ).strip()


def _sink(name, channels):
    # Without norewinds an idle null sink sleeps for two seconds at a time.
    properties = f"sink_properties=device.description={name}"
    return f"sink_name={name}", properties, f"rate={RATE_HZ}", f"channels={channels}", "norewinds=1"
