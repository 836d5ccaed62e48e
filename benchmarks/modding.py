"""How soon a saved file is ready, what that costs the audio thread, and how long tracks start and seek."""

import tempfile
import threading
import time
from collections.abc import Iterator
from functools import partial
from pathlib import Path

import numpy as np
import soundfile

from sandbox.assets.bank_commands import extract_bank
from sandbox.assets.export import write_assets
from sandbox.assets.sounds import open_sounds

POLL_SECONDS = 0.1
RATE_HZ = 44100
SONG_SECONDS = 600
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


def measure() -> dict[str, float]:
    with tempfile.TemporaryDirectory() as scratch:
        return dict(_figures(Path(scratch)))


def _figures(folder: Path) -> Iterator[tuple[str, float]]:
    write_assets(folder / "game", open_sounds())
    extract_bank(folder / "game/GTADATA/AUDIO/LEVEL001.SDT", folder / "mod")
    yield "open_mod_of_131_files_ms", cpu_ms(lambda: open_sounds(mod=folder / "mod"))
    sounds = open_sounds(mod=folder / "mod", live=True)
    yield "idle_poll_of_it_ms", min(cpu_ms(sounds.refresh) for _ in range(9))
    for kind, name, seconds in (("sample", "066_siren_wail.wav", 3), ("track", "Track1.flac", 180)):
        runs = []
        for _ in range(5):
            save(folder / name, seconds)
            runs.append(reload(sounds, folder / name, folder / "mod" / name))
        ready, stall = np.median(runs, axis=0)
        yield from ((f"saved_{kind}_ready_s", ready), (f"saved_{kind}_hold_up_ms", stall))
    for suffix in ("wav", "flac", "ogg", "mp3"):
        path = folder / f"song.{suffix}"
        save(path, SONG_SECONDS)
        start = time.process_time()
        source = open_sounds(radio=path).track(10)
        source.read(0, READ_BYTES)
        yield f"long_{suffix}_start_ms", (time.process_time() - start) * 1000
        places = [round(source.length * share) for share in (0.9, 0.2, 0.6, 0.999)]
        yield f"long_{suffix}_seek_ms", max(cpu_ms(partial(source.read, at, READ_BYTES)) for at in places)
        source.close()
