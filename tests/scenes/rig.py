"""Plays a scene through the real runner, and keeps what was started."""

from functools import cache

import numpy as np

from sandbox.assets.sounds import open_sounds
from sandbox.engine.formats.bank import VOICE_BANK
from sandbox.engine.observer import Observer
from sandbox.options import RunOptions
from sandbox.runner import Runner
from sandbox.scenes import load_scene, scene_from_dict
from sandbox.scenes.controls import Controls

RATE_HZ = 22050
sounds = cache(open_sounds)


class Log(Observer):
    def __init__(self):
        self.samples, self.voices, self.words = [], [], []

    def started(self, channel):
        (self.voices if channel.bank == VOICE_BANK else self.samples).append(channel.sample)
        if channel.voice.owner.kind == "scanner":
            self.words.append(channel.sample)


class Game:
    """`scene` is a built-in name or a Scene; without one, the keywords are a scene file's tables."""

    def __init__(self, scene=None, options=None, **tables):
        if scene is None:
            scene = scene_from_dict({"format": 1, "music": "off", **tables})
        self.log = Log()
        self.runner = Runner(
            load_scene(scene) if isinstance(scene, str) else scene,
            sounds(),
            options or RunOptions(),
            lambda engine: setattr(engine, "observer", self.log),
        )
        self.engine, self.simulation = self.runner.engine, self.runner.simulation
        self.city = self.simulation.city

    @property
    def view(self):
        return self.simulation.view()

    def steps(self, seconds, **controls):
        """Hold the controls, and yield each step's audio."""
        self.runner.control(Controls(**controls))
        end = self.runner.seconds + seconds
        while self.runner.seconds < end:
            yield self.runner.render_step()

    def hold(self, seconds, **controls):
        return np.concatenate(list(self.steps(seconds, **controls)))

    def until(self, done, seconds, **controls):
        """Hold the controls until `done(view)`, which must come about in time."""
        assert any(done(self.view) for _ in self.steps(seconds, **controls)), "it did not happen in time"

    def press(self, *presses):
        for press in presses:
            self.hold(0.01, presses=(press,))

    def walk_to(self, x_blocks, y_blocks):
        for _ in range(600):
            dx, dy = x_blocks * 64 - self.view.x, y_blocks * 64 - self.view.y
            if abs(dx) + abs(dy) < 12:
                return
            self.hold(0.01, steer=dx / 6, throttle=-dy / 6)
        raise AssertionError("the way is blocked")


def in_car(model="saloon", position=(20, 72.5), others=(), tables=None, **car):
    mine = {"name": "mine", "model": model, "position": position, **car}
    return Game(**{"player": {"in": "mine"}, "car": [mine, *others], **(tables or {})})


def rms(pcm):
    return float(np.sqrt(np.mean(np.square(pcm, dtype=float))))


def pitch_ratio(after, before):
    """How many times faster a sound plays: the shift that best lines up two log-frequency spectra."""
    step = 0.004
    axis_hz = 30 * np.exp(np.arange(1100) * step)

    def shape(pcm):
        mono = pcm.mean(axis=1)
        magnitude = np.abs(np.fft.rfft(mono * np.hanning(len(mono))))
        curve = np.interp(axis_hz, np.fft.rfftfreq(len(mono), 1 / RATE_HZ), magnitude)
        return curve - curve.mean()

    match = np.correlate(shape(after), shape(before), "full")
    return float(np.exp((match.argmax() - len(axis_hz) + 1) * step))
