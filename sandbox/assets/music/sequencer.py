"""Plays a song's notes into a loop. Each distinct sound is made once, and added wherever it occurs."""

from collections.abc import Iterable, Iterator
from itertools import groupby

import numpy as np

from sandbox.assets.music import TRACK_RATE_HZ
from sandbox.assets.music.score import STEPS_PER_BAR, Drum, Note, Part, Song, Sound, Tone
from sandbox.assets.synth import dsp

STEPS_PER_BEAT = 4
DRUM_TAKES = 3
# A note is let go a little early, so that the next one is heard to start.
GAP_SHARE = 0.1
LONGEST_GAP_SECONDS = 0.05
VELOCITY_SPREAD = 0.1
LEVEL_FRAMES = 2048
FAINTEST_ECHO = 0.04
ECHO_PAN = 0.7
PUMP_RECOVERY_BEATS = 0.6


def step_frames(song: Song) -> int:
    return round(60 * TRACK_RATE_HZ / (song.bpm * STEPS_PER_BEAT))


def play(song: Song, notes: Iterable[Note], bars: int) -> Sound:
    """Left, right and the send to the reverb, `bars` long. What overhangs the end sounds at the start."""
    bus = np.zeros((3, bars * STEPS_PER_BAR * step_frames(song)), np.float32)
    for name, line in groupby(notes, lambda note: note.part):
        player = _Player(song, song.parts[name], np.random.default_rng(list(name.encode())))
        for count, note in enumerate(line):
            player.play(note, count, bus)
    return bus


class _Player:
    """One part, with the sounds that it has made so far."""

    def __init__(self, song: Song, part: Part, rng: np.random.Generator) -> None:
        self._song, self._part, self._rng = song, part, rng
        self._step_frames = step_frames(song)
        self._sounds: dict[Tone, Sound] = {}
        self._routes = _routes(part)

    def play(self, note: Note, count: int, bus: Sound) -> None:
        sound = self._chord([self._sound(tone) for tone in self._tones_of(note, count)])
        late = self._rng.random() * self._song.looseness_seconds * TRACK_RATE_HZ
        start = self._frame(note.step) + round(late)
        velocity = note.velocity * (1 + VELOCITY_SPREAD * (2 * self._rng.random() - 1))
        if self._part.pump:
            sound = sound * self._pump(start, sound.shape[1])
        for repeat, gains in enumerate(self._routes):
            delay = repeat * self._song.echo_steps * self._step_frames
            _add(bus, sound, gains * velocity, start + delay)

    def _frame(self, step: int) -> int:
        """When a step falls, once it is swung."""
        unit, swing = self._song.swing_steps, self._song.swing
        pair, within = divmod(step, 2 * unit)
        share = swing * within / unit if within <= unit else swing + (1 - swing) * (within / unit - 1)
        return round((pair + share) * 2 * unit * self._step_frames)

    def _seconds(self, start_step: int, end_step: int) -> float:
        """Rounded, so that notes which differ by a frame share one sound."""
        return round((self._frame(end_step) - self._frame(start_step)) / TRACK_RATE_HZ, 2)

    def _tones_of(self, note: Note, count: int) -> Iterator[Tone]:
        if isinstance(self._part, Drum):
            yield Tone(0, 0, take=count % DRUM_TAKES)
            return
        written = self._seconds(note.step, note.step + note.steps)
        seconds = written - min(GAP_SHARE * written, LONGEST_GAP_SECONDS)
        for voice, pitch in enumerate(note.pitches):
            slides = tuple(
                (self._seconds(note.step, step), dsp.note_hz(to[voice])) for step, to in note.slides
            )
            yield Tone(dsp.note_hz(pitch), seconds, slides)

    def _chord(self, tones: list[Sound]) -> Sound:
        if len(tones) == 1:
            return tones[0]
        strum = round(self._part.strum_seconds * TRACK_RATE_HZ)
        channels, frames = tones[0].shape
        chord = np.zeros((channels, frames + strum * len(tones)), np.float32)
        for string, tone in enumerate(tones):
            chord[:, string * strum : string * strum + frames] += tone
        chord *= len(tones) ** -0.5
        return chord

    def _sound(self, tone: Tone) -> Sound:
        """Scaled by its loudest tenth of a second, so that levels mean the same on any instrument."""
        if tone not in self._sounds:
            sound = self._part.instrument(tone)
            energy = np.add.reduceat(np.square(sound[0]), np.arange(0, sound.shape[1], LEVEL_FRAMES)).max()
            sound *= (LEVEL_FRAMES / energy) ** 0.5
            self._sounds[tone] = sound
        return self._sounds[tone]

    def _pump(self, start: int, frames: int) -> Sound:
        beat = STEPS_PER_BEAT * self._step_frames
        ducked = 1 - self._part.pump
        shape = dsp.contour(
            beat, [(0, ducked), (0.1, ducked), (PUMP_RECOVERY_BEATS, 1), (0.96, 1), (1, ducked)]
        )
        return np.resize(np.roll(shape.astype(np.float32), -start), frames)


def _routes(part: Part) -> list[Sound]:
    """The gains into the bus of a note, then of each of its echoes, which alternate between the sides."""
    routes = []
    level, pan = 1.0, part.pan
    while level > FAINTEST_ECHO:
        angle = (pan + 1) * np.pi / 4
        gains = np.array([np.cos(angle), np.sin(angle), part.reverb]) * level * dsp.from_db(part.level_db)
        routes.append(gains.astype(np.float32))
        level, pan = level * part.echo, -ECHO_PAN if pan > 0 else ECHO_PAN
    return routes


def _add(bus: Sound, sound: Sound, gains: Sound, start: int) -> None:
    for row, channel, gain in zip(bus, (sound[0], sound[-1], sound[0]), gains, strict=True):
        if gain:
            dsp.add_at(row, channel * gain, start, loop=True)
