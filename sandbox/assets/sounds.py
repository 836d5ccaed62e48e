"""The sounds of one run: the built-in set, under an install, under a mod, beside the user's own station."""

import dataclasses
import os
import threading
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from sandbox.assets.builtin import Progress
from sandbox.assets.folder import reporting
from sandbox.assets.manifest import CITY_BANKS, CUTSCENE, LEVEL, MUSIC, Entry, entries
from sandbox.assets.music import STATION_NAMES, TRACK_TITLES
from sandbox.assets.news import News, printable
from sandbox.assets.originals import Originals
from sandbox.engine.data import CUTSCENES, GAME_TRACKS, Tables
from sandbox.engine.formats.bank import Bank
from sandbox.engine.formats.cars import CarSounds
from sandbox.engine.formats.pcm import PcmSource
from sandbox.errors import SandboxError

if TYPE_CHECKING:
    from sandbox.assets.convert import Sample
    from sandbox.assets.mod import Mod
    from sandbox.assets.recording import Recording
    from sandbox.assets.replacement import Replacement
    from sandbox.assets.station import OwnStation

StrPath = str | os.PathLike[str]
# The last of the stations that rotate. Its three tracks are all on other stations too.
OWN_STATION = 5


class Comparison(NamedTuple):
    original: "Sample"
    replacement: "Sample | None"
    """As it is played: converted, and matched in loudness."""
    path: Path | None


def open_sounds(
    data: StrPath | None = None,
    mod: StrPath | None = None,
    radio: StrPath | None = None,
    progress: Progress | None = None,
    *,
    live: bool = False,
) -> "Sounds":
    """The sounds of a game folder `data`, a `mod` folder and a `radio` folder of music; each is optional.

    Raises `DataError`. With `live`, a broken file in the mod is only reported, since it can yet be mended.
    """
    install = None
    if data is not None:
        from sandbox.assets.install import read_install

        with reporting(_path(data)):
            install = read_install(_path(data))
    return Sounds(Originals(install, progress), mod, radio, live=live)


def _path(path: StrPath) -> Path:
    return Path(os.path.expanduser(path))  # noqa: PTH111  (Path.expanduser raises for an unknown user)


class Sounds:
    """A `SoundData`. The engine may read it while another thread calls the methods that return `News`."""

    def __init__(
        self, originals: Originals, mod: StrPath | None, radio: StrPath | None, *, live: bool
    ) -> None:
        self.originals = originals
        self.report = list(originals.install.report) if originals.install else []
        """A few lines on what was found, and what is wrong with it."""
        self.speech_follows: Callable[[], int] | None = None
        """Set this to tell the current track, and cutscenes are brought down to that track's loudness."""
        self.mod: Mod | None = None
        self._station: OwnStation | None = None
        self._changing = threading.Lock()
        self._last_news = News()
        if mod is not None:
            self.report += self._open_mod(_path(mod), live=live).report
        if radio is not None:
            folder = _path(radio)
            with reporting(folder):
                station = self._open_station(folder.resolve().name if folder.is_dir() else "")
                count, skipped = station.add(folder)
            self.report.append(f"Station {OWN_STATION} plays {count} song{'s' * (count != 1)} from {folder}")
            self.report += (f"  {line}" for line in skipped)
        self.report = list(map(printable, self.report))

    @property
    def track_count(self) -> int:
        return GAME_TRACKS + (len(self._station.songs) if self._station else 0)

    @property
    def own_station(self) -> int | None:
        return OWN_STATION if self._station and self._station.playable else None

    @property
    def tables(self) -> Tables:
        tables = self.mod.settings.tables if self.mod else Tables()
        if self._station and (songs := self._station.playable):
            stations = list(tables.stations)
            stations[OWN_STATION] = tuple(GAME_TRACKS + song for song in songs)
            tables = dataclasses.replace(tables, stations=tuple(stations))
        return tables

    @property
    def car_sounds(self) -> CarSounds:
        """For `sandbox.scenes.game_cars.vehicle_sounds`."""
        models = self.originals.install.cars if self.originals.install else ()
        if self.mod is None:
            return CarSounds(models)
        return CarSounds(models, self.mod.settings.cars, str(self.mod.settings_path))

    def bank(self, name: str) -> Bank:
        return (self.mod and self.mod.banks.get(name)) or self.originals.bank(name)

    def track(self, number: int) -> PcmSource | None:
        if 0 <= number < GAME_TRACKS:
            return self.stream(entries(MUSIC)[number])
        if self._station and GAME_TRACKS <= number < self.track_count:
            return self._station.open(number - GAME_TRACKS)
        return None

    def cutscene(self, number: int) -> PcmSource | None:
        if not 0 <= number < CUTSCENES:
            return None
        entry = entries(CUTSCENE)[number]
        if self.speech_follows is None:
            return self.stream(entry)
        from sandbox.assets.recording import RecordingSource

        speech, gain = self._recording(entry)
        return RecordingSource(speech, min(gain, self._gain_to_match(speech, self.speech_follows())))

    def stream(self, entry: Entry) -> PcmSource:
        """A track or a cutscene as it is played. `originals.stream` opens it as it was before the mod."""
        if self.replacement(entry) is None:
            return self.originals.stream(entry)
        from sandbox.assets.recording import RecordingSource

        return RecordingSource(*self._recording(entry))

    def track_name(self, number: int) -> str:
        if self._station and GAME_TRACKS <= number < self.track_count:
            return printable(self._station.songs[number - GAME_TRACKS].path.stem)
        if not 0 <= number < GAME_TRACKS:
            return ""
        entry = entries(MUSIC)[number]
        if replacement := self.replacement(entry):
            return printable(replacement.path.name)
        install = self.originals.install
        return f"Track {number + 1}" if install and entry in install.streams else TRACK_TITLES[number]

    def station_name(self, number: int) -> str:
        if self._station and number == self.own_station:
            return printable(self._station.name)
        return STATION_NAMES[number] if 0 <= number < len(STATION_NAMES) else ""

    def replacement(self, entry: Entry, city: int = 1) -> "Replacement | None":
        return self.mod.replacement(entry, CITY_BANKS[city - 1]) if self.mod else None

    def compare(self, entry: Entry, city: int = 1) -> Comparison:
        """A sample or a voice as it was, beside what replaces it. A level sample is that of `city`, 1..3."""
        from sandbox.assets.convert import Sample

        name = CITY_BANKS[city - 1] if entry.bank == LEVEL else entry.bank
        original = Sample.of(self.originals.bank(name), name, entry.number)
        if replacement := self.replacement(entry, city):
            return Comparison(original, replacement.samples[name], replacement.path)
        return Comparison(original, None, None)

    def refresh(self) -> News:
        """Take up the files that have been saved. Call it about ten times a second, off the audio thread."""
        news = self._attempt(self.mod.refresh) if self.mod else News()
        if self._station:
            news = news.then(self._attempt(self._station.refresh))
        if follows := self.speech_follows:
            self._measure_speech(follows())
        # A folder that has grown past its limit would say so at every call.
        repeated, self._last_news = news == self._last_news, news
        return News() if repeated and not news.changed else news

    def replace(self, entry: Entry, path: StrPath) -> News:
        """Play a file in place of any entry of the manifest, and follow its saves. Nothing is written."""
        return self._attempt(lambda: (self.mod or self._open_mod(None, live=True)).drop(entry, _path(path)))

    def restore(self, entry: Entry) -> News:
        """Undo `replace`."""
        return self._attempt(lambda: self.mod.undrop(entry) if self.mod else News())

    def add_to_radio(self, path: StrPath) -> News:
        """Add a song, or a folder of them, to the end of the user's own station."""

        def add() -> News:
            station = self._station or self._open_station("")
            count, skipped = station.add(_path(path))
            songs = f"{station.songs[-1].path.stem} joins" if count == 1 else f"{count} songs join"
            return News((f"{songs} {station.name}", *skipped), True)

        return self._attempt(add)

    def _attempt(self, change: Callable[[], News]) -> News:
        with self._changing:
            try:
                news = change()
            except (SandboxError, OSError) as error:
                news = News((str(error),))
        return news._replace(messages=tuple(map(printable, news.messages)))

    def _measure_speech(self, track: int) -> None:
        """Have the figures at hand for when the audio thread opens a cutscene, which reports any failure."""
        with suppress(SandboxError):
            for entry in entries(CUTSCENE):
                self._gain_to_match(self._recording(entry)[0], track)

    def _open_mod(self, folder: Path | None, *, live: bool) -> "Mod":
        from sandbox.assets.mod import Mod

        self.mod = Mod(folder, self.originals, live=live)
        return self.mod

    def _open_station(self, name: str) -> "OwnStation":
        from sandbox.assets.station import OwnStation

        self._station = OwnStation(name or "Your station", self.originals.recording(entries(MUSIC)[0]))
        return self._station

    def _recording(self, entry: Entry) -> "tuple[Recording, float]":
        """A track or a cutscene, and the gain at which it is played."""
        replacement = self.replacement(entry)
        if replacement and replacement.recording:
            return replacement.recording, replacement.gain
        return self.originals.recording(entry), 1.0

    def _gain_to_match(self, speech: "Recording", track: int) -> float:
        from sandbox.engine.players.loudness import matching_gain

        # The user's own songs are all as loud as the first track.
        music, gain = self._recording(entries(MUSIC)[track if 0 <= track < GAME_TRACKS else 0])
        return matching_gain(speech.level[0], music.level[0]) * gain
