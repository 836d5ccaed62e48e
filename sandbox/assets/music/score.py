"""What a song is made of, and the reading of its notation into notes. docs/radio.md describes it."""

import re
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field
from functools import cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

STEPS_PER_BAR = 16

Sound = NDArray[np.float32]
"""Mono, shaped (frames,), or planar, shaped (channels, frames)."""


class Tone(NamedTuple):
    """What an instrument is asked to play."""

    hz: float
    seconds: float
    slides: tuple[tuple[float, float], ...] = ()
    """(Seconds into the note, Hz) of each pitch that it goes on to."""
    take: int = 0
    """Seeds the noise, so that a drum hit twice does not sound like a copy."""


@dataclass(frozen=True, slots=True)
class Part:
    """An instrument and its place in the mix."""

    instrument: Callable[[Tone], Sound]
    level_db: float
    low: str = "G3"
    """Roots and chords are folded into the octave that starts here."""
    pan: float = 0
    reverb: float = 0.2
    echo: float = 0
    """The level of each repeat against the one before."""
    pump: float = 0
    """How far it ducks on each beat, 0..1."""
    strum_seconds: float = 0


class Drum(Part):
    """A part whose lines are grids, with one character to a step."""


@dataclass(frozen=True, slots=True)
class Section:
    chords: str
    lines: Mapping[str, str]
    """For each part that plays, bars that repeat until the chords run out."""
    fill: Mapping[str, str] = field(default_factory=dict)
    """Bars that replace the last ones."""


@dataclass(frozen=True, slots=True)
class Song:
    bpm: float
    scale: str
    parts: Mapping[str, Part]
    form: tuple[Section, ...]
    swing: float = 0.5
    """The share of each pair of notes that the first one takes."""
    swing_steps: int = 1
    """1 swings sixteenths, 2 swings eighths."""
    looseness_seconds: float = 0
    """How late a player may be."""
    reverb_seconds: float = 1.2
    echo_steps: int = 3
    loudness_lufs: float = -20


class Note(NamedTuple):
    part: str
    step: int
    steps: int
    pitches: tuple[int, ...]
    """MIDI numbers."""
    velocity: float
    slides: tuple[tuple[int, tuple[int, ...]], ...] = ()
    """(Step, pitches) of each note that it slides on to without being struck again."""


class Chord(NamedTuple):
    bass: int
    root: int
    intervals: tuple[int, ...]


# The third, the fifth, the seventh or sixth, then colour. A root is voiced only where it is listed.
QUALITIES = {
    "": (4, 7, 12),
    "m": (3, 7, 12),
    "sus4": (5, 7, 12),
    "add9": (4, 7, 12, 14),
    "6": (4, 7, 9, 12),
    "7": (4, 7, 10, 12),
    "m7": (3, 7, 10, 12),
    "maj7": (4, 7, 11),
    "9": (4, 7, 10, 14),
    "m9": (3, 7, 10, 14),
    "maj9": (4, 7, 11, 14),
    "7b9": (4, 7, 10, 13),
    "m7b5": (3, 6, 10, 12),
    "dim7": (3, 6, 9, 12),
}
LETTERS = {"C": 0, "D": 2, "E": 4, "F": 5, "G": 7, "A": 9, "B": 11}
HITS = {"X": 1.0, "x": 0.7, "o": 0.3} | {str(digit): digit / 9 for digit in range(1, 10)}
ACCENTS = {"!": 1.0, "": 0.8, "?": 0.45}
ARPEGGIO = "abcdefgh"
CHORD = re.compile(r"([A-G][#b]?)([^/]*)(?:/([A-G][#b]?))?")
TOKEN = re.compile(r"(~?)((?:\+?[A-G][#b]?\d)+|5,|[13578<>*._a-h])([!?]?)(?::(\d+))?")


def pitch_class(name: str) -> int:
    return (LETTERS[name[0]] + name.count("#") - name.count("b")) % 12


@cache
def pitch(name: str) -> int:
    """The MIDI number of a name such as "Bb3"."""
    return pitch_class(name[:-1]) + 12 * (int(name[-1]) + 1)


def bar_count(song: Song) -> int:
    return sum(len(section.chords.split("|")) for section in song.form)


def notes(song: Song) -> list[Note]:
    """Every note of the song, part by part."""
    harmony = [chord for section in song.form for chord in _chord_of_each_step(section.chords)]
    lines: dict[str, list[str]] = {name: [] for name in song.parts}
    for section in song.form:
        if unknown := {*section.lines, *section.fill} - set(song.parts):
            raise ValueError(f"there is no part named {unknown.pop()!r}")
        for name, bars in lines.items():
            bars += _bars(section, name)
    found: list[Note] = []
    for name, part in song.parts.items():
        if isinstance(part, Drum):
            found += _hits(name, lines[name])
        else:
            found += _phrase(name, lines[name], harmony, pitch(part.low))
    return found


def _chord_of_each_step(chords: str) -> Iterator[Chord]:
    for bar in chords.split("|"):
        symbols = bar.split()
        for step in range(STEPS_PER_BAR):
            yield _chord(symbols[step * len(symbols) // STEPS_PER_BAR])


@cache
def _chord(symbol: str) -> Chord:
    match = CHORD.fullmatch(symbol)
    if not match or match[2] not in QUALITIES:
        raise ValueError(f"{symbol!r} is not a chord")
    return Chord(pitch_class(match[3] or match[1]), pitch_class(match[1]), QUALITIES[match[2]])


def _bars(section: Section, part: str) -> list[str]:
    line = section.lines.get(part, "").split("|")
    fill = section.fill[part].split("|") if part in section.fill else []
    count = len(section.chords.split("|")) - len(fill)
    return [line[bar % len(line)] for bar in range(count)] + fill


def _hits(part: str, bars: list[str]) -> Iterator[Note]:
    for bar, grid in enumerate(map(str.strip, bars)):
        if len(grid) > STEPS_PER_BAR:
            raise ValueError(f"{part}, bar {bar + 1}: {grid!r} has more than {STEPS_PER_BAR} steps")
        if strange := set(grid) - {*HITS, "."}:
            raise ValueError(f"{part}, bar {bar + 1}: {strange.pop()!r} is not a hit")
        for step, mark in enumerate(grid, bar * STEPS_PER_BAR):
            if mark != ".":
                yield Note(part, step, 1, (), HITS[mark])


def _phrase(part: str, bars: list[str], harmony: list[Chord], low: int) -> list[Note]:
    played: list[Note] = []
    steps = STEPS_PER_BAR
    for bar, text in enumerate(bars):
        step = bar * STEPS_PER_BAR
        for token in text.split():
            match = TOKEN.fullmatch(token)
            if not match:
                raise ValueError(f"{part}, bar {bar + 1}: {token!r} is not a note")
            slides, name, accent, length = match.groups()
            steps = int(length or steps)
            if name != ".":
                now, coming = harmony[step % len(harmony)], harmony[(step + steps) % len(harmony)]
                pitches = () if name == "_" else _pitches(name, now, coming, low)
                if pitches and not slides:
                    played.append(Note(part, step, steps, pitches, ACCENTS[accent]))
                elif played and played[-1].step + played[-1].steps == step:
                    played[-1] = _held_on(played[-1], steps, pitches)
                else:
                    raise ValueError(f"{part}, bar {bar + 1}: {token!r} has no note to go on from")
            step += steps
        if (total := step - bar * STEPS_PER_BAR) not in (0, STEPS_PER_BAR):
            raise ValueError(
                f"{part}, bar {bar + 1}: {text.strip()!r} has {total} steps, not {STEPS_PER_BAR}"
            )
    return played


def _held_on(note: Note, steps: int, pitches: tuple[int, ...]) -> Note:
    """`note` made longer, and sliding to `pitches` if there are any."""
    slides = (*note.slides, (note.step + note.steps, pitches)) if pitches else note.slides
    return note._replace(steps=note.steps + steps, slides=slides)


@cache
def _pitches(name: str, chord: Chord, coming: Chord, low: int) -> tuple[int, ...]:
    def folded(pitch_class: int) -> int:
        return low + (pitch_class - low) % 12

    if name[0] in LETTERS:
        return tuple(map(pitch, name.split("+")))
    voicing = sorted(folded(chord.root + interval) for interval in chord.intervals)
    if name == "*":
        return tuple(voicing)
    if name in ARPEGGIO:
        octave, index = divmod(ARPEGGIO.index(name), len(voicing))
        return (voicing[index] + 12 * octave,)
    root, bass = folded(chord.root), folded(chord.bass)
    third, fifth, seventh = (root + interval for interval in chord.intervals[:3])
    degrees = {"1": bass, "3": third, "5": fifth, "7": seventh, "8": bass + 12, "5,": fifth - 12}
    approaches = {">": folded(coming.bass) - 1, "<": folded(coming.bass) + 1}
    return ((degrees | approaches)[name],)
