"""Running a trace through a new engine, and reporting what it did."""

import logging
import zlib
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

from sandbox.engine.calls import CALLS
from sandbox.engine.data import SoundData
from sandbox.engine.engine import Engine
from sandbox.engine.formats.pcm import Pcm
from sandbox.engine.placement import OriginalPlacement
from sandbox.engine.players.miles import RATE_HZ, MilesPlayer
from sandbox.errors import DataError, TraceError, nearest_hint
from sandbox.traces.lines import json_lines
from sandbox.traces.schema import check_keys, integers, read_header, read_world

STEP_KEYS = frozenset({"listener", "frozen", "world", "call", "args", "render"})
MAX_RENDER_FRAMES = 600 * RATE_HZ

Report = dict[str, Any]

log = logging.getLogger("sandbox")


def replay(path: Path, data: SoundData, on_audio: Callable[[Pcm], object] | None = None) -> Iterator[Report]:
    """The report of each render, and of each call that returns a value."""
    lines = json_lines(path)
    number, first = next(lines, (1, {}))
    try:
        host, tables, bits = read_header(first)
    except ValueError as error:
        raise TraceError(f"{path}: line {number}: {error}") from error
    engine = Engine(data, host, tables=tables, driver=MilesPlayer(bits))
    try:
        for number, step in lines:
            try:
                report = _run(engine, step, on_audio)
            except ValueError as error:
                raise TraceError(f"{path}: line {number}: {error}") from error
            except DataError as error:
                log.warning("%s: line %d: %s failed: %s", path, number, step["call"], error)
                continue
            if report:
                yield {"line": number, **report}
    finally:
        engine.shutdown()


def describe(engine: Engine) -> Report:
    """The state that is reported beside a render's CRC."""
    loops = [
        loop.offer and [loop.offer.source, loop.sample, loop.rate_hz, loop.volume, loop.pan]
        for loop in engine.loops
    ]
    voices = {
        channel.name: [voice.rate_hz, voice.volume, voice.pan]
        for channel in engine.one_shots()
        if (voice := channel.voice)
    }
    music, stream = engine.music, engine.music.stream
    heard = (stream.volume, stream.position) if stream else (-1, -1)
    return {
        "loops": loops or [None] * OriginalPlacement.loop_limit,
        "voices": voices,
        "music": [int(music.state), music.station, music.track, *heard],
    }


def _run(engine: Engine, step: dict[str, Any], on_audio: Callable[[Pcm], object] | None) -> Report | None:
    check_keys(step, STEP_KEYS, "the step")
    if len(step) - ("call" in step and "args" in step) != 1 or list(step) == ["args"]:
        raise ValueError("a step is exactly one of listener, frozen, world, call and render")
    if "call" in step:
        return _call(engine, step["call"], step.get("args", []))
    if "world" in step:
        engine.set_world(read_world(step["world"]))
    elif "listener" in step:
        x, y, z = integers(step["listener"], "listener", 3)
        engine.host.listener = x, y, z
    elif "frozen" in step:
        engine.host.frozen = _switch(step["frozen"], "frozen")
    else:
        return _render(engine, step["render"], on_audio)
    return None


def _render(engine: Engine, frames: object, on_audio: Callable[[Pcm], object] | None) -> Report:
    if not (type(frames) is int and 0 <= frames <= MAX_RENDER_FRAMES):
        raise ValueError(f"render must be 0 to {MAX_RENDER_FRAMES:,} frames, not {frames!r:.40}")
    state = describe(engine)
    pcm = engine.render(frames)
    if on_audio:
        on_audio(pcm)
    return {"crc": f"{zlib.crc32(pcm.astype('<i2', copy=False).tobytes()):08x}", **state}


def _call(engine: Engine, name: object, arguments: Any) -> Report | None:
    if not isinstance(name, str) or name not in CALLS:
        raise ValueError(f"unknown call {name!r:.60}: {nearest_hint(str(name)[:60], CALLS)}")
    part, method, names = CALLS[name]
    if not isinstance(arguments, list) or len(arguments) != len(names.split()):
        raise ValueError(f"{name} takes the arguments [{', '.join(names.split())}]")
    if names == "on":
        arguments = [_switch(arguments[0], f"the argument of {name}")]
    elif names != "text":
        integers(arguments, f"the arguments of {name}")
    elif not isinstance(arguments[0], str):
        raise ValueError(f"the argument of {name} must be a string")
    target = getattr(getattr(engine, part) if part else engine, method)
    result = target(*arguments) if callable(target) else target
    return None if result is None else {"returns": int(result)}


def _switch(value: object, what: str) -> bool:
    if value not in (True, False):
        raise ValueError(f"{what} must be true or false")
    return bool(value)
