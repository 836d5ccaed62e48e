"""Reads assets_manifest.txt, the one list of every built-in sample, voice, cutscene and track."""

from dataclasses import dataclass
from functools import cache
from pathlib import Path

from sandbox.engine.formats.bank import FRONTEND_BANK, VOICE_BANK, level_bank
from sandbox.errors import DataError

LEVEL = "LEVEL"
"""The three cities' banks, which share their numbering."""
CUTSCENE = "CUTSCENE"
MUSIC = "MUSIC"
SECTIONS = (LEVEL, FRONTEND_BANK, VOICE_BANK, CUTSCENE, MUSIC)
CITIES = (1, 2, 3)
CITY_BANKS = tuple(map(level_bank, CITIES))
GAME_BANKS = (FRONTEND_BANK, *CITY_BANKS, VOICE_BANK)
FORMAT_LINE = "format 1"

_PACKAGE = Path(__file__).parents[1]
_IN_WHEEL = _PACKAGE / "assets_manifest.txt"
MANIFEST_PATH = _IN_WHEEL if _IN_WHEEL.exists() else _PACKAGE.parent / _IN_WHEEL.name


@dataclass(frozen=True, slots=True)
class Entry:
    """One line of the manifest, whose header explains the columns."""

    bank: str
    number: int
    name: str
    loop: bool
    rate_hz: int
    level: str
    made: str
    licence: str
    description: str
    words: str
    """What is said; empty unless it is speech."""

    @property
    def caption(self) -> str:
        """`words` for reading. A scanner word's punctuation and spacing only steer the speech synthesiser."""
        if self.name.startswith("district_"):
            return self.name.removeprefix("district_").replace("_", " ").title()
        return self.words.rstrip(".,!") if self.bank == LEVEL else self.words


def _parse(line: str) -> Entry:
    bank, number, name, plays, rate, level, made, licence, description, *words = (
        field.strip() for field in line.split("|")
    )
    return Entry(
        bank, int(number), name, plays == "loop", int(rate), level, made, licence, description, "".join(words)
    )


@cache
def all_entries() -> tuple[Entry, ...]:
    text = MANIFEST_PATH.read_text(encoding="utf-8-sig")
    version, *rows = (line for line in text.splitlines() if line.strip() and not line.startswith("#"))
    if version != FORMAT_LINE:
        raise DataError(f"{MANIFEST_PATH}: it starts with {version!r}, not {FORMAT_LINE!r}")
    return tuple(map(_parse, rows))


@cache
def entries(bank: str) -> tuple[Entry, ...]:
    """The entries of one of `SECTIONS` or `CITY_BANKS`, indexed by number. Another name has none."""
    section = LEVEL if bank in CITY_BANKS else bank
    return tuple(entry for entry in all_entries() if entry.bank == section)


def find(bank: str, key: int | str) -> Entry | None:
    """The entry of `bank` with this number or name."""
    return next((entry for entry in entries(bank) if key in (entry.number, entry.name)), None)
