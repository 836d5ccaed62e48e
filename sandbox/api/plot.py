"""`render --plot`: a spectrogram over a timeline of the channels. Its memory does not grow with the run."""

from collections import Counter
from collections.abc import Sequence
from importlib.util import find_spec
from itertools import pairwise
from pathlib import Path
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray

from sandbox.api.audio import FULL_SCALE
from sandbox.api.history import playing, source_names, state_of
from sandbox.api.pitch import STEP_SECONDS
from sandbox.engine.formats.pcm import Pcm
from sandbox.errors import SandboxError
from sandbox.runner import Runner

if TYPE_CHECKING:
    from matplotlib.axes import Axes

FORMATS = ("png", "svg", "pdf", "jpg", "jpeg")
COLUMNS = 1200
WINDOW_SECONDS = 0.046
LOWEST_HZ, HIGHEST_HZ, ROWS = 50, 11025, 360
RANGE_DB = 70
RATE_MARKS = (2, 3, 4, 6, 8, 11, 16, 22, 32, 44, 64, 88, 128, 180)
INK, PAPER, PANEL, OTHER = "#d8dee9", "#14171c", "#1d222a", "#808a99"
COLOURS = (
    "#ffb454", "#59c2ff", "#aad94c", "#f07178", "#d2a6ff", "#95e6cb", "#ffee99",
    "#ff8fd8", "#7f95ff", "#c49a6c",
)  # fmt: skip
STYLE: dict[Any, Any] = {
    **dict.fromkeys(("text.color", "axes.labelcolor", "xtick.color", "ytick.color"), INK),
    "figure.facecolor": PAPER,
    "axes.facecolor": PANEL,
    "axes.edgecolor": OTHER,
    "font.size": 9,
    "text.parse_math": False,
}
SOUND, OWNER, RATE, VOLUME, PAN = range(5)
CURVES = ((RATE, "rate (kHz)"), (VOLUME, "volume"), (PAN, "pan"))


def plot_format(path: Path) -> str:
    """Refuses a plot that could not be drawn."""
    if not find_spec("matplotlib"):
        raise SandboxError(f"{path}: drawing it needs matplotlib: pip install matplotlib")
    if (suffix := path.suffix[1:].lower()) not in FORMATS:
        raise SandboxError(f"{path}: a plot's name must end in .png, .svg, .pdf or .jpg")
    return suffix


class Spectrogram:
    """Each column holds the greatest power of the windows that fall in it."""

    def __init__(self, rate_hz: int, frames: int) -> None:
        self._size = 1 << round(np.log2(WINDOW_SECONDS * rate_hz))
        self._window = np.hanning(self._size) * 4 / (self._size * FULL_SCALE)
        self._frames = max(frames, 1)
        self._hop = max(1, min(self._size // 2, frames // COLUMNS))
        self._pending = np.zeros(self._size // 2)
        self._centre = 0
        self._hz = np.fft.rfftfreq(self._size, 1 / rate_hz)
        self._power = np.zeros((min(COLUMNS, self._frames), len(self._hz)), np.float32)

    def add(self, pcm: Pcm) -> None:
        pending = np.concatenate([self._pending, pcm.mean(axis=1)])
        starts = range(0, len(pending) - self._size + 1, self._hop)
        for start in starts:
            column = self._power[min(self._centre * len(self._power) // self._frames, len(self._power) - 1)]
            spectrum = np.fft.rfft(pending[start : start + self._size] * self._window)
            np.maximum(column, np.abs(spectrum) ** 2, out=column)
            self._centre += self._hop
        self._pending = pending[len(starts) * self._hop :]

    def finish(self) -> NDArray[np.float64]:
        """In dB, with a row for each step of a logarithmic axis."""
        self.add(np.zeros((self._size // 2, 1), np.int16))
        rows = np.geomspace(LOWEST_HZ, HIGHEST_HZ, ROWS)
        power = np.array([np.interp(rows, self._hz, column, right=0) for column in self._power])
        return 10 * np.log10(power.T + 1e-12)


class Plot:
    """Make it before the run's first step, and give it all the audio."""

    def __init__(self, runner: Runner, frames: int) -> None:
        self._runner, self._names = runner, source_names(runner)
        self._seconds = max(frames, 1) / runner.engine.driver.rate_hz
        self.spectrogram = Spectrogram(runner.engine.driver.rate_hz, frames)
        self._lanes: dict[str, NDArray[np.float32]] = {}
        """For each channel, the five figures of each column; NaN where it is idle."""
        self._sounds: dict[str, int] = {}
        self._weights: Counter[int] = Counter()
        runner.after_step.append(self._after_step)

    def _after_step(self) -> None:
        seconds = self._runner.seconds
        first, last = (int(time / self._seconds * COLUMNS) for time in (seconds, seconds + STEP_SECONDS))
        for now in playing(self._runner):
            state = state_of(self._runner, now, self._names)
            # The engine speaks the scanner on the channel that it calls "menu".
            lane = "scanner" if now.handle.owner.kind == "scanner" else state.channel
            if lane not in self._lanes:
                self._lanes[lane] = np.full((COLUMNS, 5), np.nan, np.float32)
            label = f"{state.sound} ({state.source})" if now.handle.owner in self._names else state.sound
            sound = self._sounds.setdefault(label, len(self._sounds))
            self._weights[sound] += state.volume
            figures = sound, now.handle.owner.number, state.rate_hz / 1e3, state.volume, state.pan
            self._lanes[lane][first : last + 1] = figures

    def save(self, path: Path, file_format: str) -> None:
        from matplotlib import rc_context
        from matplotlib.figure import Figure

        with rc_context(STYLE):
            heights = [3, max(0.6, 0.17 * len(self._lanes)), 1.6, 1, 1]
            figure = Figure(figsize=(12, sum(heights) + 1.2), dpi=100, layout="constrained")
            top, timeline, *curves = figure.subplots(len(heights), sharex=True, height_ratios=heights)
            top.set_title(f"{self._runner.scene.name} with {self._runner.player.name}", loc="left", size=12)
            self._draw_spectrogram(top)
            colours = dict(zip((sound for sound, _ in self._weights.most_common()), COLOURS, strict=False))
            self._draw_channels(timeline, curves, colours)
            self._draw_legend(curves[-1], colours)
            figure.savefig(path, format=file_format)

    def _draw_spectrogram(self, axes: "Axes") -> None:
        levels = self.spectrogram.finish()
        loudest, marks = max(levels.max(), -50), (100, 200, 500, 1000, 2000, 5000, 10000)
        extent = (0, self._seconds, np.log(LOWEST_HZ), np.log(HIGHEST_HZ))
        shown = np.maximum(levels, loudest - RANGE_DB)
        axes.imshow(shown, "magma", vmax=loudest, origin="lower", aspect="auto", extent=extent)
        axes.set_yticks(np.log(marks), [f"{hz:,}" for hz in marks])
        axes.set_ylabel("Hz")

    def _draw_channels(self, timeline: "Axes", curves: list["Axes"], colours: dict[int, str]) -> None:
        from matplotlib.collections import LineCollection

        names = sorted(self._lanes, key=lambda name: (name.rstrip("0123456789"), len(name), name))
        labels, width = list(self._sounds), self._seconds / COLUMNS
        pieces: list[tuple[str, NDArray[np.float64], NDArray[np.float32]]] = []
        for row, name in enumerate(names):
            lane = self._lanes[name]
            sounds, owners = np.nan_to_num(lane[:, [SOUND, OWNER]], nan=-1).astype(int).T
            edges = [0, *(np.flatnonzero(np.diff(sounds) | np.diff(owners)) + 1), COLUMNS]
            runs = [(first, end, int(sounds[first])) for first, end in pairwise(edges) if sounds[first] >= 0]
            bars = [(first * width, (end - first) * width) for first, end, _ in runs]
            paints = [colours.get(sound, OTHER) for _, _, sound in runs]
            timeline.broken_barh(bars, (row - 0.42, 0.84), facecolors=paints, edgecolor=PANEL, linewidth=0.3)
            for (first, end, sound), paint in zip(runs, paints, strict=True):
                pieces.append((paint, (np.arange(first, end) + 0.5) * width, lane[first:end]))
                if end - first > 6.5 * len(labels[sound]) + 6:
                    timeline.text((first + 3) * width, row, labels[sound], va="center", size=7.5, color=PAPER)
        timeline.set_yticks(range(len(names)), names, size=8)
        timeline.set_ylim(max(len(names), 1) - 0.4, -0.6)
        pieces.sort(key=lambda piece: piece[0] != OTHER)
        for axes, (column, label) in zip(curves, CURVES, strict=True):
            lines = [np.column_stack([times, values[:, column]]) for _, times, values in pieces]
            axes.add_collection(LineCollection(lines, colors=[piece[0] for piece in pieces], linewidths=1.2))
            axes.set_ylabel(label)
            axes.grid(color=OTHER, alpha=0.25)
        rates = np.concatenate(
            [values[:, RATE] for _, _, values in pieces] or [np.full(1, 11, np.float32)]
        ).clip(1)
        low, high = rates.min() / 1.2, rates.max() * 1.2
        marks: Sequence[float] = [mark for mark in RATE_MARKS if low <= mark <= high]
        if len(marks) < 3:
            marks = np.geomspace(low, high, 7)[1::2].round(1).tolist()
        curves[0].set(yscale="log", ylim=(low, high))
        curves[0].set_yticks(marks, [f"{mark:g}" for mark in marks])
        curves[0].minorticks_off()
        curves[1].set(ylim=(-4, 131), yticks=(0, 64, 127))
        curves[2].set(ylim=(-6, 133), xlim=(0, self._seconds), xlabel="seconds")
        curves[2].set_yticks((0, 64, 127), ("left", "centre", "right"))

    def _draw_legend(self, axes: "Axes", colours: dict[int, str]) -> None:
        from matplotlib.patches import Patch

        labels = list(self._sounds)
        keys = [Patch(color=colour, label=labels[sound]) for sound, colour in colours.items()]
        if len(labels) > len(colours):
            keys.append(Patch(color=OTHER, label=f"{len(labels) - len(colours)} quieter sounds"))
        axes.figure.legend(handles=keys, loc="outside lower center", ncols=4, frameon=False)
