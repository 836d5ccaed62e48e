"""What the engine is handed in place of paths: banks, streams and the game's four tables."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Protocol

from sandbox.engine.formats.bank import Bank
from sandbox.engine.formats.pcm import PcmSource

GAME_TRACKS = 10
CUTSCENES = 6
HORN_PATTERN_FRAMES = 50


class SoundData(Protocol):
    @property
    def track_count(self) -> int:
        """`GAME_TRACKS`, or more when the station table also names tracks that the game lacks."""

    def bank(self, name: str) -> Bank:
        """The bank "LEVEL000".."LEVEL003" or "VOCALCOM". Raises `DataError`."""

    def track(self, number: int) -> PcmSource | None:
        """Open track `number` (0 is Track1.wav); None if it is missing. May raise `DataError`."""

    def cutscene(self, number: int) -> PcmSource | None:
        """Open cutscene speech 0..5, likewise."""


def horn_pattern(*runs: int) -> str:
    """A row of the horn table from run lengths in game frames, alternately on and off."""
    row = "".join("10"[index % 2] * run for index, run in enumerate(runs))
    return row.ljust(HORN_PATTERN_FRAMES, "0")


@dataclass(frozen=True, slots=True)
class Tables:
    """The tables that the game keeps in its executable. The defaults are the game's, where known."""

    gear_rates: Sequence[int] = (
        18000, 33000, 41000, 48000, 53000, 58000, 62000, 66000, 69500, 72000, 74000, 76500, 77000,
    )  # fmt: skip
    volume_levels: Sequence[int] = (0, 18, 36, 54, 73, 91, 109, 127)
    # Guessed, but for station 1. Stations 6..8 never rotate.
    stations: Sequence[Sequence[int]] = (
        (2, 3, 6), (4, 0, 1), (7, 9, 5), (3, 2, 0), (5, 4, 9), (6, 1, 7), (9, 9, 9), (7, 7, 7), (5, 5, 5),
    )  # fmt: skip
    horn_patterns: Sequence[str] = (
        horn_pattern(40),
        horn_pattern(10, 4, 4, 4, 4, 4, 10),
        horn_pattern(10, 13, 17),
        horn_pattern(12, 3, 5, 4, 16),
        horn_pattern(6, 5, 19, 3, 7),
        horn_pattern(24, 5, 11),
        horn_pattern(7, 4, 6, 4, 4, 3, 12),
        horn_pattern(6, 4, 13),
        horn_pattern(6, 3, 3, 2, 7),
        horn_pattern(13, 3, 3, 2, 8, 2, 3),
    )
