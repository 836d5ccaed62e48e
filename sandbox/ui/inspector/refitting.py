"""The sound bytes of a car that the inspector can change, their names, and the order in which they cycle."""

from collections.abc import Callable
from typing import NamedTuple

import pygame

from sandbox.assets.manifest import LEVEL
from sandbox.engine.car_loops import FIRST_SIREN_HORN
from sandbox.engine.samples import Sample
from sandbox.ui.inspector.channels import sample_name

SOUND_FUNCTIONS = ("geared", "low-geared", "boat", "fast boat", "tracked", "bus", "unknown")
"""The last stands for every value that the game lacks."""
ENGINES = Sample.FIRST_HORN - Sample.FIRST_ENGINE
HORN_PITCHES = 10
"""A horn byte's tens choose the sample, and its units the pitch."""


class Dial(NamedTuple):
    title: str
    key: str
    scancode: int
    step: int
    span: int
    describe: Callable[[int], str]

    def turned(self, value: int, direction: int) -> int:
        return (min(value, self.span - self.step + value % self.step) + direction * self.step) % self.span


def _engine(value: int) -> str:
    return sample_name(LEVEL, Sample.FIRST_ENGINE + value).removeprefix("engine_")


def _horn(value: int) -> str:
    sample = Sample.FIRST_HORN + value // HORN_PITCHES
    return "siren only" if value >= FIRST_SIREN_HORN else sample_name(LEVEL, sample).removeprefix("horn_")


def _sound_function(value: int) -> str:
    return SOUND_FUNCTIONS[value if 0 <= value < len(SOUND_FUNCTIONS) else -1]


DIALS = {
    "engine": Dial("engine", "G", pygame.KSCAN_G, 1, ENGINES, _engine),
    "horn": Dial("horn", "J", pygame.KSCAN_J, HORN_PITCHES, FIRST_SIREN_HORN + HORN_PITCHES, _horn),
    "sound_fn": Dial("function", "U", pygame.KSCAN_U, 1, len(SOUND_FUNCTIONS), _sound_function),
}
"""By the field of `CarSound`."""
