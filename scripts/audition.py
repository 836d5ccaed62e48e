"""Plays one built-in sample through the original mixer, at the rates that the engine asks of it."""

from collections.abc import Sequence

import numpy as np

from sandbox.assets import manifest
from sandbox.assets.synth.banks import make_bank
from sandbox.assets.synth.dsp import Signal
from sandbox.engine.data import Tables
from sandbox.engine.formats.bank import sample_layout
from sandbox.engine.formats.pcm import Clip
from sandbox.engine.levels import GAME_MASTER_VOLUME
from sandbox.engine.players.handle import FOREVER, MAX_VOLUME
from sandbox.engine.players.miles import RATE_HZ, MilesPlayer
from sandbox.engine.world import FRAMES_PER_SECOND

GAME_FRAME = round(RATE_HZ / FRAMES_PER_SECOND)
"""Frames of audio from one update of the engine to the next."""

_GEARS = Tables().gear_rates
_UNGEARED = {
    "engine_bus": (6000, _GEARS[-1] // 2),
    "engine_model": (2 * _GEARS[0], 2 * _GEARS[-1]),
    "engine_tank": (4000, 24000),
    "engine_boat": (22050, 50050),
    "train": (6100, 14000),
    "skid": (8000, 17000),
    "crane": (12000, 14000),
    "helicopter": (16000, 22000),
}


def rate_range(entry: manifest.Entry) -> tuple[int, int]:
    """The slowest and the fastest playback rate in ordinary driving."""
    geared = entry.name.startswith("engine_")
    return _UNGEARED.get(entry.name, (_GEARS[0], _GEARS[-1]) if geared else (entry.rate_hz, entry.rate_hz))


def clip_of(bank: str, entry: manifest.Entry) -> Clip:
    data = make_bank(bank).sample(entry.number)
    return Clip(data, 0, len(data), *sample_layout(bank, entry.number))


def played(
    bank: str,
    entry: manifest.Entry,
    seconds: float,
    rates_hz: Sequence[int],
    *,
    volume: int = MAX_VOLUME,
    bits: int = 16,
) -> Signal:
    """The left channel, in -1..1, of `seconds` shared evenly between `rates_hz`."""
    player = MilesPlayer(bits=bits)
    player.set_master_volume(GAME_MASTER_VOLUME)
    voice = player.allocate_sample()
    assert voice is not None
    player.set_sample_clip(voice, clip_of(bank, entry))
    player.set_sample_volume(voice, volume)
    player.set_sample_loop_count(voice, FOREVER if entry.loop else 1)
    player.start_sample(voice)
    pieces = []
    for rate_hz in rates_hz:
        player.set_sample_rate(voice, rate_hz)
        pieces.append(player.render(round(seconds * RATE_HZ / len(rates_hz)))[:, 0])
    return np.concatenate(pieces) / 32768
