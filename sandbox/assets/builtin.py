"""The built-in sounds as the files of a game folder, made on first use and then read from the cache."""

import io
import zlib
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from pathlib import Path
from typing import NamedTuple

import numpy as np

from sandbox.assets import cache
from sandbox.assets.folder import GameFolder, bank_files, cutscene_file, track_file
from sandbox.assets.manifest import CUTSCENE, GAME_BANKS, MANIFEST_PATH, entries
from sandbox.assets.music import TRACK_NAMES, TRACK_RATE_HZ, TRACK_TITLES, make_track
from sandbox.engine.data import CUTSCENES
from sandbox.engine.formats.pcm import Pcm

Progress = Callable[[int, int, str], None]
"""Told (steps done, steps in all, what was just made), first with 0 done. A warm cache does not call it."""

PACKAGE = Path(__file__).parents[1]
# More would mostly wait for the interpreter's lock, and each holds a track in memory.
THREADS = 2


class Recipe(NamedTuple):
    """Files that are made together, and the key of everything that decides their bytes."""

    label: str
    files: tuple[str, ...]
    key: str
    make: Callable[[], Iterable[bytes]]

    def cached(self) -> dict[str, Path]:
        """All of its files, or none."""
        found = {name: path for name in self.files if (path := cache.find(name, self.key))}
        return found if len(found) == len(self.files) else {}

    def build(self) -> dict[str, Path]:
        # Another copy of the program may have made them while this recipe waited its turn.
        return self.cached() or {
            name: cache.store(name, self.key, content)
            for name, content in zip(self.files, self.make(), strict=True)
        }


class BuiltinData(GameFolder):
    """The built-in sounds, read as a game folder is. A file that vanishes during play is made again."""

    def __init__(self, files: dict[str, Path]) -> None:
        super().__init__(next(iter(files.values())).parent)
        self._files = files

    def find(self, relative: str) -> Path | None:
        if relative in self._files and not self._files[relative].exists():
            self._files = builtin_files()
        return self._files.get(relative)


def builtin_data(progress: Progress | None = None) -> BuiltinData:
    """The built-in sounds as a `SoundData`, after making whatever the cache lacks."""
    return BuiltinData(builtin_files(progress))


def builtin_files(progress: Progress | None = None) -> dict[str, Path]:
    """For each file of a game folder, such as "Music/Track1.wav", the cached file that stands for it."""
    files: dict[str, Path] = {}
    missing = []
    for recipe in recipes():
        if found := recipe.cached():
            files |= found
        else:
            missing.append(recipe)
    if missing:
        files |= _build_all(missing, progress or (lambda done, total, label: None))
    return dict(sorted(files.items()))


def recipes() -> list[Recipe]:
    """The banks come first because they take longest."""
    sequencer = _checksum(
        zlib.crc32(np.__version__.encode()),
        "assets/builtin.py",
        "assets/music/*.py",
        "assets/synth/dsp.py",
        "engine/players/loudness.py",
    )
    effects = _checksum(
        zlib.crc32(MANIFEST_PATH.read_bytes(), sequencer),
        "assets/manifest.py",
        "assets/music/songs/*.py",
        "assets/speech/*.*",
        "assets/synth/*.py",
        "engine/formats/bank.py",
    )
    files = (
        *(file for bank in GAME_BANKS for file in bank_files(bank)),
        *map(cutscene_file, range(CUTSCENES)),
    )
    found = [Recipe("effects and speech", files, f"{effects:08x}", _make_effects)]
    for number, name in enumerate(TRACK_NAMES):
        key = f"{_checksum(sequencer, f'assets/music/songs/{name}.py'):08x}"
        found.append(Recipe(TRACK_TITLES[number], (track_file(number),), key, partial(_make_track, number)))
    return found


def _checksum(checksum: int, *patterns: str) -> int:
    """Carry a CRC on through the package's files that match."""
    for pattern in patterns:
        for path in sorted(PACKAGE.glob(pattern)):
            checksum = zlib.crc32(path.read_bytes(), checksum)
    return checksum


def _build_all(missing: list[Recipe], progress: Progress) -> dict[str, Path]:
    from concurrent.futures import ThreadPoolExecutor, as_completed

    progress(0, len(missing), "")
    files: dict[str, Path] = {}
    pool = ThreadPoolExecutor(THREADS)
    try:
        labels = {pool.submit(recipe.build): recipe.label for recipe in missing}
        for done, job in enumerate(as_completed(labels), 1):
            files |= job.result()
            progress(done, len(missing), labels[job])
    finally:
        pool.shutdown(cancel_futures=True)
    return files


def _make_effects() -> Iterator[bytes]:
    from sandbox.assets.synth.banks import make_bank, make_cutscene

    for bank in map(make_bank, GAME_BANKS):
        yield from (bank.sdt(), bank.raw)
    for cutscene in entries(CUTSCENE):
        yield _wav(make_cutscene(cutscene.number), cutscene.rate_hz)


def _make_track(number: int) -> Iterator[bytes]:
    yield _wav(make_track(number), TRACK_RATE_HZ)


def _wav(pcm: Pcm, rate_hz: int) -> bytes:
    import soundfile

    file = io.BytesIO()
    soundfile.write(file, pcm, rate_hz, "PCM_16", format="WAV")
    return file.getvalue()
