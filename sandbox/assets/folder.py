"""A folder laid out like an installed game, read exactly as it is."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO

from sandbox.engine.data import GAME_TRACKS
from sandbox.engine.formats import adpcm
from sandbox.engine.formats.bank import MAX_LEVEL_BYTES, VOICE_BANK, Bank
from sandbox.engine.formats.pcm import PcmSource
from sandbox.errors import DataError

AUDIO_FOLDER = "GTADATA/AUDIO"
MAX_SDT_BYTES = 1 << 16
# The game reads one voice at a time and has no limit; we hold the whole bank in memory.
MAX_VOICE_BANK_BYTES = 64 << 20


def bank_files(name: str) -> tuple[str, str]:
    """Where a game folder keeps a bank's table and its samples."""
    return f"{AUDIO_FOLDER}/{name}.SDT", f"{AUDIO_FOLDER}/{name}.RAW"


def track_file(number: int) -> str:
    return f"Music/Track{number + 1}.wav"


def cutscene_file(number: int) -> str:
    return f"{AUDIO_FOLDER}/{number}.WAV"


def find_any_case(folder: Path, relative: str) -> Path | None:
    """The entry at `relative` in any letter case. Of several spellings, the exact one is tried first."""
    first, _, rest = relative.partition("/")
    try:
        entries = [entry for entry in folder.iterdir() if entry.name.lower() == first.lower()]
    except OSError:
        return None
    for entry in sorted(entries, key=lambda entry: (entry.name != first, entry.name)):
        if found := find_any_case(entry, rest) if rest else entry:
            return found
    return None


@contextmanager
def reporting(path: Path, verb: str = "read") -> Iterator[None]:
    """Turn the system's refusal, of `path` or of a file in it, into a `DataError`."""
    try:
        yield
    except OSError as error:
        raise DataError(f"{error.filename or path}: cannot be {verb}: {error.strerror or error}") from error


def open_file(path: Path) -> BinaryIO:
    with reporting(path):
        # Opening a pipe would wait for ever.
        if path.exists() and not path.is_file():
            raise DataError(f"{path}: cannot be read: it is not a regular file")
        return path.open("rb")


def read_bounded(path: Path, limit: int) -> bytes:
    """A whole file, refused without being read when it is over `limit` bytes."""
    with reporting(path), open_file(path) as file:
        if (size := path.stat().st_size) > limit:
            raise DataError(f"{path}: too large: it has {size:,} bytes, and the limit is {limit:,}")
        return file.read()


def holds(path: Path, content: bytes) -> bool:
    """Whether there is a file at `path` with just this content."""
    try:
        return read_bounded(path, len(content)) == content
    except DataError:
        return False


def open_wav(path: Path) -> PcmSource:
    """A stream over a PCM or IMA ADPCM WAV file, which stays open until the stream is closed."""
    file = open_file(path)
    try:
        with reporting(path):
            return adpcm.open_wav(file, str(path))
    except BaseException:
        file.close()
        raise


class GameFolder:
    """A `SoundData` over the folder that holds GTADATA and Music. Nothing is filled in or converted."""

    track_count = GAME_TRACKS

    def __init__(self, path: str | os.PathLike[str]) -> None:
        self.path = Path(path)
        self._found: dict[str, Path | None] = {}
        with reporting(self.path):
            os.scandir(self.path).close()

    def find(self, relative: str) -> Path | None:
        """The file that stands for a path such as "Music/Track1.wav"."""
        # The game asks for a missing track again in every frame.
        if relative not in self._found:
            self._found[relative] = find_any_case(self.path, relative)
        return self._found[relative]

    def bank(self, name: str) -> Bank:
        sdt, raw = map(self._required, bank_files(name))
        limit = MAX_VOICE_BANK_BYTES if name == VOICE_BANK else MAX_LEVEL_BYTES
        return Bank.parse(read_bounded(sdt, MAX_SDT_BYTES), read_bounded(raw, limit))

    def track(self, number: int) -> PcmSource | None:
        return self._stream(track_file(number))

    def cutscene(self, number: int) -> PcmSource | None:
        return self._stream(cutscene_file(number))

    def _required(self, relative: str) -> Path:
        path = self.find(relative)
        if path is None:
            raise DataError(f"{self.path}: {relative} is missing")
        return path

    def _stream(self, relative: str) -> PcmSource | None:
        path = self.find(relative)
        return open_wav(path) if path else None
