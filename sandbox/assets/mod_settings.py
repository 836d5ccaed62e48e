"""mod.toml: how a mod's files are converted, and its changes to the game's tables and cars."""

import dataclasses
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import TypeVar

from sandbox.assets import manifest
from sandbox.assets.audio_file import AUDIO_SUFFIXES, MAX_HOURS, MIN_RATE_HZ
from sandbox.assets.manifest import MUSIC, Entry
from sandbox.assets.mod_names import SUBFOLDERS, Target, find_target
from sandbox.engine.data import GAME_TRACKS, HORN_PATTERN_FRAMES, Tables, horn_pattern
from sandbox.errors import DataError
from sandbox.toml_tables import Table, parse_toml, read_text

SETTINGS_FILE = "mod.toml"
FORMAT = 1
MAX_BYTES = 1 << 18
KEYS = ("format", "name", "match_loudness", "gear_rates", "stations", "horns", "cars", "sounds")
SOUND_KEYS = ("match_loudness", "gain_db", "rate_hz", "loop_start", "loop_end")
# The highest value of each: the last engine is the level bank's last sample.
CAR_KEYS = {
    "model": 255,
    "convertible": 1,
    "engine": 85,
    "radio": 8,
    "horn": 127,
    "sound_fn": 5,
    "fast_change": 1,
}
MAX_SAMPLE_RATE_HZ = 96000
MAX_GEAR_RATE_HZ = 500_000
MAX_LOOP_SECONDS = MAX_HOURS * 3600

Row = TypeVar("Row")


@dataclass(frozen=True, slots=True)
class SoundSettings:
    match_loudness: bool = True
    gain_db: float = 0.0
    rate_hz: int | None = None
    loop_start_s: float | None = None
    loop_end_s: float | None = None


@dataclass(frozen=True, slots=True)
class ModSettings:
    name: str = ""
    default: SoundSettings = SoundSettings()
    sounds: Mapping[Target, SoundSettings] = field(default_factory=dict)
    tables: Tables = field(default_factory=Tables)
    cars: Mapping[str, Mapping[str, int]] = field(default_factory=dict)

    def of(self, target: Target) -> SoundSettings:
        return self.sounds.get(target) or self.sounds.get(Target(target.entry), self.default)


def read_settings(path: Path) -> ModSettings:
    raw = parse_toml(read_text(path, DataError, max_bytes=MAX_BYTES), str(path), DataError)
    # Before the keys, which a later format will have more of.
    if raw.get("format", FORMAT) != FORMAT:
        raise DataError(
            f"{path}: format: this version reads only format = {FORMAT}, not {raw['format']!r:.40}"
        )
    top = Table(raw, str(path), KEYS, DataError)
    default = SoundSettings(top.flag("match_loudness", True))
    sounds = {}
    for key, table in _named_tables(top, "sounds", SOUND_KEYS).items():
        target = _target(key, table.place)
        if target in sounds:
            raise DataError(f"{table.place}: an earlier table is also for {target}; join the two")
        sounds[target] = _sound(table, target, default)
    cars = {
        name: {key: table.integer(key, 0, CAR_KEYS[key]) for key in table.raw}
        for name, table in _named_tables(top, "cars", tuple(CAR_KEYS)).items()
    }
    return ModSettings(top.text("name", "", max_length=100), default, sounds, _tables(top), cars)


def _named_tables(top: Table, key: str, keys: Sequence[str]) -> dict[str, Table]:
    """The tables [key.anything]."""
    raw = top.value(key, {})
    if not isinstance(raw, dict):
        raise top.refuse(key, f"must be tables, each written [{key}.NAME]")
    return {
        name: Table(inner, f"{top.place}: [{key}.{name}]", keys, DataError) for name, inner in raw.items()
    }


def _target(key: str, place: str) -> Target:
    """A sound is named here as its file is."""
    folder, _, name = key.replace("\\", "/").rpartition("/")
    if folder and folder.upper() not in SUBFOLDERS:
        raise DataError(f"{place}: {folder} is not one of {', '.join(SUBFOLDERS)}")
    return find_target(_stem(name), folder.upper() or None, place)


def _stem(name: str) -> str:
    stem, dot, suffix = name.rpartition(".")
    return stem if (dot + suffix).lower() in AUDIO_SUFFIXES else name


def _sound(table: Table, target: Target, default: SoundSettings) -> SoundSettings:
    if "rate_hz" in table and not target.banks:
        raise table.refuse("rate_hz", "only samples and voices have one: streams are always 22050 Hz")
    points = []
    for key in ("loop_start", "loop_end"):
        if key in table and not target.entry.loop:
            raise table.refuse(key, f"{target.entry.name} does not loop")
        points.append(table.number(key, 0, MAX_LOOP_SECONDS) if key in table else None)
    return SoundSettings(
        table.flag("match_loudness", default.match_loudness),
        table.number("gain_db", -60, 30, 0.0),
        table.integer("rate_hz", MIN_RATE_HZ, MAX_SAMPLE_RATE_HZ) if "rate_hz" in table else None,
        *points,
    )


def _tables(top: Table) -> Tables:
    tables = Tables()
    if "gear_rates" in top:
        count = len(tables.gear_rates)
        rates = _integers(top, "gear_rates", range(count, count + 1), 1, MAX_GEAR_RATE_HZ)
        tables = dataclasses.replace(tables, gear_rates=rates)
    stations, horns = _rows(top, "stations", tables.stations), _rows(top, "horns", tables.horn_patterns)
    return dataclasses.replace(
        tables,
        stations=_with_rows(tables.stations, {key: _station(stations, key) for key in stations.raw}),
        horn_patterns=_with_rows(tables.horn_patterns, {key: _horn(horns, key) for key in horns.raw}),
    )


def _rows(top: Table, key: str, rows: Sequence[object]) -> Table:
    """A table whose keys are row numbers."""
    numbers = [str(number) for number in range(len(rows))]
    raw = top.value(key, {})
    if isinstance(raw, dict) and (unknown := [row for row in raw if row not in numbers]):
        raise DataError(
            f"{top.place}: [{key}]: there is no row {unknown[0]!r}: they run from 0 to {numbers[-1]}"
        )
    return top.table(key, numbers)


def _with_rows(rows: Sequence[Row], changed: Mapping[str, Row]) -> tuple[Row, ...]:
    return tuple(changed.get(str(number), row) for number, row in enumerate(rows))


def _integers(table: Table, key: str, lengths: range, low: int, high: int) -> tuple[int, ...]:
    values = table.value(key)
    if not isinstance(values, list) or len(values) not in lengths:
        count = f"{lengths[0]} to {lengths[-1]}" if len(lengths) > 1 else lengths[0]
        raise table.refuse(key, f"must be {count} numbers in brackets")
    return tuple(
        Table({key: value}, table.place, [key], DataError).integer(key, low, high) for value in values
    )


def _station(table: Table, key: str) -> tuple[int, ...]:
    tracks = table.value(key)
    if not isinstance(tracks, list) or len(tracks) != 3:
        raise table.refuse(key, "must be three tracks in brackets, by name or by number")
    return tuple(_track(table, key, track).number for track in tracks)


def _track(table: Table, key: str, track: object) -> Entry:
    if isinstance(track, str):
        return find_target(_stem(track), MUSIC, f"{table.place}: {key}: {track[:60]!r}").entry
    if type(track) is int and (entry := manifest.find(MUSIC, track)):
        return entry
    raise table.refuse(key, f"a track is a name, or a number from 0 to {GAME_TRACKS - 1}")


def _horn(table: Table, key: str) -> str:
    runs = _integers(table, key, range(1, HORN_PATTERN_FRAMES + 1), 0, HORN_PATTERN_FRAMES)
    if sum(runs) > HORN_PATTERN_FRAMES:
        raise table.refuse(
            key, f"its runs add up to {sum(runs)} frames, and a pattern has {HORN_PATTERN_FRAMES}"
        )
    return horn_pattern(*runs)
