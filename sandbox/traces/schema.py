"""A trace's header and worlds, to and from JSON. Readers raise ValueError with the cause."""

from array import array
from collections.abc import Collection, Mapping, Sequence
from dataclasses import asdict, fields
from typing import Any, NamedTuple, TypeVar

from sandbox.engine.data import HORN_PATTERN_FRAMES, Tables
from sandbox.engine.world import Body, Car, Crane, Heli, SndHost, SndWorld, Train
from sandbox.errors import nearest_hint

VERSION = 1
MAX_SKID = 3.4e38
"""The game holds it in a 32-bit float."""
HEADER_KEYS = ("trace", "about", "time", "output_bits", "covered", "tables")
VIEW_KEYS = ("player_kind", "player_id", "view_kind", "view_id")
WORLD_KEYS = frozenset({"cars", "trains", "cranes", "heli", "leader", *VIEW_KEYS})
_FOR_3D_ONLY = ("vx", "vy", "heading", "radius", "altitude")
FIELDS: dict[type[Body], dict[str, Any]] = {
    kind: {field.name: 0 for field in fields(kind) if field.name not in _FOR_3D_ONLY}
    for kind in (Car, Train, Crane, Heli, Body)
}

Thing = TypeVar("Thing", bound=Body)


class Header(NamedTuple):
    host: SndHost
    tables: Tables
    bits: int


def check_keys(value: object, keys: Collection[str], what: str) -> Mapping[str, Any]:
    if not isinstance(value, dict):
        raise ValueError(f"{what} must be a JSON object")
    for key in value.keys() - keys:
        raise ValueError(f"{what} has an unknown key {key!r:.60}: {nearest_hint(key[:60], keys)}")
    return value


def integers(values: Any, what: str, count: int | None = None, *, signed: bool = True) -> list[int]:
    try:
        numbers = array("i" if signed else "I", _list(values, what)).tolist()
    except (TypeError, OverflowError):
        raise ValueError(f"{what} must hold only {'' if signed else 'unsigned '}32-bit integers") from None
    if count is not None and len(numbers) != count:
        raise ValueError(f"{what} must hold {count} integers, not {len(numbers)}")
    return numbers


def read_header(line: dict[str, Any]) -> Header:
    if "trace" not in line:
        raise ValueError('it is not the header of a trace, which has the key "trace"')
    if line["trace"] != VERSION:
        raise ValueError(f"the trace has version {line['trace']!r:.20}, and this release reads {VERSION}")
    check_keys(line, HEADER_KEYS, "the header")
    time, bits = line.get("time", 0), line.get("output_bits", 8)
    if not isinstance(time, int):
        raise ValueError("time must be an integer")
    if bits not in (8, 16):
        raise ValueError("output_bits must be 8 or 16")
    covered = [
        integers(roof, "a rectangle of covered", 4) for roof in _list(line.get("covered", []), "covered")
    ]
    return Header(SndHost(time=time, covered=covered), _read_tables(line.get("tables", {})), bits)


def write_header(header: Header, about: str) -> dict[str, Any]:
    host, tables, bits = header
    return dict(
        zip(HEADER_KEYS, (VERSION, about, host.time, bits, host.covered, asdict(tables)), strict=True)
    )


def read_world(value: object) -> SndWorld:
    world = check_keys(value, WORLD_KEYS, "the world")
    heli, leader = world.get("heli"), world.get("leader")
    player_kind, player_id, view_kind, view_id = integers(
        [world.get(key, 0) for key in VIEW_KEYS], "the world"
    )
    return SndWorld(
        cars=[None if car is None else _read(Car, car) for car in _list(world.get("cars", []), "cars")],
        trains=[_read(Train, train) for train in _list(world.get("trains", []), "trains")],
        cranes=[_read(Crane, crane) for crane in _list(world.get("cranes", []), "cranes")],
        heli=None if heli is None else _read(Heli, heli),
        leader=None if leader is None else _read(Body, leader),
        player_kind=player_kind,
        player_id=player_id,
        view_kind=view_kind,
        view_id=view_id,
    )


def write_world(world: SndWorld) -> dict[str, Any]:
    """Like the things in it, it leaves out what is 0."""
    written: dict[str, Any] = {
        "cars": [car and _write(Car, car) for car in world.cars],
        "trains": [_write(Train, train) for train in world.trains],
        "cranes": [_write(Crane, crane, without="z") for crane in world.cranes],
        "heli": world.heli and _write(Heli, world.heli, without="z"),
        "leader": world.leader and {"x": world.leader.x, "y": world.leader.y},
        **{key: getattr(world, key) for key in VIEW_KEYS},
    }
    return {key: value for key, value in written.items() if value}


def _list(value: object, what: str) -> Sequence[Any]:
    if not isinstance(value, list | tuple):
        raise ValueError(f"{what} must be a list")
    return value


def _read(kind: type[Thing], value: Any) -> Thing:
    try:
        # Merging swaps JSON's keys for interned ones, which halves the cost of the call.
        given = FIELDS[kind] | value
        thing = kind(**given)
        if len(given) != len(FIELDS[kind]) or not abs(value.pop("skid", 0)) <= MAX_SKID:
            raise TypeError
        array("i", list(value.values()))
    except (TypeError, OverflowError):
        what = "the leader" if kind is Body else f"a {kind.__name__.lower()}"
        for key, number in check_keys(value, FIELDS[kind], what).items():
            integers([number], f"{key} of {what}")
        raise ValueError(f"skid of {what} must be a finite number that fits a 32-bit float") from None
    return thing


def _write(kind: type[Body], thing: Body, without: str = "") -> dict[str, Any]:
    # Adding 0 turns booleans and enums into plain numbers.
    return {key: value + 0 for key in FIELDS[kind] if (value := getattr(thing, key)) and key != without}


def _read_tables(value: object) -> Tables:
    given = asdict(Tables())
    given |= check_keys(value, given, "tables")
    gears, levels, stations, horns = given.values()
    if not all(
        isinstance(row, str) and len(row) == HORN_PATTERN_FRAMES for row in _list(horns, "horn_patterns")
    ):
        raise ValueError(f"horn_patterns must be strings of {HORN_PATTERN_FRAMES} characters")
    return Tables(
        gear_rates=integers(gears, "gear_rates", len(Tables().gear_rates), signed=False),
        volume_levels=integers(levels, "volume_levels", len(Tables().volume_levels)),
        stations=[integers(row, "a row of stations") for row in _list(stations, "stations")],
        horn_patterns=horns,
    )
