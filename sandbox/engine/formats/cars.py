"""The car models in a city's style file (STYLE00n.G24 or .GRY), as far as they bear on sound."""

import io
import struct
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import BinaryIO, NamedTuple

from sandbox.errors import DataError

G24_VERSION = 336
GRY_VERSION = 325
HEADER_BYTES = {G24_VERSION: 64, GRY_VERSION: 52}
TILE_PAGE_BYTES = 16384
CLUT_PAGE_BYTES = 65536
MAX_CARS_BYTES = 1 << 20
# Width and length; top and reverse speed; vehicle type and model; the six sound bytes; the door count.
CAR_RECORD = struct.Struct("<hh6xhh92xBB58x6Bh")
DOOR_BYTES = 8


class CarSound(NamedTuple):
    """The six sound bytes of a car model."""

    convertible: int = 0
    engine: int = 0
    radio: int = 0
    horn: int = 0
    sound_fn: int = 0
    fast_change: int = 0


class CarModel(NamedTuple):
    model: int
    vehicle_type: int
    width: int
    length: int
    top_speed: int
    reverse_speed: int
    sound: CarSound


@dataclass(frozen=True, slots=True)
class CarSounds:
    """What a game folder and a mod say of how cars sound, for a scene to apply to its own vehicles."""

    models: tuple[CarModel, ...] = ()
    changes: Mapping[str, Mapping[str, int]] = field(default_factory=dict)
    """By vehicle name: fields of `CarSound`, and "model" for the game's model to start from."""
    source: str = ""
    """The file that `changes` came from."""


def read_car_models(file: BinaryIO, name: str) -> tuple[CarModel, ...]:
    """Read only the header and the car records of a style file. `name` is for messages."""
    start, size = _car_section(file, name)
    file.seek(start)
    section = file.read(size)
    models: list[CarModel] = []
    offset = 0
    while offset < size:
        place = f"{name}: byte {start + offset:,}: car record {len(models)}"
        if offset + CAR_RECORD.size > size:
            raise DataError(f"{place} is cut short by the end of the car records")
        width, length, top, reverse, kind, model, *sound, doors = CAR_RECORD.unpack_from(section, offset)
        offset += CAR_RECORD.size + DOOR_BYTES * doors
        if doors < 0 or offset > size:
            raise DataError(f"{place} claims {doors} doors, which do not fit in the car records")
        models.append(CarModel(model, kind, width, length, top, reverse, CarSound(*sound)))
    return tuple(models)


def _car_section(file: BinaryIO, name: str) -> tuple[int, int]:
    """The offset and size of the car records."""
    file_bytes = file.seek(0, io.SEEK_END)
    file.seek(0)
    header = file.read(max(HEADER_BYTES.values()))
    if not header:
        raise DataError(f"{name}: the file is empty")
    if header.startswith(b"GBST"):
        raise DataError(f"{name}: byte 0: this is a GTA 2 style file, and only GTA 1's can be read")
    version = int.from_bytes(header[:4], "little")
    if version not in HEADER_BYTES:
        raise DataError(
            f"{name}: byte 0: not a style file: its version is {version}, not {G24_VERSION} or {GRY_VERSION}"
        )
    header_bytes = HEADER_BYTES[version]
    if len(header) < header_bytes:
        raise DataError(f"{name}: truncated: it ends inside its {header_bytes}-byte header")
    _, side, lid, aux, anim, *colours, objects, cars, _, _, _ = struct.unpack_from(
        f"<{header_bytes // 4}I", header
    )
    if version == G24_VERSION:
        # The four sizes between these two are parts of the first.
        colours = [_round_up(colours[0], CLUT_PAGE_BYTES), colours[-1]]
    start = header_bytes + _round_up(side + lid + aux, TILE_PAGE_BYTES) + anim + sum(colours) + objects
    if cars > MAX_CARS_BYTES:
        raise DataError(f"{name}: header: it claims {cars:,} bytes of cars; the limit is {MAX_CARS_BYTES:,}")
    if start + cars > file_bytes:
        raise DataError(
            f"{name}: truncated: its car records should end at byte {start + cars:,}, "
            f"and it has only {file_bytes:,}"
        )
    return start, cars


def _round_up(size: int, page: int) -> int:
    return -(-size // page) * page
