"""Sample banks: a .SDT table of records that point into a .RAW of headerless PCM."""

import struct
from collections.abc import Iterable
from dataclasses import dataclass
from typing import NamedTuple

RECORD = struct.Struct("<III")
FRONTEND_BANK = "LEVEL000"
VOICE_BANK = "VOCALCOM"
LEVEL_RECORDS = 131
FRONTEND_RECORDS = 16
FRONTEND_STEREO_RECORDS = 3
VOICE_RECORDS = 71
MAX_LEVEL_BYTES = 1 << 20
MAX_VOICE_BYTES = 65000


def level_bank(number: int) -> str:
    """The name of level bank `number`: 0 is the frontend's, 1..3 are the cities'."""
    return f"LEVEL{number:03d}"


def sample_layout(bank: str, number: int) -> tuple[int, int]:
    """(channels, bits) of a sample. A bank does not store them: the game just knows."""
    if bank != FRONTEND_BANK:
        return 1, 8
    return (2 if number < FRONTEND_STEREO_RECORDS else 1), 16


class Record(NamedTuple):
    offset: int
    length: int
    rate_hz: int


@dataclass(frozen=True, slots=True)
class Bank:
    records: tuple[Record, ...]
    raw: bytes

    @classmethod
    def parse(cls, sdt: bytes, raw: bytes) -> "Bank":
        """Read the whole records of a .SDT, unchecked, as the game does."""
        whole = sdt[: len(sdt) - len(sdt) % RECORD.size]
        return cls(tuple(map(Record._make, RECORD.iter_unpack(whole))), raw)

    @classmethod
    def of(cls, samples: Iterable[tuple[bytes, int]]) -> "Bank":
        """Lay out (data, rate in Hz) pairs in order and without gaps."""
        records, raw = [], bytearray()
        for data, rate_hz in samples:
            records.append(Record(len(raw), len(data), rate_hz))
            raw += data
        return cls(tuple(records), bytes(raw))

    def sdt(self) -> bytes:
        return b"".join(RECORD.pack(*record) for record in self.records)

    def sample(self, number: int) -> bytes:
        offset, length, _ = self.records[number]
        return self.raw[offset : offset + length]
