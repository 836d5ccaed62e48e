"""Integrated loudness as ITU-R BS.1770 measures it, and the gain that matches one sound to another."""

import math
from typing import Any

import numpy as np
from numpy.typing import NDArray

from sandbox.engine.players.speakers import LAYOUTS, Speaker

SHELF_HZ, SHELF_DB, SHELF_Q = 1681.974, 3.99984, 0.707175
HIGH_PASS_HZ, HIGH_PASS_Q = 38.1355, 0.500327
LOWEST_DESIGN_RATE_HZ = 8000
"""The shelf needs room under the Nyquist frequency. Slower sounds take this rate's response."""
RINGING_SECONDS = 0.1
HOP_SECONDS = 0.1
HOPS_PER_BLOCK = 4
OFFSET_LU = -0.691
ABSOLUTE_GATE_LUFS = -70.0
RELATIVE_GATE_LU = -10.0
SURROUND_WEIGHT = 1.41

Samples = NDArray[np.floating[Any]] | NDArray[np.int16]
"""Floats in -1..1 or 16-bit integers, shaped (frames,) or (frames, channels)."""


def loudness(samples: Samples, rate_hz: int) -> float:
    """In LUFS; minus infinity for silence. A sound shorter than a 400 ms block is measured whole."""
    if not samples.size:
        return -math.inf
    full_scale = 32768.0 if samples.dtype == np.int16 else 1.0
    columns = samples.reshape(len(samples), -1).T
    power = np.zeros(len(samples))
    for column, weight in zip(columns, _channel_weights(len(columns)), strict=True):
        power += weight / full_scale**2 * _k_weighted(column, rate_hz) ** 2
    blocks = _block_means(power, rate_hz)
    blocks = blocks[blocks > 10 ** ((ABSOLUTE_GATE_LUFS - OFFSET_LU) / 10)]
    if not blocks.size:
        return -math.inf
    blocks = blocks[blocks > blocks.mean() * 10 ** (RELATIVE_GATE_LU / 10)]
    return OFFSET_LU + 10 * math.log10(blocks.mean())


def matching_gain(lufs: float, target_lufs: float) -> float:
    """The factor that brings a sound of `lufs` to `target_lufs`; 1 if either is silence."""
    difference = target_lufs - lufs
    return 10 ** (difference / 20) if math.isfinite(difference) else 1.0


def _channel_weights(channels: int) -> list[float]:
    if channels not in LAYOUTS:
        return [1.0] * channels
    # The speakers beside the listener count for more: the back pair, unless there is a side pair.
    beside = LAYOUTS[channels][2:][-2:]
    return [
        0.0 if speaker is Speaker.SUBWOOFER else SURROUND_WEIGHT if speaker in beside else 1.0
        for speaker in LAYOUTS[channels]
    ]


def _k_weighted(signal: NDArray[Any], rate_hz: int) -> NDArray[np.float64]:
    """Filters by overlap-add, since numpy has no recursive filter and these two soon stop ringing."""
    ringing = math.ceil(RINGING_SECONDS * rate_hz)
    size = 1 << (4 * ringing).bit_length()
    response = _k_response(np.fft.rfftfreq(size, 1 / rate_hz), max(rate_hz, LOWEST_DESIGN_RATE_HZ))
    filtered = np.zeros(len(signal) + size)
    for start in range(0, len(signal), size - ringing):
        piece = signal[start : start + size - ringing].astype(np.float64)
        filtered[start : start + size] += np.fft.irfft(np.fft.rfft(piece, size) * response)
    return filtered[: len(signal)]


def _k_response(hz: NDArray[np.floating[Any]], rate_hz: int) -> NDArray[np.complex128]:
    """The shelf and the high-pass, as analogue sections under the bilinear transform."""
    warped = 1j * np.tan(np.pi * hz / rate_hz)
    s = warped / math.tan(math.pi * SHELF_HZ / rate_hz)
    top = 10 ** (SHELF_DB / 20)
    shelf = (top * s**2 + math.sqrt(top) * s / SHELF_Q + 1) / (s**2 + s / SHELF_Q + 1)
    corner = math.tan(math.pi * HIGH_PASS_HZ / rate_hz)
    s = warped / corner
    # The standard leaves the high-pass's numerator at (1, -2, 1), which lifts its pass band a little.
    lift = 1 + corner / HIGH_PASS_Q + corner**2
    return np.asarray(shelf * lift * s**2 / (s**2 + s / HIGH_PASS_Q + 1), np.complex128)


def _block_means(power: NDArray[np.float64], rate_hz: int) -> NDArray[np.float64]:
    hop = max(HOP_SECONDS * rate_hz, 1.0)
    edges = np.round(np.arange(int(len(power) / hop + 1e-9) + 1) * hop).astype(np.intp)
    if len(edges) <= HOPS_PER_BLOCK:
        return np.array([power.mean()])
    hops = np.add.reduceat(power[: edges[-1]], edges[:-1]) / np.diff(edges)
    return np.convolve(hops, np.full(HOPS_PER_BLOCK, 1 / HOPS_PER_BLOCK), "valid").astype(np.float64)
