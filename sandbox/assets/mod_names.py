"""Which sound a file in a mod stands for, going by its name and its subfolder."""

import re
from functools import cache
from typing import NamedTuple

from sandbox.assets import manifest
from sandbox.assets.manifest import CITY_BANKS, CUTSCENE, LEVEL, MUSIC, SECTIONS, Entry
from sandbox.errors import DataError, nearest_hint

SUBFOLDERS = (*SECTIONS, *CITY_BANKS)
_NUMBERED = re.compile(r"(0x[0-9a-f]{1,3}|\d{1,6})(?:_(.*))?")


class Target(NamedTuple):
    entry: Entry
    city: str | None = None
    """One of `CITY_BANKS`, when a level sample is replaced in that city alone."""

    @property
    def banks(self) -> tuple[str, ...]:
        """The banks that it changes; none for a track or a cutscene."""
        if self.entry.bank == LEVEL:
            return (self.city,) if self.city else CITY_BANKS
        return () if self.entry.bank in (MUSIC, CUTSCENE) else (self.entry.bank,)

    def __str__(self) -> str:
        entry = self.entry
        if entry.bank == MUSIC:
            return f"Track{entry.number + 1}, {entry.name}"
        return f"{self.city or entry.bank} {entry.number:03d}, {entry.name}"


@cache
def _by_name() -> dict[str, Entry]:
    return {entry.name: entry for entry in manifest.all_entries()}


def split_name(stem: str) -> tuple[int | None, str]:
    """The number that a name starts with and the words after it: "066 Siren-Wail" is (66, "siren_wail")."""
    words = re.sub(r"[\W_]+", "_", stem.lower()).strip("_")
    if match := _NUMBERED.fullmatch(words):
        return int(match[1], 16 if match[1].startswith("0x") else 10), match[2] or ""
    return None, words


def find_target(stem: str, subfolder: str | None, place: str) -> Target:
    """The sound that a file's stem stands for. Raises `DataError`, which starts with `place`."""
    number, words = split_name(stem)
    city = subfolder if subfolder in CITY_BANKS else None
    section = LEVEL if city else subfolder
    named = _by_name().get(words)
    if named and number in (None, named.number) and section in (None, named.bank):
        return Target(named, city)
    if (
        number is None
        and section in (None, MUSIC)
        and (track := re.fullmatch(r"track_?(\d{1,3})(_.*)?", words))
    ):
        if entry := manifest.find(MUSIC, int(track[1]) - 1):
            return Target(entry)
        raise DataError(
            f"{place}: matches no track: they run from Track1 to Track{len(manifest.entries(MUSIC))}"
        )
    entries = manifest.entries(section or LEVEL)
    if number is not None and number < len(entries):
        return Target(entries[number], city)
    if number is not None:
        hint = f"{section or LEVEL} has the numbers 000 to {len(entries) - 1:03d}"
    elif named:
        hint = f"{named.name} belongs at the top of the mod, or in {named.bank}"
    else:
        hint = _nearest(words, [entry.name for entry in entries] if section else list(_by_name()))
    raise DataError(f"{place}: matches no sample; {hint}")


def _nearest(words: str, names: list[str]) -> str:
    # "siren" is nearer to "siren_wail" than to "fire", whatever the count of letters says.
    sharing = [name for name in names if set(name.split("_")) & set(words.split("_")) or words in name]
    close = [name for name in names if abs(len(name) - len(words)) <= 2 and name[:2] == words[:2]]
    return nearest_hint(words[:100], sharing + close if sharing else names)
