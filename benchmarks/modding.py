"""How soon a saved file is ready, what that costs the audio thread, and how long tracks start and seek.

Run `python benchmarks/modding.py [MINUTES]`. It first encodes tracks of that length (default 10).
"""

import sys
import tempfile
import threading
import time
from pathlib import Path

import numpy as np
import soundfile

from sandbox.assets.bank_commands import extract_bank
from sandbox.assets.export import write_assets
from sandbox.assets.sounds import open_sounds

POLL_SECONDS = 0.1
RATE_HZ = 44100
READ_BYTES = 1 << 16


def save(path: Path, seconds: int) -> None:
    second = np.random.default_rng().uniform(-0.2, 0.2, (RATE_HZ, 2))
    with soundfile.SoundFile(path, "w", RATE_HZ, 2) as file:
        for _ in range(seconds):
            file.write(second)


def cpu_ms(work) -> float:
    start = time.process_time()
    work()
    return (time.process_time() - start) * 1000


def reload(sounds, made: Path, path: Path) -> tuple[float, float]:
    """Seconds from the save to the news, and the most CPU that the watching thread used between two turns
    of this one, in ms. Counting its CPU, not the clock, leaves out whatever else the machine is doing."""
    ready, finish = threading.Event(), threading.Event()

    def watch() -> None:
        while not ready.wait(POLL_SECONDS):
            if sounds.refresh().changed:
                ready.set()
        finish.wait()

    made.replace(path)
    start, thread = time.perf_counter(), threading.Thread(target=watch)
    thread.start()
    longest = 0.0
    while not ready.is_set():
        longest = max(longest, cpu_ms(lambda: time.sleep(0.0005)))
    seconds = time.perf_counter() - start
    finish.set()
    thread.join()
    return seconds, longest


def main(folder: Path, minutes: int) -> None:
    write_assets(folder / "game", open_sounds())
    print(f"open_sounds()                {min(cpu_ms(open_sounds) for _ in range(5)):6.1f} ms")
    extract_bank(folder / "game/GTADATA/AUDIO/LEVEL001.SDT", folder / "mod")
    print(f"a mod of 131 files, opened   {cpu_ms(lambda: open_sounds(mod=folder / 'mod')):6.1f} ms")
    sounds = open_sounds(mod=folder / "mod", live=True)
    print(f"the same, one idle poll      {min(cpu_ms(sounds.refresh) for _ in range(9)):6.1f} ms")
    for name, seconds in (("066_siren_wail.wav", 3), ("Track1.flac", 180)):
        runs = []
        for _ in range(5):
            save(folder / name, seconds)
            runs.append(reload(sounds, folder / name, folder / "mod" / name))
        ready, stall = np.median(runs, axis=0)
        print(f"{name:<20} {seconds:3} s   ready after {ready:.2f} s; longest hold-up {stall:.1f} ms")
    for suffix in ("wav", "flac", "ogg", "mp3"):
        path = folder / f"song.{suffix}"
        save(path, minutes * 60)
        start = time.process_time()
        source = open_sounds(radio=path).track(10)
        source.read(0, READ_BYTES)
        started = (time.process_time() - start) * 1000
        places = [round(source.length * share) for share in (0.9, 0.2, 0.6, 0.999)]
        seek = max(cpu_ms(lambda: source.read(place, READ_BYTES)) for place in places)  # noqa: B023
        print(
            f"{minutes} minutes of {suffix:<4}  start {started:5.0f} ms; slowest seek and read {seek:5.1f} ms"
        )
        source.close()


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        main(Path(scratch), int(sys.argv[1]) if len(sys.argv) > 1 else 10)
