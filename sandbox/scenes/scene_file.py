"""Reading scene files. `docs/scene-files.md` describes the format."""

import math
import os
from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path
from typing import Any

from sandbox.engine.formats.cars import CarSound
from sandbox.errors import SceneError, nearest_hint
from sandbox.scenes import city_map
from sandbox.scenes.city_map import Ground
from sandbox.scenes.controls import HANDS_OFF, Controls, Press
from sandbox.scenes.cues import Crime
from sandbox.scenes.models import MODELS
from sandbox.scenes.scene import PLAYER, Cue, Event, Life, PlayerStart, Scene, Thing
from sandbox.scenes.terrain import NO_FOOTING, SHORE, WALLS, Point, ground_at, pixels
from sandbox.scenes.train import TOP_SPEED
from sandbox.scenes.weapons import CRATE_CONTENTS, WEAPONS
from sandbox.toml_tables import Table, parse_toml, read_text

FORMAT = 1
MAX_BYTES = 8_000_000
MAX_SECONDS = 4 * 3600
MAX_CARS = 200
MAX_CONTROLS = 50_000
MAX_SEED = 2**32 - 1
BUILTIN_FOLDER = Path(__file__).with_name("builtin")
BUILTIN_NAMES = (
    "city", "tour", "flyby", "gears", "train", "crane", "helicopter", "radio", "tunnel", "chase", "crowd",
    "frontend", "cutscene",
)  # fmt: skip

_KEYS = (
    "format", "description", "seconds", "seed", "start", "bank", "music", "track", "city", "player", "car",
    "train", "crane", "helicopter", "crate", "control", "event", "expect",
)  # fmt: skip
_LIFE_KEYS = ("traffic", "traffic_radius", "pedestrians", "police", "phones", "procession", "landmarks")
_CAR_STATE = ("damage", "siren", *CarSound._fields)
SOUND_LIMITS = CarSound(convertible=1, engine=12, radio=8, horn=127, sound_fn=6, fast_change=1)
_CAR_KEYS = ("name", "model", "position", "heading", "speed", "driver", *_CAR_STATE)
_DRIVERS = ("parked", "script", "cruise", "traffic", "chase")
_SIRENS = ("off", "on", "held")
_COMPASS = {"east": 0, "south": 90, "west": 180, "north": 270}
_CONTROL_KEYS = ("at", "who", "throttle", "steer", "handbrake", "horn", "fire", "press", "go_to", "type")
_EVENT_KEYS = {
    "set": ("who", *_CAR_STATE),
    "move": ("who", "position"),
    "explode": ("who", "position"),
    "call_out": ("model",),
    "report": ("crime", "position"),
    "ring_phone": ("phone",),
    "ring_bell": (),
    "sound": ("sample", "position"),
    "voice": ("number",),
    "caption": ("text",),
}


def builtin_scenes() -> list[Scene]:
    return [load_scene(name) for name in BUILTIN_NAMES]


def load_scene(name_or_path: str | os.PathLike[str]) -> Scene:
    """A built-in scene by its name, or else a scene file."""
    if isinstance(name_or_path, str) and name_or_path in BUILTIN_NAMES:
        path, source = BUILTIN_FOLDER / f"{name_or_path}.toml", name_or_path
    else:
        path, source = Path(name_or_path), os.fspath(name_or_path)
        if not path.suffix and not os.path.lexists(path):
            hint = nearest_hint(source, BUILTIN_NAMES)
            raise SceneError(f"{source}: there is no such built-in scene or file: {hint}")
    return parse_scene(read_text(path, SceneError, max_bytes=MAX_BYTES), source)


def parse_scene(text: str, source: str = "scene") -> Scene:
    if len(text) > MAX_BYTES:
        raise SceneError(f"{source}: is larger than the limit of {MAX_BYTES:,} bytes")
    return scene_from_dict(parse_toml(text, source, SceneError), source)


def scene_from_dict(document: Mapping[str, Any], source: str = "scene") -> Scene:
    """A scene from the tables that its file would hold."""
    # Before the keys are checked, since a later format may have keys that this one lacks.
    version = document.get("format") if isinstance(document, Mapping) else None
    if isinstance(version, int) and version != FORMAT:
        raise SceneError(f"{source}: format: this version reads format {FORMAT}, not {version}")
    top = Table(document, source, _KEYS, SceneError)
    if "format" not in top:
        raise SceneError(f"{source}: the key 'format' is missing: start the file with format = {FORMAT}")
    top.integer("format", FORMAT, FORMAT)
    seconds = top.number("seconds", 0.01, MAX_SECONDS) if "seconds" in top else None
    life = _life(top.table("city", _LIFE_KEYS))
    things = _things(top, life)
    named = {thing.name: thing for thing in things if thing.name}
    player = _player(top.table("player", ("position", "heading", "in", "weapon")), named)
    return Scene(
        name=Path(source).stem,
        description=top.text("description", ""),
        source=source,
        seconds=seconds,
        seed=top.integer("seed", 0, MAX_SEED, 1),
        start=top.choice("start", ("street", "title"), "street"),
        bank=top.integer("bank", 1, 3, 1),
        music=top.choice("music", ("radio", "sequential", "off"), "radio"),
        track=top.integer("track", 0, 9999) if "track" in top else None,
        life=life,
        player=player,
        things=things,
        cues=_cues(top, named, player, seconds or MAX_SECONDS),
        events=_events(top, named, seconds or MAX_SECONDS),
        expect=tuple(top.raw_tables("expect", limit=1000)),
        document=document,
    )


def _life(table: Table) -> Life:
    return Life(
        traffic=table.integer("traffic", 0, MAX_CARS, 0),
        traffic_radius=table.number("traffic_radius", 8, 250, 28),
        pedestrians=table.integer("pedestrians", 0, 200, 0),
        police=table.flag("police", False),
        phones=table.flag("phones", False),
        procession=table.flag("procession", False),
        landmarks=table.flag("landmarks", False),
    )


def _position(table: Table, barriers: frozenset[int] = frozenset()) -> Point:
    x, y = table.pair("position", 0, min(city_map.WIDTH, city_map.HEIGHT) - 0.01)
    if (ground := ground_at(*pixels(x, y))) in barriers:
        where = (
            "in a building" if ground in WALLS else "in the water" if ground == Ground.WATER else "on land"
        )
        raise table.refuse("position", f"[{x:g}, {y:g}] is {where}")
    return pixels(x, y)


def _heading(table: Table) -> float:
    if isinstance(table.value("heading", 0), str):
        return math.radians(_COMPASS[table.choice("heading", _COMPASS)])
    return math.radians(table.number("heading", -360, 360, 0))


def _car_state(table: Table) -> dict[str, int]:
    limits = {"damage": 100, **SOUND_LIMITS._asdict()}
    state = {key: table.integer(key, 0, limit) for key, limit in limits.items() if key in table}
    if "siren" in table:
        state["siren"] = _SIRENS.index(table.choice("siren", _SIRENS))
    return state


def _car(table: Table) -> Thing:
    model = MODELS[table.choice("model", MODELS, "saloon")]
    speed = table.number("speed", 0, model.top_speed, 0)
    driver = table.choice("driver", _DRIVERS, "cruise" if speed else "parked")
    position = _position(table, SHORE if model.floats else NO_FOOTING)
    if driver == "traffic" and ground_at(*position) != Ground.ROAD:
        raise table.refuse("position", "must be on a road for a driver who follows the traffic")
    return Thing(
        kind="car",
        name=_name(table),
        position=position,
        heading=_heading(table),
        model=model.name,
        driver=driver,
        speed=speed,
        state=_car_state(table),
    )


def _name(table: Table, default: str = "") -> str:
    return table.text("name", default, max_length=60)


def _things(top: Table, life: Life) -> tuple[Thing, ...]:
    things = [(table, _car(table)) for table in top.tables("car", _CAR_KEYS, limit=MAX_CARS)]
    for kind in ("train", "crane", "helicopter"):
        if life.landmarks and kind in top:
            raise top.refuse(
                kind, "the city's landmarks already include one: remove it, or set landmarks = false"
            )
    if "train" in top:
        table = top.table("train", ("name", "position", "speed"))
        if ground_at(*_position(table)) != Ground.RAIL:
            raise table.refuse("position", "must be on a straight of the railway, such as [60, 4.5]")
        speed = table.number("speed", 0, TOP_SPEED, 0)
        things.append(
            (table, Thing(kind="train", name=_name(table, "train"), position=_position(table), speed=speed))
        )
    for table in top.tables("crane", ("name", "position"), limit=4):
        things.append((table, Thing(kind="crane", name=_name(table), position=_position(table, NO_FOOTING))))
    if "helicopter" in top:
        table = top.table("helicopter", ("name", "position", "landed"))
        name, pad = _name(table, "helicopter"), _position(table, NO_FOOTING)
        things.append(
            (table, Thing(kind="helicopter", name=name, position=pad, landed=table.flag("landed", False)))
        )
    for table in top.tables("crate", ("contents", "position"), limit=100):
        contents = table.choice("contents", CRATE_CONTENTS)
        things.append((table, Thing(kind="crate", name="", position=_position(table, WALLS), model=contents)))
    names = {PLAYER}
    for table, thing in things:
        if thing.name and thing.name.lower() in names:
            raise table.refuse("name", f"{thing.name!r} is already taken")
        names.add(thing.name.lower())
    return tuple(thing for _, thing in things)


def _player(table: Table, named: Mapping[str, Thing]) -> PlayerStart:
    inside = table.choice("in", named) if "in" in table else ""
    for key in ("position", "heading"):
        if inside and key in table:
            raise table.refuse(key, f"cannot be given for a player who is in {inside!r}")
    if inside and named[inside].kind == "helicopter" and not named[inside].landed:
        raise table.refuse("in", "the helicopter must have landed = true")
    return PlayerStart(
        position=_position(table, NO_FOOTING) if "position" in table else pixels(62, 54.5),
        heading=_heading(table),
        inside=inside,
        weapon=table.choice("weapon", WEAPONS, "fists"),
    )


def _cues(top: Table, named: Mapping[str, Thing], player: PlayerStart, seconds: float) -> tuple[Cue, ...]:
    tables = top.tables("control", _CONTROL_KEYS, limit=MAX_CONTROLS)
    held: dict[str, Controls] = {}
    cues = []
    for table in sorted(tables, key=lambda table: table.number("at", 0, seconds)):
        who = table.choice("who", (PLAYER, *named), PLAYER)
        if who == player.inside:
            raise table.refuse("who", f"the player is in {who!r}: leave this key out")
        if who != PLAYER and named[who].kind == "car" and named[who].driver != "script":
            raise table.refuse("who", f'{who!r} takes controls only with driver = "script"')
        for key in ("press", "go_to", "type", "fire"):
            if who != PLAYER and key in table:
                raise table.refuse(key, "is for the player only")
        before = held.get(who, HANDS_OFF)
        held[who] = controls = Controls(
            throttle=table.number("throttle", -1, 1, before.throttle),
            steer=table.number("steer", -1, 1, before.steer),
            handbrake=table.flag("handbrake", before.handbrake),
            horn=table.flag("horn", before.horn),
            fire=table.flag("fire", before.fire),
            presses=table.choices("press", list(Press), limit=1000),
            typed=table.text("type", ""),
        )
        if "go_to" in table:
            controls = replace(
                controls, attraction=table.choice("go_to", [a.name for a in city_map.ATTRACTIONS])
            )
        cues.append(Cue(at=table.number("at", 0, seconds), who=who, controls=controls))
    return tuple(cues)


def _events(top: Table, named: Mapping[str, Thing], seconds: float) -> tuple[Event, ...]:
    every_key = ("at", "do", *(key for keys in _EVENT_KEYS.values() for key in keys))
    events = [_event(table, named, seconds) for table in top.tables("event", every_key, limit=5000)]
    return tuple(sorted(events, key=lambda event: event.at))


def _event(table: Table, named: Mapping[str, Thing], seconds: float) -> Event:
    action = table.choice("do", _EVENT_KEYS)
    for key in table.raw:
        if key not in ("at", "do", *_EVENT_KEYS[action]):
            raise table.refuse(
                key, f"does not go with {action!r}, which takes {', '.join(_EVENT_KEYS[action]) or 'no more'}"
            )
    event = Event(at=table.number("at", 0, seconds), action=action, state=_car_state(table))
    if action in ("move", "explode") and ("who" in table) == ("position" in table):
        raise table.refuse("do", f"{action!r} takes either who or position")
    if "who" in table or action == "set":
        cars = [name for name, thing in named.items() if thing.kind == "car"]
        event = replace(event, who=table.choice("who", cars))
    if "position" in table:
        event = replace(event, position=_position(table, NO_FOOTING if action == "move" else frozenset()))
    match action:
        case "call_out":
            return replace(
                event, text=table.choice("model", [n for n, m in MODELS.items() if m.beacons], "police")
            )
        case "report":
            return replace(
                event, number=Crime[table.choice("crime", [c.name.lower() for c in Crime]).upper()]
            )
        case "ring_phone":
            phones = [phone.name for phone in city_map.PHONES]
            return replace(event, number=phones.index(table.choice("phone", phones)))
        case "sound":
            return replace(event, number=table.integer("sample", 0, 130))
        case "voice":
            return replace(event, number=table.integer("number", 0, 70))
        case "caption":
            return replace(event, text=table.text("text"))
    return event
