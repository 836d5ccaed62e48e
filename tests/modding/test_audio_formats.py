import os
import struct

import numpy as np
import pytest
import soundfile

from sandbox.assets.audio_file import AudioFile
from sandbox.assets.convert import quantise
from sandbox.assets.recording import Recording, RecordingSource
from sandbox.assets.sounds import open_sounds
from sandbox.engine.formats.pcm import to_float
from sandbox.errors import DataError
from tests.modding.builders import (
    ENCODINGS,
    SIREN,
    level_db,
    pitch_hz,
    read_all,
    run,
    save,
    start_engine,
    tone,
    with_chunk,
    with_loop_marks,
)

RATES = (8000, 11025, 22050, 44100, 48000)
FORMS = [(encoding, rate_hz, 1 + n % 2) for encoding in ENCODINGS for n, rate_hz in enumerate(RATES)]
FORMS += [
    ("float", 192000, 2),
    ("24-bit", 96000, 6),
    ("ogg", 48000, 6),
    ("16-bit", 22051, 3),
    ("flac", 4000, 8),
]


@pytest.mark.parametrize(("encoding", "rate_hz", "channels"), FORMS)
def test_a_tone_keeps_its_pitch_and_level_in_any_format(encoding, rate_hz, channels, game, mod):
    (mod / "mod.toml").write_text("match_loudness = false")
    audio = tone(440, 0.5, rate_hz, 0.3, channels)
    for name in ("siren_wail", "Music/Track1"):
        save(mod / name, audio, rate_hz, encoding)
    sounds = open_sounds(game, mod)
    siren = sounds.compare(SIREN).replacement
    for heard, heard_rate_hz in (
        (siren.to_float(), siren.format.rate_hz),
        (read_all(sounds.track(0)), 22050),
    ):
        assert pitch_hz(heard, heard_rate_hz) == pytest.approx(440, rel=0.005)
        # The middle, since an MP3 with no gapless tag starts and ends with the encoder's silence.
        middle = heard[len(heard) // 4 : -len(heard) // 4]
        assert level_db(middle) == pytest.approx(level_db(audio), abs=1)


@pytest.mark.parametrize("encoding", ENCODINGS)
def test_through_the_mixer_a_quiet_tone_is_as_loud_as_the_siren_that_it_replaces(encoding, game, mod):
    def hear(sounds):
        return run(start_engine(sounds, siren=2, horn=127), 20)

    save(mod / "066", tone(800, 0.5, 44100, 0.08, 2), 44100, encoding)
    heard = hear(open_sounds(game, mod))
    assert pitch_hz(heard, 22050) == pytest.approx(800, rel=0.005)
    assert level_db(heard) == pytest.approx(level_db(hear(open_sounds(game))), abs=1)


def test_what_the_lower_rate_cannot_hold_is_removed_and_not_folded_down(game, mod):
    (mod / "mod.toml").write_text("match_loudness = false")
    save(mod / "066", tone(9000, rate_hz=44100, level=0.9), 44100, "float")
    assert level_db(open_sounds(game, mod).compare(SIREN).replacement.to_float() + 1e-6) < -44


def test_dither_keeps_a_tone_that_is_smaller_than_one_step_and_leaves_silence_silent():
    faint = tone(500, 1.0, level=0.4 / 128).astype(np.float32)
    stored = to_float(quantise(np.concatenate([faint, np.zeros_like(faint)]), 8), 8, 1)
    assert float((stored[:22050] * faint).sum() / (faint**2).sum()) == pytest.approx(1, abs=0.05)
    assert not stored[22050:].any()


def with_comments(path, **comments):
    """Add Vorbis comments to a FLAC file, after its first block."""
    texts = [f"{key}={value}".encode() for key, value in comments.items()]
    block = struct.pack("<II", 0, len(texts)) + b"".join(
        struct.pack("<I", len(text)) + text for text in texts
    )
    flac = path.read_bytes()
    after = 46 + int.from_bytes(flac[43:46], "big")
    assert flac[42] & 0x7F == 4
    path.write_bytes(flac[:43] + len(block).to_bytes(3, "big") + block + flac[after:])


@pytest.mark.parametrize(
    ("encoding", "rate_hz", "marks"),
    [(encoding, RATES[n % 5], "mod.toml") for n, encoding in enumerate(ENCODINGS)]
    + [("16-bit", 44100, "smpl"), ("ima-adpcm", 11025, "smpl"), ("flac", 48000, "comments")],
)
def test_a_track_loops_at_the_same_moment_in_any_format(encoding, rate_hz, marks, game, mod):
    parts = [tone(hz, seconds, rate_hz) for hz, seconds in ((400, 0.6), (1000, 0.8), (2000, 0.2))]
    path = save(mod / "Music/Track9", np.concatenate(parts), rate_hz, encoding)
    start, end = round(0.6 * rate_hz), round(1.4 * rate_hz)
    if marks == "smpl":
        path.write_bytes(with_loop_marks(path.read_bytes(), start, end))
    elif marks == "comments":
        # The length of the last comment is the character "1", which follows LOOPLENGTH's digits.
        with_comments(path, LOOPSTART=start, LOOPLENGTH=end - start, TITLE="x" * 43)
    else:
        (mod / "mod.toml").write_text("[sounds.Track9]\nloop_start = 0.6\nloop_end = 1.4")
    sounds = open_sounds(game, mod)
    source = sounds.track(8)
    assert (source.loop_start / 4, source.length / 4) == (0.6 * 22050, pytest.approx(1.4 * 22050))
    engine = start_engine(sounds)
    engine.world.view_kind = 2
    later_laps = run(engine, 70)[round(1.3 * 22050) :]
    power = np.abs(np.fft.rfft(later_laps[:, 0] * np.hanning(len(later_laps)))) ** 2
    near = np.abs(np.fft.rfftfreq(len(later_laps), 1 / 22050) - 1000) < 20
    assert power[near].sum() > 0.98 * power.sum()


def test_a_looping_sample_is_cut_to_its_marks_and_stays_seamless(game, mod):
    path = save(mod / "066", np.concatenate([tone(900, 0.2, 48000), tone(500, 0.3, 48000)]), 48000)
    path.write_bytes(with_loop_marks(path.read_bytes(), 9600, 24000))
    sounds = open_sounds(game, mod)
    loop = sounds.compare(SIREN).replacement.to_float()[:, 0]
    ideal = np.abs(loop).max() * np.sin(2 * np.pi * 150 * np.arange(len(loop)) / len(loop))
    assert len(loop) == 3308
    assert np.abs(loop - ideal).max() < 3 / 128
    assert "click" not in "".join(sounds.report)


@pytest.mark.parametrize("encoding", ["24-bit", "ima-adpcm", "flac", "ogg", "mp3"])
def test_a_stream_gives_the_same_audio_wherever_reading_began(encoding, tmp_path):
    noise = np.random.default_rng(1).uniform(-0.2, 0.2, (7 * 32000, 1))
    path = save(tmp_path / "song", noise, 32000, encoding)
    whole = np.frombuffer(RecordingSource(Recording(path)).read(0, 1 << 30), "<i2")
    assert len(whole) == pytest.approx(7 * 22050 * 2, rel=0.01)
    for start in (len(whole) - 4501, 150_001, 3):
        piece = np.frombuffer(RecordingSource(Recording(path)).read(2 * start, 70_000), "<i2")
        # The MP3 decoder's rounding depends on where it began.
        assert np.abs(piece - whole[start : start + 35_000]).max() <= (encoding == "mp3")


def test_an_mp3_that_does_not_state_its_length_plays_to_its_end(tmp_path):
    # It starts with its largest frames, so a guess from the first one would be far too short.
    noise = np.random.default_rng(1).uniform(-0.5, 0.5, (8000, 1))
    path = save(tmp_path / "song", np.concatenate([noise, tone(440, 4, 44100)]), 44100, "mp3")
    mp3 = path.read_bytes()
    path.write_bytes(mp3[mp3.index(b"\xff\xfb", 200) :])
    assert soundfile.info(path).duration < 3
    audio = read_all(RecordingSource(Recording(path)))
    assert len(audio) / 22050 == pytest.approx(4.2, abs=0.1)
    assert pitch_hz(audio[-11025:], 22050) == pytest.approx(440, rel=0.005)


@pytest.mark.parametrize(
    "edit",
    [
        lambda wav: with_chunk(wav, b"LIST", b"INFOodd", at=36),
        lambda wav: with_chunk(wav, b"bext", bytes(603), at=12),
        lambda wav: with_chunk(wav, b"id3 ", b"tag"),
        lambda wav: wav[:40] + bytes(4) + wav[44:],
        lambda wav: b"RIFF" + bytes(4) + wav[8:40] + bytes(4) + wav[44:],
        lambda wav: b"RIFF" + b"\xff" * 4 + wav[8:40] + b"\xff" * 4 + wav[44:],
        lambda wav: wav[:40] + struct.pack("<I", 0x7FFFEFFF) + wav[44:],
    ],
    ids=["odd chunk", "chunk before fmt", "chunk after data", "length 0", "both lengths 0", "piped", "sox"],
)
def test_wavs_as_editors_save_them_read_like_a_clean_one(edit, tmp_path):
    path = save(tmp_path / "a", tone(440))
    clean = soundfile.read(path, dtype="float32", always_2d=True)[0]
    path.write_bytes(edit(path.read_bytes()))
    with AudioFile(path) as file:
        assert np.array_equal(file.read(0, file.frames, 1), clean)


@pytest.mark.parametrize("encoding", ENCODINGS)
@pytest.mark.parametrize("share", [0.01, 0.6, 0.97])
def test_a_truncated_file_is_refused_in_any_format(encoding, share, tmp_path, capfd):
    path = save(tmp_path / "cut", np.random.default_rng(1).uniform(-0.5, 0.5, 30000), encoding=encoding)
    path.write_bytes(path.read_bytes()[: round(share * path.stat().st_size)])
    with pytest.raises(DataError, match=rf"cut\{path.suffix}: .*truncated"):
        AudioFile(path)
    assert capfd.readouterr().err == ""


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "the file is empty"),
        (b"hello, this is text", "not an audio file"),
        (b"\0\0\0 ftypM4A ", "an MP4 or M4A file; save it as WAV"),
        (b"OggS" + bytes(24) + b"\x7fFLAC", "FLAC inside an Ogg file"),
        (b"\x89PNG\r\n", "a picture"),
        (b"RIFF\4\0\0\0AVI ", "not a WAV file"),
    ],
)
def test_a_file_of_the_wrong_kind_is_named_with_what_it_is(content, cause, tmp_path):
    (tmp_path / "066.wav").write_bytes(content)
    with pytest.raises(DataError, match=rf"066\.wav: .*{cause}"):
        AudioFile(tmp_path / "066.wav")


def test_samples_that_are_not_numbers_are_refused(game, mod):
    save(mod / "066", np.full(100, np.nan), encoding="float")
    with pytest.raises(DataError, match=r"066\.wav: .*not numbers"):
        open_sounds(game, mod)


@pytest.mark.parametrize(
    "before",
    [b"ID3\3\0\0\0\0\1\0" + bytes(128), (b"ID3\3\0\0\0\2\0\0" + bytes(32768)) * 2, bytes(300)],
    ids=["a tag", "two large tags", "padding"],
)
def test_what_taggers_put_before_an_mp3_makes_no_difference(before, tmp_path):
    path = save(tmp_path / "song", tone(440), encoding="mp3")
    clean = read_all(RecordingSource(Recording(path)))
    path.write_bytes(before + path.read_bytes() + b"TAG" + bytes(125))
    assert np.array_equal(read_all(RecordingSource(Recording(path))), clean)


def test_mp3s_joined_end_to_end_play_to_the_end_of_the_last(tmp_path):
    first, second = (save(tmp_path / str(hz), tone(hz, 1), encoding="mp3") for hz in (440, 660))
    first.write_bytes(first.read_bytes() + b"ID3\3\0\0\0\0\1\0" + bytes(128) + second.read_bytes())
    assert pitch_hz(read_all(RecordingSource(Recording(first)))[-15000:], 22050) == pytest.approx(
        660, rel=0.005
    )


def test_an_mp3_with_a_hole_gets_our_message_and_none_of_the_decoders(tmp_path, capfd):
    path = save(tmp_path / "song", np.random.default_rng(1).uniform(-0.5, 0.5, 99000), encoding="mp3")
    mp3 = path.read_bytes()
    path.write_bytes(mp3[:15000] + bytes(3000) + mp3[18000:])
    with AudioFile(path) as file, pytest.raises(DataError, match=r"song\.mp3: damaged.* fails after"):
        file.read(0, file.frames, 1)
    os.write(2, b"still open")
    assert capfd.readouterr().err == "still open"


def test_a_stream_that_is_damaged_in_the_middle_plays_up_to_there_and_says_so_once(tmp_path, caplog):
    path = save(tmp_path / "song", np.concatenate([tone(440, 2), [[np.nan]], tone(440, 1)]), encoding="float")
    source = RecordingSource(Recording(path))
    for _ in range(2):
        assert 1.5 < len(source.read(0, source.length)) / 88200 <= 2
    assert [record.getMessage().partition(": ")[0] for record in caplog.records] == [str(path)]
