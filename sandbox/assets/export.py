"""Writing sounds as a game folder: banks and WAV streams that the real game can load."""

import wave
from collections.abc import Iterable, Iterator
from contextlib import closing
from itertools import chain
from pathlib import Path

from sandbox.assets.bank_pair import write_bank
from sandbox.assets.folder import bank_files, find_any_case, holds, open_wav, reporting
from sandbox.assets.listing import is_inside
from sandbox.assets.manifest import CUTSCENE, GAME_BANKS, MUSIC, Entry, entries
from sandbox.assets.mod_settings import SETTINGS_FILE
from sandbox.assets.originals import stream_file
from sandbox.assets.sounds import Sounds
from sandbox.atomic import replacing
from sandbox.engine.data import Tables
from sandbox.engine.formats.pcm import PcmFormat, PcmSource
from sandbox.errors import DataError

PIECE_BYTES = 1 << 20
MAX_WAV_BYTES = (1 << 32) - 64


def write_assets(folder: Path, sounds: Sounds, *, force: bool = False) -> list[str]:
    """The command `assets`. Nothing is written until every file is known to fit and to be free to write."""
    if sounds.mod and (excess := sounds.mod.too_large()):
        raise DataError(f"{sounds.mod.folder}: with this mod {excess}")
    banks = {name: [_place(folder, file) for file in bank_files(name)] for name in GAME_BANKS}
    streams = {entry: _place(folder, stream_file(entry)) for entry in (*entries(CUTSCENE), *entries(MUSIC))}
    with reporting(folder, "written"):
        _refuse_sources([*chain(*banks.values()), *streams.values()], sounds)
        if not force:
            refuse_to_replace(list(_differing(sounds, banks, streams)))
        for name, (sdt, _) in banks.items():
            write_bank(sdt, sounds.bank(name))
        for entry, path in streams.items():
            path.parent.mkdir(parents=True, exist_ok=True)
            with closing(sounds.stream(entry)) as source:
                write_wav(path, source.format, _pieces(source, entry))
    written = f"{len(banks)} banks, {len(entries(CUTSCENE))} cutscenes and {len(entries(MUSIC))} tracks"
    return [f"Wrote {written} to {folder}", *_left_out(sounds)]


def write_wav(path: Path, form: PcmFormat, pieces: Iterable[bytes]) -> None:
    with replacing(path) as scratch, wave.open(str(scratch), "wb") as file:
        file.setparams((form.channels, form.bits // 8, form.rate_hz, 0, "NONE", ""))
        for piece in pieces:
            file.writeframesraw(piece)


def refuse_to_replace(differing: list[Path]) -> None:
    if differing:
        others = f" (and {len(differing) - 1} more)" if len(differing) > 1 else ""
        raise DataError(
            f"{differing[0]}{others}: it is already there, and differs. Nothing was written: "
            "choose an empty folder, or give --force to replace it"
        )


def _refuse_sources(paths: list[Path], sounds: Sounds) -> None:
    """Each file is asked, since a link may lead any of them back to where the sounds come from."""
    install, mod = sounds.originals.install, sounds.mod and sounds.mod.folder
    for path in paths:
        if install and is_inside(path, install.root):
            raise DataError(f"{path}: this is in the game folder, which is never written to; choose another")
        if mod and any(folder.exists() and folder.samefile(mod) for folder in path.parents[:2]):
            raise DataError(f"{path}: this would become part of the mod; choose another folder")


def _place(folder: Path, relative: str) -> Path:
    """Where a file goes, with the letter case of whatever is already there."""
    for part in relative.split("/"):
        folder = find_any_case(folder, part) or folder / part
    return folder


def _differing(sounds: Sounds, banks: dict[str, list[Path]], streams: dict[Entry, Path]) -> Iterator[Path]:
    for name, paths in banks.items():
        contents = zip(paths, (sounds.bank(name).sdt(), sounds.bank(name).raw), strict=True)
        yield from (path for path, content in contents if path.exists() and not holds(path, content))
    for entry, path in streams.items():
        if path.exists() and not _holds_stream(path, sounds, entry):
            yield path


def _holds_stream(path: Path, sounds: Sounds, entry: Entry) -> bool:
    try:
        with closing(open_wav(path)) as old, closing(sounds.stream(entry)) as new:
            return (old.format, old.length) == (new.format, new.length) and all(
                before == after
                for before, after in zip(_pieces(old, entry), _pieces(new, entry), strict=True)
            )
    except DataError:
        return False


def _pieces(source: PcmSource, entry: Entry) -> Iterator[bytes]:
    if source.length > MAX_WAV_BYTES:
        raise DataError(f"{stream_file(entry)}: too long for a WAV file, which holds 4 GB")
    for offset in range(0, source.length, PIECE_BYTES):
        piece = source.read(offset, PIECE_BYTES)
        if len(piece) < min(PIECE_BYTES, source.length - offset):
            seconds = (offset + len(piece)) / source.format.frame_bytes / source.format.rate_hz
            raise DataError(
                f"{stream_file(entry)}: the file that it comes from is damaged at {seconds:.1f} s"
            )
        yield piece


def _left_out(sounds: Sounds) -> Iterator[str]:
    """What is heard in the sandbox, but cannot be put into the game's sound files."""
    if sounds.mod is None:
        return
    if sounds.mod.settings.tables != Tables() or sounds.mod.settings.cars:
        yield (
            f"warning: the tables and cars of {SETTINGS_FILE} were not written: "
            "the game keeps those in its program and its style files"
        )
    for entry in entries(MUSIC):
        if (
            (replacement := sounds.replacement(entry))
            and replacement.recording
            and replacement.recording.loop_start
        ):
            yield f"warning: {replacement.path}: the real game will loop it from its very start"
