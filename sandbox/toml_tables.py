"""Reading the TOML files that users write, so that every mistake is refused with its place."""

import tomllib
from collections.abc import Collection, Mapping
from numbers import Real
from pathlib import Path
from typing import Any, TypeVar

from sandbox.errors import SandboxError, nearest_hint

Name = TypeVar("Name", bound=str)
_SHOWN_CHARACTERS = 60


def read_text(path: Path, error: type[SandboxError], *, max_bytes: int) -> str:
    try:
        if path.exists() and not path.is_file():
            raise error(f"{path}: is not a file")
        if path.stat().st_size > max_bytes:
            raise error(f"{path}: is larger than the limit of {max_bytes:,} bytes")
        return path.read_text(encoding="utf-8-sig")
    except OSError as cause:
        raise error(f"{path}: cannot be read: {cause.strerror or cause}") from cause
    except UnicodeDecodeError as cause:
        raise error(f"{path}: byte {cause.start} is not UTF-8 text: save the file as UTF-8") from cause


def parse_toml(text: str, source: str, error: type[SandboxError]) -> dict[str, Any]:
    try:
        return tomllib.loads(text)
    except ValueError as cause:
        raise error(f"{source}: is not valid TOML: {cause}") from cause
    except RecursionError as cause:
        raise error(f"{source}: its lists or tables are nested too deeply") from cause


def _shown(value: object) -> str:
    text = str(value).lower() if isinstance(value, bool) else repr(value)
    return text if len(text) <= _SHOWN_CHARACTERS else text[:_SHOWN_CHARACTERS] + "..."


class Table:
    """One table, which may hold only `keys`. A getter with no default requires its key.

    `place` starts every message: "drive.toml" or "drive.toml: [[car]] 2".
    """

    def __init__(self, raw: object, place: str, keys: Collection[str], error: type[SandboxError]) -> None:
        if not isinstance(raw, Mapping):
            raise error(f"{place}: must be a table, not {_shown(raw)}")
        for key in raw:
            if key not in keys:
                raise error(f"{place}: unknown key {_shown(key)}: {nearest_hint(str(key), keys)}")
        self.raw: Mapping[str, Any] = raw
        self.place = place
        self._error = error

    def __contains__(self, key: str) -> bool:
        return key in self.raw

    def refuse(self, key: str, cause: str) -> SandboxError:
        """The error to raise about a key."""
        return self._error(f"{self.place}: {key}: {cause}")

    def value(self, key: str, default: object = None) -> Any:
        if key not in self.raw and default is None:
            raise self._error(f"{self.place}: the key {key!r} is missing")
        return self.raw.get(key, default)

    def _in_range(self, key: str, value: object, low: float, high: float) -> float:
        if isinstance(value, bool) or not isinstance(value, Real):
            raise self.refuse(key, f"must be a number, not {_shown(value)}")
        if value < low or not value <= high:
            raise self.refuse(key, f"must be from {low:.10g} to {high:.10g}, not {_shown(value)}")
        return float(value)

    def number(self, key: str, low: float, high: float, default: float | None = None) -> float:
        return self._in_range(key, self.value(key, default), low, high)

    def integer(self, key: str, low: int, high: int, default: int | None = None) -> int:
        value = self.number(key, low, high, default)
        if not value.is_integer():
            raise self.refuse(key, f"must be a whole number, not {value}")
        return int(value)

    def pair(self, key: str, low: float, high: float) -> tuple[float, float]:
        value = self.value(key)
        if not isinstance(value, list | tuple) or len(value) != 2:
            raise self.refuse(key, f"must be two numbers in brackets, not {_shown(value)}")
        return self._in_range(key, value[0], low, high), self._in_range(key, value[1], low, high)

    def flag(self, key: str, default: bool | None = None) -> bool:
        value = self.value(key, default)
        if not isinstance(value, bool):
            raise self.refuse(key, f"must be true or false, not {_shown(value)}")
        return value

    def text(self, key: str, default: str | None = None, *, max_length: int = 500) -> str:
        value = self.value(key, default)
        if not isinstance(value, str):
            raise self.refuse(key, f"must be text in quotes, not {_shown(value)}")
        if len(value) > max_length:
            raise self.refuse(key, f"is longer than the limit of {max_length} characters")
        return value

    def _one_of(self, key: str, value: object, names: Collection[Name]) -> Name:
        if not isinstance(value, str):
            raise self.refuse(key, f"must be a name in quotes, not {_shown(value)}")
        # Case counts only between names that differ in nothing else.
        if alike := [name for name in names if name.casefold() == value.casefold()]:
            return max(alike, key=lambda name: name == value)
        raise self.refuse(key, f"unknown name {_shown(value)}: {nearest_hint(value[:100], map(str, names))}")

    def choice(self, key: str, names: Collection[Name], default: Name | None = None) -> Name:
        return self._one_of(key, self.value(key, default), names)

    def choices(self, key: str, names: Collection[Name], *, limit: int = 64) -> tuple[Name, ...]:
        """One name or a list of them; none if the key is absent."""
        value = self.value(key, [])
        values = value if isinstance(value, list | tuple) else [value]
        if len(values) > limit:
            raise self.refuse(key, f"has {len(values):,} names, and the limit is {limit}")
        return tuple(self._one_of(key, item, names) for item in values)

    def table(self, key: str, keys: Collection[str]) -> "Table":
        """The table [key]; an empty one if it is absent."""
        if isinstance(self.raw.get(key), list):
            raise self.refuse(key, f"there can be only one: write [{key}], not [[{key}]]")
        return Table(self.value(key, {}), f"{self.place}: [{key}]", keys, self._error)

    def raw_tables(self, key: str, *, limit: int) -> list[Any]:
        """The entries of [[key]], with their own keys not yet checked."""
        value = self.value(key, [])
        if not isinstance(value, list | tuple):
            raise self.refuse(key, f"must be a list of tables: write [[{key}]]")
        if len(value) > limit:
            raise self.refuse(key, f"there are {len(value):,}, and the limit is {limit:,}")
        return list(value)

    def tables(self, key: str, keys: Collection[str], *, limit: int) -> list["Table"]:
        return [
            Table(raw, f"{self.place}: [[{key}]] {number}", keys, self._error)
            for number, raw in enumerate(self.raw_tables(key, limit=limit), 1)
        ]
