"""The master bus: a gentle compressor, then a limiter that looks ahead."""

import math

import numpy as np
from numpy.typing import NDArray

Mix = NDArray[np.float64]
"""Audio with full scale at 1, shaped (channels, frames)."""

THRESHOLD_DB, KNEE_DB, RATIO, MAKE_UP_DB = -18.0, 6.0, 2.0, 2.0
COMPRESSOR_ATTACK_SECONDS, COMPRESSOR_RELEASE_SECONDS = 0.010, 0.200
LIMITER_ATTACK_SECONDS, LIMITER_RELEASE_SECONDS = 0.001, 0.080
LOOK_AHEAD_MS, MAX_DELAY_FRAMES = 3, 512
CEILING_DB = -0.3
CEILING = math.floor(10 ** (CEILING_DB / 20) * 32767) / 32768
"""A 16-bit value, so that rounding cannot pass it."""
CONTROL_RATE_HZ = 3000
"""The gains are worked out about this often, from each block's peak, and move in straight lines between."""


class Follower:
    """One-pole smoothing, with one time for going up and another for going down."""

    def __init__(self, value: float, up_seconds: float, down_seconds: float, rate_hz: float) -> None:
        self._value = value
        self._up = 1 - math.exp(-1 / (up_seconds * rate_hz))
        self._down = 1 - math.exp(-1 / (down_seconds * rate_hz))

    def follow(self, targets: NDArray[np.float64]) -> NDArray[np.float64]:
        """Its value before the first target, and after each."""
        value, up, down = self._value, self._up, self._down
        values = [value]
        for target in targets.tolist():
            value += (up if target > value else down) * (target - value)
            values.append(value)
        self._value = value
        return np.array(values)


def compressor_gain(level: NDArray[np.float64]) -> NDArray[np.float64]:
    """The compressor's curve, make-up included, from a linear level to a linear gain."""
    over_db = 20 * np.log10(np.maximum(level, 1e-9)) - THRESHOLD_DB
    into_knee = np.minimum(np.maximum(over_db + KNEE_DB / 2, 0), KNEE_DB)
    cut_db = (1 - 1 / RATIO) * (into_knee**2 / (2 * KNEE_DB) + np.maximum(over_db - KNEE_DB / 2, 0))
    gain: NDArray[np.float64] = np.exp((MAKE_UP_DB - cut_db) * (math.log(10) / 20))
    return gain


class MasterBus:
    """Delays by `delay_frames`. Part of that delay lets it work in whole blocks, however it is fed."""

    def __init__(self, rate_hz: int, channels: int, *, compressor: bool = True) -> None:
        self.delay_frames = min(rate_hz * LOOK_AHEAD_MS // 1000, MAX_DELAY_FRAMES)
        self._compressor = compressor
        self._block = rate_hz // CONTROL_RATE_HZ
        self._blocks_ahead = (self.delay_frames + 1) // self._block - 1
        self._ramp = np.arange(1, self._block + 1) / self._block
        block_rate_hz = rate_hz / self._block
        self._level = Follower(0.0, COMPRESSOR_ATTACK_SECONDS, COMPRESSOR_RELEASE_SECONDS, block_rate_hz)
        self._limit = Follower(1.0, LIMITER_RELEASE_SECONDS, LIMITER_ATTACK_SECONDS, block_rate_hz)
        self._held = self._blocks_ahead * self._block
        self._waiting = np.zeros((channels, self._held))
        """The blocks that have been looked at and not yet played, then what there is of the next."""
        self._compressor_gains = np.ones(self._blocks_ahead)
        self._allowed_gains = np.ones(self._blocks_ahead)
        self._finished = np.zeros((channels, self.delay_frames - self._held))

    def process(self, mix: Mix) -> Mix:
        """As many frames as it is given."""
        waiting = np.concatenate([self._waiting, mix], axis=1)
        whole = (waiting.shape[1] - self._held) // self._block * self._block
        finished = self._finished
        if whole:
            gains = self._gains(waiting[:, self._held : self._held + whole])
            finished = np.concatenate([finished, waiting[:, :whole] * gains], axis=1)
        frames = mix.shape[1]
        self._waiting, self._finished = waiting[:, whole:], finished[:, frames:]
        return np.clip(finished[:, :frames], -CEILING, CEILING)

    def _gains(self, ahead: Mix) -> NDArray[np.float64]:
        """Look at the blocks `ahead`, and give a gain for each frame of as many that are due out."""
        peaks = np.maximum.reduceat(np.abs(ahead).max(axis=0), np.arange(0, ahead.shape[1], self._block))
        blocks = len(peaks)
        # Gains stand at the edges of blocks, so there is one more of them than there are blocks.
        compressor = compressor_gain(self._level.follow(peaks)) if self._compressor else np.ones(blocks + 1)
        compressed = peaks * np.maximum(compressor[:-1], compressor[1:])
        allowed = np.concatenate([self._allowed_gains, CEILING / np.maximum(compressed, CEILING)])
        compressor = np.concatenate([self._compressor_gains, compressor])
        self._allowed_gains, self._compressor_gains = allowed[blocks:], compressor[blocks:-1]
        lowest = allowed[:blocks]
        for distance in range(1, self._blocks_ahead + 1):
            lowest = np.minimum(lowest, allowed[distance : distance + blocks])
        edges = self._limit.follow(lowest) * compressor[: blocks + 1]
        return (edges[:-1, None] + (edges[1:] - edges[:-1])[:, None] * self._ramp).ravel()
