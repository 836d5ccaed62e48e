"""The miles mixer against its rules, applied one frame at a time."""

import numpy as np
from hypothesis import given, settings
from hypothesis import strategies as st

from sandbox.engine.formats.pcm import Clip
from sandbox.engine.players.handle import Status
from sandbox.engine.players.miles import MilesPlayer
from tests.engine.rig import wav_source

NOISE = np.random.default_rng(1).bytes(4000)
bytes_out_of_range = st.integers(-20, 150)
voices = st.fixed_dictionaries(
    {
        "layout": st.sampled_from([(1, 8), (1, 16), (2, 16), (2, 8)]),
        "offset": st.integers(0, 1000),
        "length": st.integers(0, 12) | st.integers(0, 2000),
        "rate": st.sampled_from([-5, 0, 21829, 21830, 22270, 22271, 2**31 - 1]) | st.integers(1000, 240_000),
        "volume": bytes_out_of_range,
        "pan": bytes_out_of_range,
        "loops": st.integers(0, 4),
    }
)


def by_the_rules(voice, master, frames):
    """A voice's output, and whether it is still playing."""
    channels, bits = voice["layout"]
    clamp = lambda value: min(max(value, 0), 127)  # noqa: E731
    level, pan = clamp(master) * clamp(voice["volume"]) // 127, clamp(voice["pan"])
    gains = [2 * side if side < 63 else 128 for side in (127 - pan, pan)]
    step = (max(voice["rate"], 1) << 16) // 22050
    step = 65536 if abs(step - 65536) <= 655 else step
    length, phase, loops = voice["length"] // (channels * bits // 8), 32768, voice["loops"]
    out = np.zeros((frames, 2), int)
    for frame in range(frames):
        if phase >> 16 >= length:
            if loops == 1 or length == 0:
                return out, False
            phase, loops = 32768, max(loops - 1, 0)
        for side, gain in enumerate(gains):
            at = voice["offset"] + ((phase >> 16) * channels + side % channels) * bits // 8
            if bits == 8:
                out[frame, side] = (NOISE[at] - 128) * 2 * (level + 1 if level else 0) * gain >> 7
            else:
                out[frame, side] = (
                    int.from_bytes(NOISE[at : at + 2], "little", signed=True) * (gain * level // 127) >> 7
                )
        phase += step
    return out, True


def start(player, voice):
    handle = player.allocate_sample()
    player.set_sample_clip(handle, Clip(NOISE, voice["offset"], voice["length"], *voice["layout"]))
    player.set_sample_rate(handle, voice["rate"])
    player.set_sample_volume(handle, voice["volume"])
    player.set_sample_pan(handle, voice["pan"])
    player.set_sample_loop_count(handle, voice["loops"])
    player.start_sample(handle)
    return handle


@settings(max_examples=300)
@given(
    st.lists(voices, max_size=5),
    bytes_out_of_range,
    st.lists(st.integers(0, 150), min_size=1, max_size=4),
    st.sampled_from([8, 16]),
)
def test_any_voices_in_any_pieces_give_the_bytes_of_the_rules(voices, master, pieces, bits):
    player = MilesPlayer(bits)
    player.set_master_volume(master)
    handles = [start(player, voice) for voice in voices]
    pcm = np.concatenate([player.render(frames) for frames in pieces])

    wanted = [by_the_rules(voice, master, sum(pieces)) for voice in voices]
    total = np.clip(sum((out for out, _ in wanted), np.zeros(pcm.shape, int)), -32768, 32767)
    assert np.array_equal(pcm, total if bits == 16 else (total >> 8) * 256)
    assert [handle.status is Status.PLAYING for handle in handles] == [still for _, still in wanted]


@given(
    st.integers(1, 40),
    st.integers(0, 159),
    st.integers(4000, 96000),
    st.lists(st.integers(0, 3000), min_size=1, max_size=3),
)
def test_a_looping_stream_is_a_ring_of_bytes(length, position, rate, pieces):
    frames = np.frombuffer(NOISE, "<i2", 2 * length).reshape(-1, 2)
    player = MilesPlayer()
    stream = player.open_stream(wav_source(frames, rate=rate))
    player.set_stream_volume(stream, 127)
    player.set_stream_loop_count(stream, 0)
    player.set_stream_position(stream, position % frames.nbytes)
    player.start_stream(stream)
    pcm = np.concatenate([player.render(count) for count in pieces])

    step = 65536 if 21830 <= rate <= 22270 else (rate << 16) // 22050
    starts = position + 4 * ((32768 + step * np.arange(len(pcm) + 1)) >> 16)
    ring = np.frombuffer(frames.tobytes(), np.uint8)
    assert pcm.astype("<i2").tobytes() == ring[(starts[:-1, None] + np.arange(4)) % ring.size].tobytes()
    assert player.stream_position(stream) == starts[-1] % ring.size


def test_a_cut_short_stream_fails_at_its_first_missing_frame():
    player = MilesPlayer()
    stream = player.open_stream(wav_source(np.full((100, 2), 1000), keep_bytes=44 + 4 * 30 + 3))
    player.set_stream_volume(stream, 127)
    player.start_stream(stream)
    assert player.render(50)[:, 0].tolist() == [1000] * 30 + [0] * 20
    assert (player.stream_status(stream), player.stream_position(stream)) == (None, 120)
