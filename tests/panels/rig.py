"""The window's side and the audio process's side in one process, with no device and no clock."""

import pickle
import time
from pathlib import Path

import numpy as np
import pygame
import soundfile
from pygame.event import Event

from sandbox.assets.sounds import open_sounds
from sandbox.engine.players.choose import PlayerOptions
from sandbox.options import RunOptions
from sandbox.runner import Runner
from sandbox.scenes import load_scene
from sandbox.ui.live_game import LiveGame
from sandbox.ui.live_output import LiveOutput, wanted_player
from sandbox.ui.messages import Start
from sandbox.ui.notices import Notices
from sandbox.ui.settings import Settings
from sandbox.ui.speakers import Speakers
from sandbox.ui.window import Session

HEAD = 'format = 1\nmusic = "off"\n[player]\nposition = [62, 74.5]\n'


def car(name, x, y=73.5, **keys):
    """A `[[car]]` table. The player of `HEAD` stands at x = 62."""
    keys = {"name": name, "position": [x, y], "driver": "script", **keys}
    return "[[car]]\n" + "".join(f"{key} = {value!r}\n" for key, value in keys.items())


def scene(*tables):
    Path("scene.toml").write_text(HEAD + "".join(tables))
    return "scene.toml"


def write_tone(name, hz, rate_hz=41000):
    path = Path(name)
    path.parent.mkdir(exist_ok=True)
    soundfile.write(path, 0.3 * np.sin(2 * np.pi * hz * np.arange(rate_hz) / rate_hz), rate_hz)
    return path


def strongest_hz(pcm, rate_hz):
    mono = pcm.sum(axis=1) * np.hanning(len(pcm))
    return np.abs(np.fft.rfft(mono, 4 * rate_hz)).argmax() / 4


def rms(pcm):
    return float(np.sqrt(np.mean(np.square(pcm, dtype=float))))


class Rig:
    """It is also the window's link. Messages are pickled, as they are in the pipe."""

    def __init__(self, scene, *, size=(1280, 720), mod=None, record=None, **settings):
        settings, notices = Settings(**settings), Notices()
        self._speakers = Speakers(silent=True, notices=notices)
        options = RunOptions(player=wanted_player(self._speakers, settings, PlayerOptions()), mod=mod)
        self.runner = Runner(load_scene(scene), open_sounds(mod=mod, live=True), options)
        self._output = LiveOutput(self.runner, self._speakers, settings, None)
        start = Start(scene=scene, options=options, settings=settings, record=record)
        self._game = LiveGame(start, self.runner, self._output, notices)
        self.surface = pygame.Surface(size, depth=32)
        self.session = Session(self)
        self._closed = False

    @property
    def rate_hz(self):
        return self.runner.engine.driver.rate_hz

    @property
    def snapshot(self):
        return pickle.loads(pickle.dumps(self._game.snapshot()))

    def owner(self, name):
        return self.runner.simulation.owners[name]

    def send(self, *messages):
        for message in messages:
            self._game.handle(pickle.loads(pickle.dumps(message)))

    def feed(self):
        """The next Sound."""
        queue = self._speakers.queue
        self._output.feed()
        self._game.between_sounds()
        return queue.last

    def listen(self, seconds):
        return np.concatenate([self.feed() for _ in range(round(seconds * 35))])

    def until(self, condition):
        """Play on until another thread has done its work."""
        deadline = time.monotonic() + 30
        while not (result := condition(self.snapshot)):
            assert time.monotonic() < deadline
            self.feed()
            time.sleep(0.01)
        return result

    def draw(self):
        self.feed()
        self.feed()
        self.session.draw(self.surface, self.snapshot, 1.0)

    def event(self, kind, **fields):
        self.session.handle(Event(kind, **fields))
        self.session.send_controls()
        self.draw()

    def press(self, *keys, mod=0):
        for key in keys:
            scancode = getattr(pygame, f"KSCAN_{key.upper()}")
            self.session.handle(
                Event(pygame.KEYDOWN, scancode=scancode, mod=mod, unicode=key * (len(key) == 1))
            )
            self.event(pygame.KEYUP, scancode=scancode)

    def click(self, position, button=pygame.BUTTON_LEFT):
        self.session.handle(Event(pygame.MOUSEBUTTONDOWN, pos=position, button=button))
        self.event(pygame.MOUSEBUTTONUP, pos=position, button=button)

    def writing(self):
        """Draw, and return each text that the open panel wrote, with its place in the window."""
        sheet, written = self.session._panel._sheet, []
        write = sheet.style.write

        def note(text, *args, **keywords):
            place = write(text, *args, **keywords)
            written.append((text, place.move(sheet.area.topleft)))
            return place

        sheet.style.write = note
        self.draw()
        del sheet.style.write
        return [(text, place) for text, place in written if text]

    def click_on(self, words, button=pygame.BUTTON_LEFT, *, index=0):
        self.click([place for text, place in self.writing() if text == words][index].center, button)

    def close(self):
        if not self._closed:
            self._closed = True
            self._game.close()
            self.runner.close()
            self._speakers.close()
