"""Measure every row, or those of the groups named, and print each beside its target."""

import argparse
import importlib
import os
import tempfile

AT_MOST, AT_LEAST = "<=", ">="
GROUPS = ("mixer", "engine", "commands", "drawing", "inspector", "start", "live", "modding", "soak")
TARGETS = {
    "miles_us": (AT_MOST, 56),
    "miles_over_openal": (AT_MOST, 2),
    "logic_40_cars_us": (AT_MOST, 150),
    "crowd_step_us": (AT_MOST, 400),
    "soak_trace_engine_x": (AT_LEAST, 400),
    "soak_trace_replay_x": (AT_LEAST, 130),
    "crowd_miles_x": (AT_LEAST, 70),
    "crowd_soft_x": (AT_LEAST, 30),
    "crowd_openal_hrtf_x": (AT_LEAST, 7),
    "check_s": (AT_MOST, 6),
    "ten_times_the_cars_time": (AT_MOST, 10),
    "ten_times_the_length_time": (AT_MOST, 10),
    "ten_times_the_length_memory": (AT_MOST, 1.05),
    "crowd_frame_median_ms": (AT_MOST, 8),
    **{f"{player}_frame_p99_ms": (AT_MOST, 10) for player in ("miles", "soft", "openal")},
    "help_s": (AT_MOST, 0.15),
    "warm_picture_s": (AT_MOST, 0.7),
    "warm_sound_s": (AT_MOST, 0.7),
    "cold_drivable_s": (AT_MOST, 5),
    "cold_assets_s": (AT_MOST, 8),
    "cold_assets_mb": (AT_MOST, 500),
    **{f"{player}_gaps_at_rest": (AT_MOST, 0) for player in ("miles", "soft", "openal")},
    "miles_gaps": (AT_MOST, 0),
    "latency_first_ms": (AT_MOST, 30),
    "latency_last_ms": (AT_MOST, 30),
    "switch_pause_ms": (AT_MOST, 150),
    "window_fps": (AT_LEAST, 59.5),
    "miles_cores": (AT_MOST, 0.5),
    "miles_mb": (AT_MOST, 250),
    "soak_faults": (AT_MOST, 0),
}
TAKE_A_LENGTH = ("live", "soak")


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks", description=__doc__)
    parser.add_argument("groups", nargs="*", metavar="GROUP", help=", ".join(GROUPS))
    parser.add_argument("--long", action="store_true", help="full lengths for live and soak: over an hour")
    arguments = parser.parse_args()
    for unknown in set(arguments.groups) - set(GROUPS):
        parser.error(f"there is no group {unknown!r}")
    with tempfile.TemporaryDirectory() as config:
        os.environ["SANDBOX_CONFIG"] = config
        for group in arguments.groups or GROUPS:
            print(group, flush=True)
            measure = importlib.import_module(f"benchmarks.{group}").measure
            try:
                figures = measure(arguments.long) if group in TAKE_A_LENGTH else measure()
            except FileNotFoundError as error:
                print(f"  not measured: it needs {error.filename}")
                continue
            for name, value in figures.items():
                print(f"  {name:<36}{value:10.2f}  {verdict(name, value)}".rstrip(), flush=True)


def verdict(name: str, value: float) -> str:
    if name not in TARGETS:
        return ""
    relation, target = TARGETS[name]
    met = value <= target if relation == AT_MOST else value >= target
    return f"{relation} {target:<6g}{'met' if met else 'MISSED'}"


main()
