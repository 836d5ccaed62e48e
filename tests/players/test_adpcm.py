"""IMA ADPCM, against soundfile."""

import io

import numpy as np
import pytest
import soundfile
from hypothesis import given, settings
from hypothesis import strategies as st

from sandbox.engine.formats.pcm import PcmFormat
from sandbox.errors import DataError
from tests.players.rig import pink_noise, source, tone, wav

STEREO = wav(np.c_[pink_noise(), tone(300, 0.5, level=1)], "IMA_ADPCM")
HEADER = STEREO.index(b"data") + 8
BLOCK = int.from_bytes(STEREO[32:34], "little")


def reference(data):
    return soundfile.read(io.BytesIO(data), dtype="int16")[0].astype("<i2").tobytes()


@pytest.mark.parametrize("rate_hz", [8000, 22050, 44100])
@pytest.mark.parametrize("channels", [1, 2])
def test_it_decodes_as_soundfile_does(rate_hz, channels):
    signal = np.c_[np.sign(tone(90, 0.5)), pink_noise()][:, :channels]
    data = wav(signal, "IMA_ADPCM", rate_hz)
    opened = source(data)
    assert (opened.format, opened.length) == (PcmFormat(rate_hz, channels, 16), len(reference(data)))
    assert opened.read(0, opened.length) == reference(data)


@settings(max_examples=15, deadline=None, derandomize=True)
@given(st.integers(0, 10**6), st.sampled_from([0x11, 0x99, 0xBB, 0x77, 0xFF]))
def test_any_codes_decode_as_with_soundfile(seed, mask):
    body = np.random.default_rng(seed).integers(0, 256, (len(STEREO) - HEADER), np.uint8) & mask
    data = STEREO[:HEADER] + body.tobytes()
    assert source(data).read(0, 1 << 30) == reference(data)


@settings(max_examples=30, deadline=None, derandomize=True)
@given(st.integers(0, 60000), st.integers(0, 9000))
def test_it_reads_from_any_byte(offset, size):
    assert source(STEREO).read(offset, size) == reference(STEREO)[offset : offset + size]


def test_a_short_last_block_gives_the_frames_that_it_holds():
    size = 2 * BLOCK + 3 * 8
    opened = source(STEREO[: HEADER - 4] + size.to_bytes(4, "little") + STEREO[HEADER:])
    assert opened.length == 2 * opened.block_bytes + 17 * 4
    assert opened.read(0, 1 << 20) == reference(STEREO)[: opened.length]


def test_a_truncated_file_keeps_its_length_and_reads_short():
    opened = source(STEREO[: HEADER + BLOCK + 5])
    assert opened.length == len(reference(STEREO))
    assert opened.read(0, opened.length) == reference(STEREO)[: opened.block_bytes]


def test_plain_pcm_opens_too():
    data = wav(tone(300))
    assert source(data).read(0, 1 << 20) == reference(data)


@pytest.mark.parametrize(("offset", "value"), [(22, 0), (22, 6), (32, 0), (32, 1022), (32, 65528), (34, 3)])
def test_an_impossible_format_is_refused(offset, value):
    with pytest.raises(DataError, match=r"test\.wav: fmt chunk: IMA ADPCM must be"):
        source(STEREO[:offset] + value.to_bytes(2, "little") + STEREO[offset + 2 :])
