"""The user's own radio station: songs from a folder, or dropped on the window."""

import os
import re
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice
from pathlib import Path

from sandbox.assets.audio_file import is_audio
from sandbox.assets.containers import FORMATS
from sandbox.assets.listing import list_folder
from sandbox.assets.news import News
from sandbox.assets.recording import Recording, RecordingSource
from sandbox.engine.players.loudness import matching_gain
from sandbox.errors import DataError

MAX_SONGS = 1000
MAX_DEPTH = 4
MAX_FOLDERS = 2000
MAX_NAMED = 5


class OwnStation:
    """Songs are numbered from 0, and keep their numbers. Each plays as loud as `reference`."""

    def __init__(self, name: str, reference: Recording) -> None:
        self.name = name
        self.songs: tuple[Recording, ...] = ()
        self.playable: tuple[int, ...] = ()
        self._reference = reference
        self._last_opened = -1

    def add(self, path: Path) -> tuple[int, list[str]]:
        """Add a song, or all those under a folder: how many were added, and why others were not."""
        paths = _songs_under(path) if path.is_dir() else [path]
        if len(self.songs) + len(paths) > MAX_SONGS:
            raise DataError(f"{path}: too many songs: a station holds at most {MAX_SONGS:,}")
        if not paths:
            raise DataError(f"{path}: it holds no music; songs must be {FORMATS}")
        added, skipped = [], []
        for song in paths:
            try:
                added.append(Recording(song, loops=False))
            except DataError as error:
                skipped.append(str(error))
        if not added:
            raise DataError(skipped[0])
        if len(skipped) > MAX_NAMED:
            skipped[MAX_NAMED - 1 :] = [f"and {len(skipped) - MAX_NAMED + 1} more files cannot be played"]
        first = len(self.songs)
        self.songs += tuple(added)
        self.playable += tuple(range(first, len(self.songs)))
        self._measure(first)
        return len(added), skipped

    def open(self, number: int) -> RecordingSource:
        self._last_opened = number
        return RecordingSource(self.songs[number], self.gain(number))

    def gain(self, number: int) -> float:
        lufs, room = self.songs[number].level
        return min(matching_gain(lufs, self._reference.level[0]), room)

    def refresh(self) -> News:
        """Measure the next songs before the audio thread needs them, and give up on any that has failed."""
        for number in sorted(self.playable, key=lambda number: number <= self._last_opened)[:2]:
            self._measure(number)
        failed = {number: problem for number in self.playable if (problem := self.songs[number].problem)}
        self.playable = tuple(number for number in self.playable if number not in failed)
        return News(tuple(f"{problem}. It has left the station" for problem in failed.values()), bool(failed))

    def _measure(self, number: int) -> None:
        # A song that fails remembers why, and `refresh` tells.
        with suppress(DataError):
            self.gain(number)


def _songs_under(folder: Path) -> list[Path]:
    songs: list[Path] = []
    for count, files in enumerate(islice(_folders(folder, MAX_DEPTH), MAX_FOLDERS + 1)):
        songs += files
        if count == MAX_FOLDERS:
            raise DataError(f"{folder}: it holds more than the limit of {MAX_FOLDERS:,} folders")
        if len(songs) > MAX_SONGS:
            break
    # Links may lead to one song by several paths.
    first_paths: dict[str, Path] = {}
    for song in songs:
        first_paths.setdefault(os.path.realpath(song), song)
    return list(first_paths.values())


def _folders(folder: Path, depth: int) -> Iterator[list[Path]]:
    """The songs of each folder, in the order of a file manager: 2 comes before 10."""
    paths = sorted(
        list_folder(folder), key=lambda path: re.sub(r"\d+", lambda n: n[0].zfill(12), path.name.lower())
    )
    yield [path for path in paths if is_audio(path) and not path.is_dir()]
    for path in paths:
        if depth and path.is_dir():
            yield from _folders(path, depth - 1)
