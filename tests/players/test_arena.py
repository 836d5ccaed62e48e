"""The `miles` player's store of decoded clips, as it fills and is cleared."""

import numpy as np
import pytest

from sandbox.engine.formats.pcm import Clip
from sandbox.engine.players import arena
from sandbox.engine.players.handle import FOREVER
from sandbox.engine.players.miles import MilesPlayer

BANK = np.random.default_rng(1).bytes(20_000)


def many_clips_over_a_loop():
    player, random = MilesPlayer(), np.random.default_rng(2)
    voices = [player.allocate_sample() for _ in range(3)]
    pieces = []
    for turn in range(60):
        voice = voices[turn % 2 + 1] if turn else voices[0]
        offset, length, channels, width = map(int, random.integers((0, 0, 1, 1), (15_000, 3000, 3, 3)))
        player.set_sample_clip(voice, Clip(BANK, offset, length, channels, 8 * width))
        player.set_sample_rate(voice, 30_000)
        player.set_sample_volume(voice, 40)
        player.set_sample_loop_count(voice, 1 if turn else FOREVER)
        player.start_sample(voice)
        pieces.append(player.render(945))
    return np.concatenate(pieces), len(player._arena.samples)


@pytest.mark.parametrize("room", [1, 10_000])
def test_running_out_of_room_changes_no_sample_and_keeps_only_what_is_in_use(monkeypatch, room):
    roomy, _ = many_clips_over_a_loop()
    monkeypatch.setattr(arena, "MIN_SAMPLES", room)
    cramped, size = many_clips_over_a_loop()
    assert roomy.any() and np.array_equal(cramped, roomy)
    assert size < 20_000
