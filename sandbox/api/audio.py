"""A stretch of rendered audio, and what can be measured from it alone."""

import math
import os
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Literal

import numpy as np
from numpy.typing import DTypeLike, NDArray

from sandbox.api.clicks import find_clicks
from sandbox.engine.formats.pcm import Pcm
from sandbox.engine.players.speakers import LAYOUTS, Speaker
from sandbox.errors import SandboxError
from sandbox.wav_writer import writing_wav

Side = Literal["left", "centre", "right"]

FULL_SCALE = 32768
SILENCE_DB = -120.0
HEARD_DB = -60.0
HEARD_SECONDS = 0.05
CENTRE_DB = 1.5
CLIPPED = 127 * 256
"""The top step of the 8-bit output, 0.07 dB under full scale."""

_LEFT = Speaker.FRONT_LEFT | Speaker.BACK_LEFT | Speaker.SIDE_LEFT
_RIGHT = Speaker.FRONT_RIGHT | Speaker.BACK_RIGHT | Speaker.SIDE_RIGHT


@dataclass(frozen=True, slots=True, eq=False, repr=False)
class Audio:
    """Times are seconds since the scene began, also in a piece of it. Levels are dB below full scale."""

    pcm: Pcm
    """16-bit, shaped (frames, channels)."""
    rate_hz: int
    first_frame: int = 0

    def __post_init__(self) -> None:
        if self.pcm.dtype != np.int16 or self.pcm.ndim != 2 or self.pcm.shape[1] not in LAYOUTS:
            raise SandboxError(
                "Audio needs int16 shaped (frames, channels), with 2, 4, 6 or 8 channels, "
                f"not {self.pcm.dtype} shaped {self.pcm.shape}"
            )

    def __repr__(self) -> str:
        return (
            f"<Audio {self.start:.2f} to {self.end:.2f} s, {self.rate_hz} Hz, "
            f"{self.pcm.shape[1]} channels, {self.level_db:.1f} dB, {self.side or 'silent'}>"
        )

    def __array__(self, dtype: DTypeLike | None = None, copy: bool | None = None) -> NDArray[Any]:
        return np.array(self.pcm, dtype, copy=copy)

    @property
    def start(self) -> float:
        return self.first_frame / self.rate_hz

    @property
    def end(self) -> float:
        return (self.first_frame + len(self.pcm)) / self.rate_hz

    @property
    def samples(self) -> NDArray[np.float32]:
        """`pcm` from -1 to 1."""
        return np.divide(self.pcm, FULL_SCALE, dtype=np.float32)

    def between(self, start: float, end: float) -> "Audio":
        if self.start - 1 / self.rate_hz <= start <= end <= self.end + 1 / self.rate_hz:
            first, last = (max(round(time * self.rate_hz) - self.first_frame, 0) for time in (start, end))
            return Audio(self.pcm[first:last], self.rate_hz, self.first_frame + first)
        raise SandboxError(
            f"there is no audio from {start:g} to {end:g} s: it runs from {self.start:g} to {self.end:g} s"
        )

    @property
    def level_db(self) -> float:
        """The RMS over all channels; -120 for silence."""
        return _decibels(float(self._powers().mean()))

    @property
    def peak_db(self) -> float:
        return _decibels(float(self._magnitudes().max(initial=0)) ** 2)

    @property
    def peak_at(self) -> float:
        return self.start + (int(self._magnitudes().argmax()) / self.rate_hz if len(self.pcm) else 0)

    def levels(self, seconds: float = HEARD_SECONDS) -> tuple[NDArray[np.float64], NDArray[np.float64]]:
        """The start and the level of each piece of about that length."""
        frames = len(self.pcm)
        count = min(frames, max(1, round(frames / max(seconds * self.rate_hz, 1))))
        edges = np.arange(count + 1) * frames // max(count, 1)
        energy = np.add.reduceat(np.square(self.pcm, dtype=np.float32), edges[:-1]).mean(axis=1)
        return self.start + edges[:-1] / self.rate_hz, np.array(list(map(_decibels, energy / np.diff(edges))))

    @property
    def heard_at(self) -> float | None:
        """The start of the first 50 ms that are louder than -60 dB; None if it is silent."""
        times, levels = self.levels()
        return next(map(float, times[levels > HEARD_DB]), None)

    @property
    def heard(self) -> bool:
        return self.heard_at is not None

    @property
    def balance_db(self) -> float:
        """How much louder the right is than the left."""
        powers = list(zip(LAYOUTS[self.pcm.shape[1]], self._powers(), strict=True))
        left, right = (sum(power for speaker, power in powers if speaker & side) for side in (_LEFT, _RIGHT))
        return _decibels(right) - _decibels(left)

    @property
    def side(self) -> Side | None:
        """The centre is within 1.5 dB. Silence has no side."""
        if not self.heard:
            return None
        balance = self.balance_db
        return "centre" if abs(balance) <= CENTRE_DB else "right" if balance > 0 else "left"

    @property
    def clipped(self) -> NDArray[np.float64]:
        """The time of each frame that reaches full scale."""
        return self.start + np.flatnonzero(self._magnitudes() >= CLIPPED) / self.rate_hz

    @property
    def clicks(self) -> NDArray[np.float64]:
        """The time of each break in the wave. The attack of something that is struck is not one."""
        return self.start + find_clicks(self.pcm, self.rate_hz).frames / self.rate_hz

    def save(self, path: str | os.PathLike[str]) -> None:
        """Write a WAV file."""
        with writing_wav(Path(path), self.rate_hz, self.pcm.shape[1]) as write:
            write(self.pcm)

    def _powers(self) -> NDArray[np.float64]:
        sums: NDArray[np.float64] = np.einsum("fc,fc->c", self.pcm, self.pcm, dtype=np.float64)
        return sums / max(len(self.pcm), 1)

    def _magnitudes(self) -> NDArray[np.int32]:
        loudest: NDArray[np.int32] = np.abs(self.pcm.T, dtype=np.int32, order="C").max(axis=0)
        return loudest


def _decibels(power: float) -> float:
    return max(10 * math.log10(power / FULL_SCALE**2), SILENCE_DB) if power else SILENCE_DB
