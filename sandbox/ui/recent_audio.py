"""The last 30 seconds that were played, to be saved at a key press."""

from collections import deque
from itertools import groupby
from pathlib import Path

import numpy as np

from sandbox.engine.formats.pcm import Pcm
from sandbox.errors import SandboxError
from sandbox.wav_writer import writing_wav

SECONDS = 30

Piece = tuple[int, Pcm]
"""A rate in Hz, and audio."""


class RecentAudio:
    def __init__(self) -> None:
        self._pieces: deque[Piece] = deque()
        self._seconds = 0.0

    def add(self, rate_hz: int, pcm: Pcm) -> None:
        self._pieces.append((rate_hz, pcm))
        self._seconds += len(pcm) / rate_hz
        while self._seconds - (oldest := len(self._pieces[0][1]) / self._pieces[0][0]) > SECONDS:
            self._pieces.popleft()
            self._seconds -= oldest

    def pieces(self) -> list[Piece]:
        return list(self._pieces)


def save_pieces(pieces: list[Piece], path: Path) -> None:
    """A switch of player may lie within them: the file takes the highest rate and the most channels."""
    if not pieces:
        raise SandboxError("Nothing has been heard yet, so nothing is saved")
    rate_hz, channels = max(rate for rate, _ in pieces), max(pcm.shape[1] for _, pcm in pieces)
    runs = []
    for (run_hz, run_channels), run in groupby(pieces, lambda piece: (piece[0], piece[1].shape[1])):
        pcm = np.concatenate([pcm for _, pcm in run])
        if run_hz != rate_hz:
            import soxr

            pcm = soxr.resample(pcm, run_hz, rate_hz)
        runs.append(np.pad(pcm, ((0, 0), (0, channels - run_channels))))
    with writing_wav(path, rate_hz, channels) as write:
        write(np.concatenate(runs)[-SECONDS * rate_hz :])
