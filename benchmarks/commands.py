"""`replay`, `render` and `check`, through the command line."""

import contextlib
import io
import random
import tempfile
from pathlib import Path

from benchmarks.engine import CONFORMANCE, SOAK_TRACE, soak_trace_seconds
from benchmarks.timing import best_seconds, run_program
from sandbox.cli import main
from sandbox.scenes import load_scene

PLAYERS = {
    "miles": ("--player", "miles"),
    "soft": ("--player", "soft"),
    "openal_hrtf": ("--player", "openal", "--hrtf"),
}
FRESH_SCENES = 5
FRESH_SECONDS = 30


def measure() -> dict[str, float]:
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        output = "-o", folder / "out.wav"
        replay_seconds = _seconds("replay", SOAK_TRACE, "--data", CONFORMANCE / "data", runs=10)
        figures = {"soak_trace_replay_x": soak_trace_seconds() / replay_seconds}
        for name, player in PLAYERS.items():
            seconds = _seconds("render", "crowd", *output, *player, runs=2 if "openal" in name else 4)
            figures[f"crowd_{name}_x"] = load_scene("crowd").seconds / seconds

        fresh = [_scene(folder, cars=random.randint(10, 40)) for _ in range(FRESH_SCENES)]
        speeds = [FRESH_SECONDS / _seconds("render", scene, *output) for scene in fresh]
        figures |= {"fresh_scenes_slowest_x": min(speeds), "fresh_scenes_fastest_x": max(speeds)}
        figures["check_s"] = min(run_program("check")[0] for _ in range(3))
        figures["render_flyby_s"] = min(run_program("render", "flyby", *output)[0] for _ in range(5))

        few, many = (_seconds("render", _scene(folder, cars, radius=60), *output) for cars in (20, 200))
        short, long = (run_program("render", "crowd", *output, "--seconds", length) for length in (60, 600))
        return figures | {
            "ten_times_the_cars_time": many / few,
            "ten_times_the_length_time": long[0] / short[0],
            "ten_times_the_length_memory": long[1] / short[1],
        }


def _seconds(*words: object, runs: int = 2) -> float:
    """In this process, so that start-up is left out."""
    with contextlib.redirect_stdout(io.StringIO()):
        return best_seconds(lambda: _succeed(words), runs)


def _succeed(words: tuple[object, ...]) -> None:
    assert main(list(map(str, words))) == 0


def _scene(folder: Path, cars: int, radius: int = 20) -> Path:
    """A drive that no run has seen before: any seed, any city, any controls."""
    seed = random.randrange(2**32)
    text = f"""format = 1
        seconds = {FRESH_SECONDS}
        seed = {seed}
        bank = {random.randint(1, 3)}
        player = {{ in = "car" }}
        car = [{{ name = "car", model = "saloon", position = [54.6, 54.6], heading = "north" }}]
        [city]
        traffic = {cars}
        traffic_radius = {radius}
        pedestrians = 20
        police = true
        landmarks = true
    """
    for second in range(FRESH_SECONDS):
        throttle, steer, horn = random.choice((1, 1, 0, -1)), random.uniform(-1, 1), random.random() < 0.2
        text += f"[[control]]\nat = {second}\nthrottle = {throttle}\nsteer = {steer}\n"
        text += "horn = true\n" if horn else "horn = false\n"
    path = folder / f"{seed}.toml"
    path.write_text(text)
    return path
