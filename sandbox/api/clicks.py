"""Finding clicks: breaks in the wave, as against the attack of a drum or a footstep."""

from typing import NamedTuple

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray

from sandbox.engine.formats.pcm import Pcm

BLOCK_SECONDS = 0.001
NEIGHBOURS = 25
SHARPER = 3
FLOOR = 327
"""1% of full scale."""
# In blocks from the kink.
BEFORE, BODY, TAIL = range(-12, -1), range(2, 12), range(40, 100)
ATTACK_POWER_RATIO = 3
CONTEXT_SECONDS = TAIL.stop * BLOCK_SECONDS
"""How much audio on either side has a say in whether a kink is a click."""


class Clicks(NamedTuple):
    frames: NDArray[np.intp]
    """Where the block of each begins."""
    least_found: float
    """The smallest step, in sample values, that stands out through nine tenths of the audio."""


def find_clicks(pcm: Pcm, rate_hz: int) -> Clicks:
    size = round(BLOCK_SECONDS * rate_hz)
    if len(pcm) < 3:
        return Clicks(np.empty(0, np.intp), FLOOR)
    slopes = np.diff(pcm.astype(np.float32), axis=0)
    starts = np.arange(0, len(pcm) - 2, size)
    kinks = np.maximum.reduceat(np.abs(np.diff(slopes, axis=0)), starts).max(axis=1)
    around = sliding_window_view(np.pad(kinks, NEIGHBOURS), 2 * NEIGHBOURS + 1)
    # A click can straddle two blocks, so the next on each side is not held against it.
    usual = np.maximum(around[:, : NEIGHBOURS - 1].max(axis=1), around[:, NEIGHBOURS + 2 :].max(axis=1))
    least = np.maximum(SHARPER * usual, FLOOR)
    sharp = np.flatnonzero(kinks > least)
    powers = np.add.reduceat(np.square(slopes), starts).sum(axis=1)
    found = [block for block in sharp[np.diff(sharp, prepend=-2) > 1] if not _is_attack(powers, block)]
    return Clicks(starts[found], float(np.quantile(least, 0.9)))


def _is_attack(powers: NDArray[np.float32], block: int) -> bool:
    """Something that is struck rings on after its kink, louder than what went before, and then dies away."""
    spans = (powers[max(block + span.start, 0) : max(block + span.stop, 0)] for span in (BEFORE, BODY, TAIL))
    before, body, tail = (float(np.median(span)) if len(span) else 0.0 for span in spans)
    return body > ATTACK_POWER_RATIO * max(before, tail)
