"""Reading a bank's .SDT and .RAW with every check that the game skips, and writing the two together."""

import logging
import os
import re
import struct
import zlib
from collections.abc import Iterable
from itertools import pairwise
from pathlib import Path
from typing import NamedTuple

from sandbox.assets.convert import Sample, at_most
from sandbox.assets.folder import MAX_VOICE_BANK_BYTES, find_any_case, holds, read_bounded, reporting
from sandbox.assets.manifest import CITY_BANKS
from sandbox.atomic import replacing
from sandbox.engine.formats.bank import (
    FRONTEND_BANK,
    FRONTEND_RECORDS,
    LEVEL_RECORDS,
    MAX_LEVEL_BYTES,
    RECORD,
    VOICE_BANK,
    VOICE_RECORDS,
    Bank,
)
from sandbox.engine.formats.wav import MAX_RATE_HZ
from sandbox.errors import DataError

BRIEF_BANK = "MISBRIEF"
RECORD_COUNTS = {
    **dict.fromkeys(CITY_BANKS, LEVEL_RECORDS),
    FRONTEND_BANK: FRONTEND_RECORDS,
    VOICE_BANK: VOICE_RECORDS,
    BRIEF_BANK: 10,
}
MAX_RECORDS = 1000
GTA2_RECORD = struct.Struct("<II16x")
MAX_NAMED = 8
OTHER_FILES = {
    b"RIFF": "a WAV file",
    b"OggS": "an Ogg file",
    b"fLaC": "a FLAC file",
    b"PK\3\4": "a ZIP archive",
}


class Edit(NamedTuple):
    """A file that has become a sample, and the length in bytes of the one that it replaces."""

    name: str
    sample: Sample
    old_length: int

    @property
    def growth(self) -> int:
        return len(self.sample.data) - self.old_length


def bank_kind(path: Path, records: int) -> str:
    """Which of the game's banks a file is: by its name or, when it has been renamed, by its size."""
    if path.stem.upper() in RECORD_COUNTS:
        return path.stem.upper()
    return next((name for name, count in RECORD_COUNTS.items() if count == records), CITY_BANKS[0])


def describe_kind(name: str) -> str:
    kinds = {
        FRONTEND_BANK: "the frontend bank",
        VOICE_BANK: "the voice bank",
        BRIEF_BANK: "the briefing bank",
    }
    return kinds.get(name, "a level bank")


def pair_paths(path: Path) -> tuple[Path, Path]:
    """The table and the samples of the bank that `path`, either of the two, belongs to."""
    suffix = path.suffix.upper()
    if suffix not in (".SDT", ".RAW"):
        found = "a folder" if path.is_dir() else "not a bank's name"
        raise DataError(f"{path}: this is {found}; give a bank's .SDT file, such as LEVEL001.SDT")

    def beside(wanted: str) -> Path:
        twin = path.with_suffix(wanted.lower() if path.suffix.islower() else wanted)
        return find_any_case(path.parent, twin.name) or twin

    return beside(".SDT"), beside(".RAW")


def read_bank(path: Path, *, allow_short_table: bool = False) -> Bank:
    """The bank at `path`, all of whose records lie inside its RAW."""
    sdt_path, raw_path = pair_paths(path)
    sdt = read_bounded(sdt_path, MAX_VOICE_BANK_BYTES)
    if not sdt:
        raise DataError(f"{sdt_path}: the file is empty")
    refuse_gta2(sdt_path, sdt)
    raw = read_bounded(raw_path, MAX_VOICE_BANK_BYTES)
    if os.path.lexists(kept := _kept_raw(raw_path, sdt, raw)):
        logging.getLogger("sandbox").warning(
            "%s: writing it was cut short, so the old samples are read from %s. "
            "For the game to load it, write it again or give that file this one's name",
            raw_path,
            kept.name,
        )
        raw = read_bounded(kept, MAX_VOICE_BANK_BYTES)
    if _is_table_of(raw, sdt) and not _is_table_of(sdt, raw):
        raise DataError(f"{sdt_path}: it and {raw_path.name} have been swapped: this one holds the samples")
    for file, content in ((sdt_path, sdt), (raw_path, raw)):
        if content[:4] in OTHER_FILES:
            raise DataError(f"{file}: byte 0: this is {OTHER_FILES[content[:4]]}, not part of a bank")
    if len(sdt) > MAX_RECORDS * RECORD.size:
        raise DataError(f"{sdt_path}: not a sample table: {len(sdt):,} bytes is over {MAX_RECORDS} records")
    bank = Bank.parse(sdt, raw)
    _check_records(bank, sdt_path, raw_path)
    count = len(bank.records)
    expected = RECORD_COUNTS.get(sdt_path.stem.upper(), count)
    cut_short = len(sdt) % RECORD.size or (count < expected and used_bytes(bank) < len(raw))
    if cut_short and not (allow_short_table and count):
        where = "inside" if len(sdt) % RECORD.size else "before"
        raise DataError(f"{sdt_path}: byte {len(sdt):,}: truncated: the table ends {where} record {count}")
    return bank


def used_bytes(bank: Bank) -> int:
    """How far into the RAW the records reach."""
    return max((offset + length for offset, length, _ in bank.records if length), default=0)


def refuse_gta2(path: Path, sdt: bytes) -> None:
    if len(sdt) % GTA2_RECORD.size or not 2 * GTA2_RECORD.size <= len(sdt) <= MAX_RECORDS * GTA2_RECORD.size:
        return
    spans = list(GTA2_RECORD.iter_unpack(sdt))
    if spans[-1][0] and _follow_on(spans) and not _follow_on(RECORD.iter_unpack(sdt)):
        raise DataError(
            f"{path}: this is a GTA 2 bank: its records follow on from each other every 24 bytes, "
            "not every 12. Only the banks of GTA 1 and GTA London can be used"
        )


def _follow_on(records: Iterable[tuple[int, ...]]) -> bool:
    return all(first[0] + first[1] == second[0] for first, second in pairwise(records))


def _is_table_of(sdt: bytes, raw: bytes) -> bool:
    return 0 < len(sdt) <= MAX_RECORDS * RECORD.size and used_bytes(Bank.parse(sdt, raw)) == len(raw)


def _check_records(bank: Bank, sdt_path: Path, raw_path: Path) -> None:
    for number, (offset, length, rate_hz) in enumerate(bank.records):
        place = f"{sdt_path}: record {number}"
        if rate_hz > MAX_RATE_HZ:
            raise DataError(f"{place}: damaged, or not a sample table: it gives a rate of {rate_hz:,} Hz")
        if not length or offset + length <= len(bank.raw):
            continue
        if not bank.raw:
            raise DataError(f"{raw_path}: the file is empty")
        if number < len(bank.records) - 1 and _follow_on(bank.records):
            raise DataError(
                f"{raw_path}: truncated, or from another bank: it has {len(bank.raw):,} bytes, so the "
                f"records of {sdt_path.name} point outside it from record {number} on; "
                f"they need {used_bytes(bank):,}"
            )
        raise DataError(
            f"{place} points outside {raw_path.name}: it ends at byte {offset + length:,}, and that file has "
            f"{len(bank.raw):,}. The table is damaged, or the RAW is truncated"
        )
    if (total := sum(record.length for record in bank.records)) > MAX_VOICE_BANK_BYTES:
        raise DataError(
            f"{sdt_path}: its records total {total:,} bytes; the limit is {MAX_VOICE_BANK_BYTES:,}"
        )


def over_the_limit(bank_name: str, size: int, edits: Iterable[Edit] = ()) -> str | None:
    """Why the game would not load a bank of `size` bytes, if so, and what lengths would make it fit."""
    excess = size - MAX_LEVEL_BYTES
    if excess <= 0 or bank_name in (VOICE_BANK, BRIEF_BANK):
        return None
    why = f"it has {size:,} bytes of samples, {excess:,} over the game's limit of 1 MB"
    cuts, left = [], excess
    # Those that have grown most give up what they added, until it fits.
    for edit in sorted(edits, key=lambda edit: -edit.growth)[:MAX_NAMED]:
        if (cut := min(edit.growth, left)) > 0:
            left -= cut
            length = len(edit.sample.data)
            seconds = edit.sample.seconds
            cuts.append(f"{edit.name} from {seconds:.2f} s to {at_most(seconds * (length - cut) / length)}")
    if not cuts:
        return why
    return f"{why}; shorten {', '.join(cuts)}{' and more' if left else ', or make room in other samples'}"


def write_bank(path: Path, bank: Bank) -> None:
    """Replace a pair, so that whenever this is stopped `read_bank` finds either the old bank or the new.

    No system renames two files at once. The RAW goes first, and a copy of the old one is kept until the
    table has followed. After an error it is put back at once; after a kill, by the next write.
    """
    sdt_path, raw_path = pair_paths(path)
    with reporting(sdt_path, "written"):
        sdt_path.parent.mkdir(parents=True, exist_ok=True)
        _mend(sdt_path, raw_path)
        had_raw = raw_path.exists()
        try:
            with replacing(sdt_path) as sdt, replacing(raw_path) as raw:
                _write_through(sdt, bank.sdt())
                _write_through(raw, bank.raw)
                if had_raw and sdt_path.exists() and not holds(sdt_path, bank.sdt()):
                    kept = _kept_raw(raw_path, read_bounded(sdt_path, MAX_VOICE_BANK_BYTES), bank.raw)
                    _copy(raw_path, kept)
        except BaseException:
            if not had_raw and not holds(sdt_path, bank.sdt()):
                raw_path.unlink(missing_ok=True)
            raise
        finally:
            _mend(sdt_path, raw_path)


def _kept_raw(raw_path: Path, sdt: bytes, raw: bytes) -> Path:
    """Where the old RAW waits. It is named for the old table with the new RAW, so it fits no other pair."""
    return raw_path.with_name(f"{raw_path.name}.{zlib.crc32(raw, zlib.crc32(sdt)):08x}.old")


def _mend(sdt_path: Path, raw_path: Path) -> None:
    """Put the old RAW back if the pair is split, and delete its copy."""
    pattern = re.compile(rf"{re.escape(raw_path.name)}\.[0-9a-f]{{8}}\.old")
    for kept in [path for path in raw_path.parent.iterdir() if pattern.fullmatch(path.name)]:
        if sdt_path.exists() and raw_path.exists():
            pair = (read_bounded(path, MAX_VOICE_BANK_BYTES) for path in (sdt_path, raw_path))
            if kept == _kept_raw(raw_path, *pair):
                _copy(kept, raw_path)
        kept.unlink()


def _copy(source: Path, target: Path) -> None:
    with replacing(target) as scratch:
        _write_through(scratch, read_bounded(source, MAX_VOICE_BANK_BYTES))


def _write_through(path: Path, content: bytes) -> None:
    """To the disk itself: in a power cut, a rename can outlast the writes that came before it."""
    with path.open("wb") as file:
        file.write(content)
        file.flush()
        os.fsync(file.fileno())
