"""The engine and the scene through their Python interfaces, with no files written."""

import copy
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path

from benchmarks.timing import best_seconds
from sandbox.assets.folder import GameFolder
from sandbox.assets.sounds import open_sounds
from sandbox.engine.calls import CALLS
from sandbox.engine.engine import Engine
from sandbox.engine.players.miles import RATE_HZ, MilesPlayer
from sandbox.scenes import Simulation, load_scene
from sandbox.scenes.controls import HANDS_OFF
from sandbox.traces.lines import json_lines
from sandbox.traces.schema import read_header, read_world

CONFORMANCE = Path(__file__).parents[1] / "tests" / "conformance"
SOAK_TRACE = CONFORMANCE / "traces" / "22_city_soak.trace.jsonl.gz"
STEPS = 700
RUNS = 15


def measure() -> dict[str, float]:
    return {
        "soak_trace_engine_x": _soak_speed(),
        "logic_40_cars_us": _logic_us(),
        "crowd_step_us": _step_us(),
    }


def soak_trace_seconds() -> float:
    return sum(step.get("render", 0) for _, step in json_lines(SOAK_TRACE)) / RATE_HZ


def soak_calls() -> list[Callable[[], object]]:
    """The trace as calls on a new engine, with its JSON already read."""
    header, *steps = (step for _, step in json_lines(SOAK_TRACE))
    host, tables, bits = read_header(header)
    engine = Engine(GameFolder(CONFORMANCE / "data"), host, tables=tables, driver=MilesPlayer(bits))
    calls: list[Callable[[], object]] = []
    for step in steps:
        if "call" in step:
            part, method, _ = CALLS[step["call"]]
            if callable(function := getattr(getattr(engine, part) if part else engine, method)):
                calls.append(partial(function, *step.get("args", ())))
        elif "render" in step:
            calls.append(partial(engine.render, step["render"]))
        elif "world" in step:
            calls.append(partial(engine.set_world, read_world(step["world"])))
        else:
            calls += (partial(setattr, host, key, value) for key, value in step.items())
    return [*calls, engine.shutdown]


def _soak_speed() -> float:
    times = []
    for _ in range(RUNS):
        calls = soak_calls()
        start = time.process_time()
        for call in calls:
            call()
        times.append(time.process_time() - start)
    return soak_trace_seconds() / min(times)


def _logic_us() -> float:
    """`Engine.update` over the worlds of `crowd`."""
    engine = Engine(open_sounds())
    simulation, worlds = Simulation(load_scene("crowd"), engine), []
    for step in range(STEPS):
        simulation.step(HANDS_OFF, step * 3 / 70)
        if sum(map(bool, engine.world.cars)) >= 40:
            worlds.append(copy.deepcopy(engine.world))

    def update_all() -> None:
        for world in worlds:
            engine.set_world(world)
            engine.update()

    return best_seconds(update_all, RUNS) / len(worlds) * 1e6


def _step_us() -> float:
    """The scene's part of a step, without the engine's update."""
    city = Simulation(load_scene("crowd"), Engine(open_sounds())).city
    return best_seconds(lambda: [city.step(HANDS_OFF) for _ in range(STEPS)], 5) / STEPS * 1e6
