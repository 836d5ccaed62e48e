"""The music catalogue: each track's length at start-up, and the byte at which it was left."""

import logging
from collections import Counter
from collections.abc import Callable

from sandbox.engine.data import GAME_TRACKS, SoundData
from sandbox.engine.formats.pcm import PcmSource
from sandbox.errors import DataError

RANDOM_START_TRACKS = 8

log = logging.getLogger("sandbox")


def try_open(opener: Callable[[int], PcmSource | None], number: int, reported: set[str]) -> PcmSource | None:
    """A file that cannot be streamed counts as missing. It is logged once, not at every try."""
    try:
        return opener(number)
    except DataError as error:
        if str(error) not in reported:
            reported.add(str(error))
            log.warning("%s", error)
        return None


class Catalogue:
    def __init__(self, data: SoundData) -> None:
        self._data = data
        self._lengths: list[int] = []
        self._reported: set[str] = set()
        self.radio_positions: Counter[int] = Counter()
        self.sequential_positions: Counter[int] = Counter()

    def open(self, track: int) -> PcmSource | None:
        return try_open(self._data.track, track, self._reported)

    def scan(self, time: int) -> bool:
        """Start afresh, and return whether there is music."""
        self.measure()
        if not all(self._lengths):
            return False
        scatter = time * time & 0xFFFFFFFF
        self.radio_positions = Counter({n: scatter % self._lengths[n] for n in range(RANDOM_START_TRACKS)})
        self.sequential_positions = Counter()
        # Quirk: the last track is given the second one's length.
        self._lengths[-1] = self._lengths[1]
        return True

    def measure(self) -> None:
        self._lengths = []
        length = 0
        for track in range(GAME_TRACKS):
            # Quirk: a missing track inherits the length of the one before it.
            if source := self.open(track):
                length = source.length
                source.close()
            self._lengths.append(length)

    def entry(self, track: int, position: int, file_length: int) -> int:
        """The byte at which a track that was left at `position` goes on."""
        length = self._lengths[track] if track < GAME_TRACKS else file_length
        if position >= length:
            return 0
        # Quirk: it is made even, which for 16-bit stereo can be half a frame.
        return position + position % 2 * (1 if position + 1 < length else -1)
