"""The sounds before any mod: an install's own, with the built-in ones wherever it has none."""

from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

from sandbox.assets.builtin import Progress, builtin_data
from sandbox.assets.folder import GameFolder, cutscene_file, open_wav, track_file
from sandbox.assets.manifest import MUSIC, Entry, entries
from sandbox.engine.formats.bank import Bank, Record
from sandbox.engine.formats.pcm import PcmSource

if TYPE_CHECKING:
    from sandbox.assets.install import Install
    from sandbox.assets.recording import Recording


def stream_file(entry: Entry) -> str:
    """Where a game folder keeps a track or a cutscene."""
    return track_file(entry.number) if entry.bank == MUSIC else cutscene_file(entry.number)


class Originals:
    def __init__(self, install: "Install | None", progress: Progress | None) -> None:
        self.install = install
        self._progress = progress
        self._banks: dict[str, Bank] = {}
        self._recordings = dict(install.decoded) if install else {}
        if not (install and install.complete):
            # Now, because on a cold cache it takes too long to do during play.
            _ = self._builtin

    @cached_property
    def _builtin(self) -> GameFolder:
        return builtin_data(self._progress)

    def bank(self, name: str) -> Bank:
        if name not in self._banks:
            own = self.install.banks.get(name) if self.install else None
            if own is None:
                own = self._builtin.bank(name)
            elif len(own.records) < len(entries(name)):
                own = _completed(own, self._builtin.bank(name))
            self._banks[name] = own
        return self._banks[name]

    def stream(self, entry: Entry) -> PcmSource:
        """A track or cutscene, opened as the game would if it can be, and otherwise decoded."""
        if self.install and entry in self.install.decoded:
            from sandbox.assets.recording import RecordingSource

            return RecordingSource(self.recording(entry))
        return open_wav(self._path(entry))

    def recording(self, entry: Entry) -> "Recording":
        """The same, for measuring."""
        from sandbox.assets.recording import Recording

        if entry not in self._recordings:
            self._recordings[entry] = Recording(self._path(entry), loops=False)
        return self._recordings[entry]

    def _path(self, entry: Entry) -> Path:
        own = self.install.streams.get(entry) if self.install else None
        path = own or self._builtin.find(stream_file(entry))
        assert path is not None, "the built-in set has every entry of the manifest"
        return path


def _completed(bank: Bank, spare: Bank) -> Bank:
    """`bank`, with the samples of `spare` for the records that it lacks."""
    numbers = range(len(bank.records), len(spare.records))
    rest = Bank.of((spare.sample(number), spare.records[number].rate_hz) for number in numbers)
    moved = (Record(len(bank.raw) + offset, length, rate_hz) for offset, length, rate_hz in rest.records)
    return Bank((*bank.records, *moved), bank.raw + rest.raw)
