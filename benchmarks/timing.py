"""Timing a function, and a whole run of the program."""

import os
import subprocess
import sys
import time
from collections.abc import Callable


def best_seconds(work: Callable[[], object], runs: int) -> float:
    """The least processor time of several runs, which leaves out most of what else the machine is doing."""
    times = []
    for _ in range(runs):
        start = time.process_time()
        work()
        times.append(time.process_time() - start)
    return min(times)


def run_program(*words: object, **environment: str) -> tuple[float, float]:
    """Seconds by the clock, and the peak memory in MB."""
    start = time.perf_counter()
    command = [sys.executable, "-m", "sandbox", *map(str, words)]
    with subprocess.Popen(command, env=os.environ | environment, stdout=subprocess.DEVNULL) as process:
        _, status, usage = os.wait4(process.pid, 0)
    assert status == 0, f"{words} failed"
    return time.perf_counter() - start, usage.ru_maxrss / (1e6 if sys.platform == "darwin" else 1e3)
