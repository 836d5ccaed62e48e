"""bank.toml, which `bank extract` leaves beside its WAV files: what those cannot say about their bank."""

import zlib
from pathlib import Path
from typing import NamedTuple

from sandbox.assets import manifest
from sandbox.assets.bank_pair import MAX_RECORDS, RECORD_COUNTS
from sandbox.assets.convert import Sample, sample_loudness
from sandbox.assets.folder import MAX_VOICE_BANK_BYTES, find_any_case
from sandbox.engine.formats.bank import Bank, Record
from sandbox.engine.formats.wav import MAX_RATE_HZ
from sandbox.errors import DataError
from sandbox.toml_tables import Table, parse_toml, read_text

INDEX_FILE = "bank.toml"
SPARE_FILE = "spare.bin"
"""For a RAW whose samples do not simply follow each other: a copy of it with the samples blanked."""
FORMAT = 1
MAX_BYTES = 1 << 18
U32 = 0xFFFFFFFF
RECORD_COLUMNS = {"offset": U32, "length": MAX_VOICE_BANK_BYTES, "rate_hz": MAX_RATE_HZ}
SILENT = -99.0


class Index(NamedTuple):
    bank: str
    records: tuple[Record, ...]
    checksums: tuple[int, ...]
    """Of each WAV's audio, to tell which have been edited."""
    levels: tuple[float, ...]
    """In LUFS, to tell by how much."""

    def is_unedited(self, number: int, data: bytes) -> bool:
        return number < len(self.checksums) and zlib.crc32(data) == self.checksums[number]


def level(kind: str, number: int, sample: Sample) -> float:
    """In LUFS, as a mod would measure it; `SILENT` at the least."""
    entry = manifest.find(kind, number)
    return max(
        sample_loudness(sample.to_float(), sample.format.rate_hz, loop=bool(entry and entry.loop)), SILENT
    )


def index_text(kind: str, bank: Bank, samples: list[Sample]) -> str:
    rows = (
        f"  {{ offset = {offset}, length = {length}, rate_hz = {rate_hz}, crc = {zlib.crc32(sample.data)}, "
        f"lufs = {level(kind, number, sample):.1f} }},  # {number:03d}"
        for number, ((offset, length, rate_hz), sample) in enumerate(zip(bank.records, samples, strict=True))
    )
    return (
        "# For `sound-sandbox bank pack`, which converts an edited sample to its rate_hz here.\n"
        f'format = {FORMAT}\nbank = "{kind}"\nsamples = [\n' + "\n".join(rows) + "\n]\n"
    )


def read_index(folder: Path) -> Index | None:
    path = find_any_case(folder, INDEX_FILE)
    if path is None:
        return None
    raw = parse_toml(read_text(path, DataError, max_bytes=MAX_BYTES), str(path), DataError)
    if raw.get("format") != FORMAT:
        found = f"not {raw['format']!r:.40}" if "format" in raw else "and that line is missing"
        raise DataError(f"{path}: format: this version reads only format = {FORMAT}, {found}")
    top = Table(raw, str(path), ("format", "bank", "samples"), DataError)
    rows = top.tables("samples", (*RECORD_COLUMNS, "crc", "lufs"), limit=MAX_RECORDS)
    return Index(
        top.choice("bank", RECORD_COUNTS),
        tuple(Record(*(row.integer(key, 0, high) for key, high in RECORD_COLUMNS.items())) for row in rows),
        tuple(row.integer("crc", 0, U32) for row in rows),
        tuple(row.number("lufs", SILENT, -SILENT) for row in rows),
    )
