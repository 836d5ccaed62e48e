"""Finding the sound files of an installed game, in whichever layout it has. Nothing there is ever written."""

import re
from collections.abc import Iterable
from dataclasses import dataclass, field
from pathlib import Path

from sandbox.assets import manifest
from sandbox.assets.audio_file import is_audio
from sandbox.assets.bank_pair import (
    RECORD_COUNTS,
    describe_kind,
    over_the_limit,
    read_bank,
    refuse_gta2,
    used_bytes,
)
from sandbox.assets.folder import MAX_SDT_BYTES, find_any_case, open_file, open_wav, read_bounded, reporting
from sandbox.assets.listing import list_folder, require_folder
from sandbox.assets.manifest import CITIES, CITY_BANKS, CUTSCENE, GAME_BANKS, MUSIC, Entry
from sandbox.assets.originals import stream_file
from sandbox.assets.recording import Recording
from sandbox.engine.formats.bank import Bank
from sandbox.engine.formats.cars import CarModel, read_car_models
from sandbox.errors import DataError

LONDON = "UK"
WANTED = "the game's folder, its GTADATA or its AUDIO"
# From the folder that the user names. The game's own banks come before London's, which is an add-on.
AUDIO_FOLDERS = ("GTADATA/AUDIO", "AUDIO", "GTADATA/UK/AUDIO", "UK/AUDIO", "")
MUSIC_FOLDERS = ("Music", "Music/GTA")
GTA2_FOLDERS = ("", "audio", "data/audio")
# Track 1 of the CD is the data, so music copied from it is numbered from 2.
FIRST_CD_TRACK = 2


@dataclass(slots=True)
class Install:
    root: Path
    banks: dict[str, Bank] = field(default_factory=dict)
    streams: dict[Entry, Path] = field(default_factory=dict)
    """The tracks and cutscenes that are there, and whole."""
    decoded: dict[Entry, Recording] = field(default_factory=dict)
    """Those of them that are not plain WAV."""
    cars: tuple[CarModel, ...] = ()
    report: list[str] = field(default_factory=list)

    @property
    def complete(self) -> bool:
        """Whether it needs nothing from the built-in set."""
        records = [len(self.banks[name].records) if name in self.banks else 0 for name in GAME_BANKS]
        return len(self.streams) == len(manifest.entries(MUSIC) + manifest.entries(CUTSCENE)) and all(
            count >= RECORD_COUNTS[name] for name, count in zip(GAME_BANKS, records, strict=True)
        )


def read_install(folder: Path) -> Install:
    """Everything usable under `folder`: the game folder, its GTADATA or its AUDIO."""
    require_folder(folder, WANTED)
    folder = folder.resolve()
    found = [place for place in AUDIO_FOLDERS if _has_banks(folder, place)]
    if not found:
        raise _not_an_install(folder)
    audio = _find(folder, found[0]) or folder
    data = audio.parent if audio.name.upper() == "AUDIO" else audio
    london = data.name.upper() == LONDON
    data_folders = [data, data.parent] if london else [data]
    root = data_folders[-1].parent if data_folders[-1].name.upper() == "GTADATA" else data_folders[-1]
    # London borrows what it lacks from the game that it was added to.
    audio_folders = [audio, *filter(None, (_find(other, "AUDIO") for other in data_folders[1:]))]

    install = Install(root)
    notes: list[str] = []
    _read_banks(install, audio_folders, notes)
    for entry in manifest.entries(CUTSCENE):
        _add_stream(install, entry, _first(audio_folders, [f"{entry.number}.WAV"]), notes)
    for entry, path in _tracks(root).items():
        _add_stream(install, entry, path, notes)
    styles = _read_styles(install, data_folders, notes)
    if not london and _has_banks(data, "UK/AUDIO"):
        notes.append(f"GTA London is here too; for its sounds, give {_find(data, LONDON)}")
    install.report = [*_summary(install, london, styles), *(f"  {note}" for note in notes)]
    return install


def _find(folder: Path, relative: str) -> Path | None:
    return find_any_case(folder, relative) if relative else folder


def _first(folders: Iterable[Path], names: list[str]) -> Path | None:
    return next((path for folder in folders for name in names if (path := _find(folder, name))), None)


def _contents(folder: Path, relative: str = "") -> list[Path]:
    found = _find(folder, relative)
    return list_folder(found) if found else []


def _has_banks(folder: Path, relative: str) -> bool:
    return any(
        path.stem.upper() in GAME_BANKS and path.suffix.upper() in (".SDT", ".RAW")
        for path in _contents(folder, relative)
    )


def _not_an_install(folder: Path) -> DataError:
    for place in ("GTADATA", *AUDIO_FOLDERS):
        if found := _find(folder, place):
            require_folder(found, WANTED)
    for place in GTA2_FOLDERS:
        for path in _contents(folder, place):
            if path.suffix.upper() == ".SDT":
                refuse_gta2(path, read_bounded(path, MAX_SDT_BYTES))
    children = [path for path in list_folder(folder) if path.is_dir()][:50]
    for child in children:
        if _has_banks(child, AUDIO_FOLDERS[0]):
            return DataError(f"{folder}: the game is not here, but one folder down: give {child}")
    for inner in (folder, *children):
        if cabinets := [path for path in list_folder(inner) if path.suffix.lower() == ".cab"]:
            return DataError(
                f"{folder}: this is the game's installer ({cabinets[0].name}), with the sounds packed: "
                "the game must be installed first; then give the folder that it made"
            )
    return DataError(
        f"{folder}: no game here: there is no LEVEL001.SDT in it, in AUDIO, in GTADATA/AUDIO "
        "or in GTADATA/UK/AUDIO"
    )


def _read_banks(install: Install, folders: list[Path], notes: list[str]) -> None:
    for name in GAME_BANKS:
        path = _first(folders, [f"{name}.SDT", f"{name}.RAW"])
        if path is None:
            continue
        # The game copes with a short table in a later city, whose records it lays over the first's.
        bank = install.banks[name] = read_bank(path, allow_short_table=name in CITY_BANKS[1:])
        if not used_bytes(bank):
            raise DataError(f"{path}: damaged: every one of its records is empty")
        count, expected = len(bank.records), RECORD_COUNTS[name]
        other = next((other for other in GAME_BANKS if RECORD_COUNTS[other] == count), name)
        if RECORD_COUNTS[other] != expected:
            raise DataError(
                f"{path}: it has {count} records, not {expected}: it seems to be {describe_kind(other)}, "
                "swapped or renamed"
            )
        if over_the_limit(name, len(bank.raw)):
            raise DataError(
                f"{path.with_suffix('.RAW')}: too large: it has {len(bank.raw):,} bytes, "
                "and the game's limit is 1 MB"
            )
        if count < expected:
            notes.append(
                f"{path}: the table is truncated after {count} of {expected} records; the rest are built in"
            )
        elif spare := len(bank.raw) - used_bytes(bank):
            notes.append(
                f"{path}: no record uses the last {spare:,} bytes of its RAW; is that another bank's?"
            )


def _tracks(root: Path) -> dict[Entry, Path]:
    entries = manifest.entries(MUSIC)
    tracks: dict[Entry, Path] = {}
    for place in MUSIC_FOLDERS:
        files = sorted(
            filter(is_audio, _contents(root, place)), key=lambda path: path.suffix.lower() != ".wav"
        )
        digits = {
            path: found[1] for path in files if (found := re.fullmatch(r"(?i)track ?(\d\d?)", path.stem))
        }
        numbers = {int(number) for number in digits.values()}
        padded = any(number.startswith("0") for number in digits.values())
        first = FIRST_CD_TRACK if place != "Music" or (padded and 1 not in numbers) else 1
        for path, number in digits.items():
            if 0 <= int(number) - first < len(entries):
                tracks.setdefault(entries[int(number) - first], path)
    return tracks


def _add_stream(install: Install, entry: Entry, path: Path | None, notes: list[str]) -> None:
    if path is None:
        return
    try:
        if not _game_can_stream(path):
            install.decoded[entry] = Recording(path, loops=entry.loop)
        install.streams[entry] = path
    except DataError as error:
        notes.append(str(error))


def _game_can_stream(path: Path) -> bool:
    try:
        source = open_wav(path)
    except DataError:
        return False
    whole = source.length > 0 and bool(source.read(source.length - 1, 1))
    source.close()
    return whole


def _read_styles(install: Install, folders: list[Path], notes: list[str]) -> list[str]:
    """A model that is in several cities sounds as it does in the first."""
    models: dict[int, CarModel] = {}
    names = []
    for city in CITIES:
        path = _first(folders, [f"STYLE{city:03d}.G24", f"STYLE{city:03d}.GRY"])
        if path is None:
            continue
        try:
            with reporting(path), open_file(path) as file:
                for model in read_car_models(file, str(path)):
                    models.setdefault(model.model, model)
            names.append(path.name)
        except DataError as error:
            notes.append(str(error))
    install.cars = tuple(models.values())
    return names


def _summary(install: Install, london: bool, styles: list[str]) -> list[str]:
    found = [f"banks {', '.join(install.banks)}"]
    lacking = [name for name in GAME_BANKS if name not in install.banks]
    for section, things, everything in (
        (MUSIC, "tracks", "all the music"),
        (CUTSCENE, "cutscenes", "the cutscenes"),
    ):
        entries = manifest.entries(section)
        missing = [entry for entry in entries if entry not in install.streams]
        if len(missing) == len(entries):
            lacking.append(everything)
        else:
            found.append(f"{len(entries) - len(missing)} of {len(entries)} {things}")
            lacking += (Path(stream_file(entry)).name for entry in missing)
    if install.cars:
        found.append(f"{len(install.cars)} car models from {', '.join(styles)}")
    else:
        lacking.append("the cars' sound bytes (no usable style file)")
    return [
        f"{'GTA London' if london else 'Game'} data in {install.root}",
        f"  found: {'; '.join(found)}",
        f"  from the built-in set: {', '.join(lacking) or 'nothing'}",
    ]
