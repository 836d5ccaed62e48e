"""Draws a sheet of spectrograms for each family of built-in sounds, as the original mixer plays them.

python -m scripts.sound_sheets OUT_FOLDER [FAMILY ...]

A loop whose rate the engine changes idles for a second and then climbs to its fastest.
"""

import argparse
from collections import defaultdict
from pathlib import Path

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from sandbox.assets import manifest
from sandbox.assets.synth.dsp import Signal
from sandbox.atomic import replacing
from sandbox.engine.formats.bank import VOICE_BANK
from sandbox.engine.players.miles import RATE_HZ
from scripts.audition import clip_of, played, rate_range

LOOP_SECONDS = 4.0
RANGE_DB = 60


def families() -> dict[str, list[tuple[str, manifest.Entry]]]:
    found = defaultdict(list)
    for bank in manifest.GAME_BANKS:
        for entry in manifest.entries(bank):
            how, *details = entry.made.split()
            if how == "synth":
                family = details[0]
            else:
                family = "voices" if bank == VOICE_BANK else "scanner" if entry.words else "car_radios"
            if bank not in manifest.CITY_BANKS[1:] or "by-city" in details:
                found["cities" if "by-city" in details else family].append((bank, entry))
    found["cities"].sort(key=lambda sound: sound[1].number)
    return found


def heard(bank: str, entry: manifest.Entry) -> Signal:
    slowest, fastest = rate_range(entry)
    rates = np.interp(np.arange(96), [24, 90], [slowest, fastest]).astype(int).tolist()
    seconds = LOOP_SECONDS if entry.loop else clip_of(bank, entry).frames / entry.rate_hz + 0.03
    return played(bank, entry, seconds, rates)


def draw(axes: Axes, audio: Signal, window: int) -> None:
    """A spectrogram on a square-root frequency axis, with the envelope over it in white."""
    windows = np.lib.stride_tricks.sliding_window_view(np.pad(audio, window // 2), window)
    windows = windows[:: max(1, len(audio) // 400)]
    db = 20 * np.log10(np.abs(np.fft.rfft(windows * np.hanning(window), 4096)) + 1e-6)
    rows = (np.linspace(0, 1, 300) ** 2 * 2048).astype(int)
    seconds, top = len(audio) / RATE_HZ, db.max()
    image = db[:, rows].T
    axes.imshow(image, "magma", aspect="auto", origin="lower", vmin=top - RANGE_DB, extent=(0, seconds, 0, 1))
    envelope = np.abs(windows[:, window // 2 - 64 : window // 2 + 64]).max(axis=1)
    axes.plot(np.linspace(0, seconds, len(envelope)), 0.8 + 0.2 * envelope / envelope.max(), "w", lw=0.5)
    marks = np.array([100, 500, 1000, 2000, 4000, 8000])
    axes.set_yticks(np.sqrt(marks / (RATE_HZ / 2)), [f"{hz / 1000:g}k" for hz in marks])
    axes.tick_params(labelsize=6, pad=1)


def sheet(sounds: list[tuple[str, manifest.Entry]]) -> Figure:
    columns = 4 if len(sounds) <= 20 else 6 if len(sounds) <= 48 else 8
    rows = -(-len(sounds) // columns)
    figure = Figure(figsize=(18, min(18, 2.9 * rows)), layout="constrained")
    for index, (bank, entry) in enumerate(sounds, 1):
        axes = figure.add_subplot(rows, columns, index)
        draw(axes, heard(bank, entry), 768 if entry.loop else 384)
        city = f", {bank}" if entry.made.endswith("by-city") else ""
        axes.set_title(f"{entry.number} {entry.words or entry.name}{city}", fontsize=9, pad=2)
    return figure


def main() -> None:
    sounds = families()
    parser = argparse.ArgumentParser(description="Draw spectrograms of the built-in sounds.")
    parser.add_argument("folder", type=Path)
    parser.add_argument("families", nargs="*", help=f"any of {', '.join(sounds)}; all by default")
    arguments = parser.parse_args()
    if unknown := set(arguments.families) - set(sounds):
        parser.error(f"no such family: {', '.join(sorted(unknown))}")
    arguments.folder.mkdir(parents=True, exist_ok=True)
    for family in arguments.families or sounds:
        with replacing(arguments.folder / f"{family}.png") as path:
            sheet(sounds[family]).savefig(path, dpi=100)


if __name__ == "__main__":
    main()
