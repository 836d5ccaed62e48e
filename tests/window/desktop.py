"""A real X server, on which `play` opens its window and xdotool presses real keys.

Import the `desktop` fixture into a test module or a conftest to use it.
"""

import os
import shutil
import signal
import subprocess
from contextlib import contextmanager

import numpy as np
import pytest

from sandbox.assets.builtin import builtin_files
from tests.live.program import playing
from tests.live.pulse import wait_for

BYTES_PER_SECOND = 22050 * 4


class Desktop:
    def __init__(self, folder, size=(1920, 1080)):
        self.folder, self.size = folder, size
        read_end, write_end = os.pipe()
        command = ["Xvfb", "-displayfd", str(write_end), "-screen", "0", "{}x{}x24".format(*size)]
        command += ["-nolisten", "tcp", "-noreset", "-fbdir", str(folder)]
        self._server = subprocess.Popen(command, pass_fds=[write_end], stderr=subprocess.DEVNULL)
        os.close(write_end)
        with os.fdopen(read_end) as announcement:
            self.display = f":{int(announcement.readline())}"

    def close(self):
        self._server.terminate()
        self._server.wait()

    def xdotool(self, *words):
        environment = os.environ | {"DISPLAY": self.display}
        command = ["xdotool", *map(str, words)]
        return subprocess.run(
            command, env=environment, capture_output=True, text=True, check=True, timeout=30
        ).stdout

    def pixels(self):
        """The whole screen, as (row, column, RGB). The server keeps it at the end of a file, as BGRX."""
        width, height = self.size
        tail = (self.folder / "Xvfb_screen0").read_bytes()[-4 * width * height :]
        return np.frombuffer(tail, np.uint8).reshape(height, width, 4)[..., 2::-1]

    @contextmanager
    def play(self, *words, **environment):
        """`sound-sandbox play`, once it has the focus and is making sound."""
        builtin_files()
        capture = self.folder / "played.raw"
        capture.write_bytes(b"")
        drivers = {"SDL_VIDEODRIVER": "x11", "SDL_AUDIODRIVER": "disk", "SDL_DISKAUDIOFILE": str(capture)}
        with playing(*words, cwd=self.folder, DISPLAY=self.display, **drivers | environment) as program:
            yield GameWindow(self, program, capture)


class GameWindow:
    """Its clock is the audio that SDL has been given, so a slow machine changes nothing."""

    def __init__(self, desktop, program, capture):
        self.desktop, self.program, self._capture = desktop, program, capture
        self.id = desktop.xdotool("search", "--sync", "--onlyvisible", "--class", "sound-sandbox").split()[0]
        self.size = (1280, 720)
        desktop.xdotool("windowmove", self.id, 0, 0, "windowfocus", "--sync", self.id)
        wait_for(lambda: self.audio().any())
        self.wait(0.3)

    @property
    def seconds(self):
        return self._capture.stat().st_size / BYTES_PER_SECOND

    def audio(self, start=0.0):
        """What the `miles` player has played since `start`, as (frames, 2)."""
        raw = self._capture.read_bytes()
        return np.frombuffer(raw, "<i2", len(raw) // 4 * 2).reshape(-1, 2)[round(start * 22050) :]

    def wait(self, seconds):
        """Returns the audio of that time."""
        start = self.seconds
        wait_for(lambda: self.seconds >= start + seconds)
        return self.audio(start)

    def tap(self, *keys):
        self.desktop.xdotool("key", *keys)

    def hold(self, seconds, *keys):
        self.desktop.xdotool("keydown", *keys)
        audio = self.wait(seconds)
        self.desktop.xdotool("keyup", *keys)
        return audio

    def resize(self, width, height):
        self.desktop.xdotool("windowsize", "--sync", self.id, width, height)
        self.size = (width, height)

    def pixels(self):
        return self.desktop.pixels()[: self.size[1], : self.size[0]]

    def quit(self):
        """Ctrl-C. Returns the exit status and standard error."""
        self.program.signal_both(signal.SIGINT)
        return self.program.finish()


@pytest.fixture
def desktop(tmp_path):
    if not all(map(shutil.which, ("Xvfb", "xdotool"))):
        pytest.skip("Xvfb and xdotool are not installed")
    server = Desktop(tmp_path)
    yield server
    server.close()
