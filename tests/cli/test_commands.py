import subprocess
import sys

import numpy as np
import pytest
import soundfile

from sandbox.scenes.scene_file import BUILTIN_NAMES


def audio(path):
    return soundfile.read(path, dtype="int16")[0]


def test_help_loads_nothing_heavy():
    code = "import sys, sandbox.cli; print([name for name in ('numpy', 'pygame') if name in sys.modules])"
    assert subprocess.check_output([sys.executable, "-c", code], text=True) == "[]\n"


def test_scenes_lists_a_name_and_a_description_to_a_line(cli):
    lines = [line.split(maxsplit=1) for line in cli("scenes").stdout.splitlines()]
    assert [name for name, _ in lines] == list(BUILTIN_NAMES)
    assert len({description for _, description in lines}) == len(lines)


def test_render_names_its_file_after_the_scene_and_keeps_one_that_is_there(cli, tmp_path):
    (tmp_path / "flyby.wav").write_text("precious")
    done = cli("render", "flyby", "--seconds", 0.5)
    assert (done.returncode, done.stderr) == (0, "") and done.stdout.startswith("flyby-2.wav")
    assert (tmp_path / "flyby.wav").read_text() == "precious"
    info = soundfile.info(tmp_path / "flyby-2.wav")
    assert (info.samplerate, info.channels, info.subtype, info.frames) == (22050, 2, "PCM_16", 11025)


def test_original_is_the_high_byte_of_the_default(cli, tmp_path):
    for name, *options in (("sum",), ("original", "--original"), ("eight", "--bits", 8)):
        cli("render", "flyby", "-o", f"{name}.wav", *options)
    whole, original, eight = (audio(tmp_path / f"{name}.wav") for name in ("sum", "original", "eight"))
    assert (whole & 255).any() and np.array_equal(original, whole & -256) and np.array_equal(original, eight)


def test_seed_music_and_no_sound_each_change_what_is_heard(cli, tmp_path):
    def render(*options):
        assert cli("render", "city", "--seconds", 2, "-o", "out.wav", *options).returncode == 0
        return audio(tmp_path / "out.wav").tobytes()

    plain, track = render(), render("--music", "harbour_echo")
    assert len({plain, track, render("--seed", 5), render("--music", "off")}) == 4
    assert render("--music", 7) == track
    assert render("--no-sound") == bytes(len(plain))


def test_render_does_not_read_the_saved_settings(cli, tmp_path):
    (tmp_path / "settings.toml").write_text('format = 1\nplayer = "soft"\n')
    assert "miles" in cli("render", "flyby", "--seconds", 0.1, SANDBOX_CONFIG=str(tmp_path)).stdout


def test_six_channels_are_labelled_as_five_point_one(cli, tmp_path):
    cli("render", "flyby", "--player", "openal", "--channels", 6, "--rate", 44100, "--seconds", 1)
    info = soundfile.info(tmp_path / "flyby.wav", verbose=True)
    assert (info.format, info.channels, info.samplerate) == ("WAVEX", 6, 44100)
    assert "0x3F (L, R, C, LFE, Ls, Rs)" in info.extra_info


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("render flybye", "did you mean 'flyby'"),
        ("render missing.toml", "missing.toml: cannot be read"),
        ("render flyby -o no/folder.wav", "folder.wav: cannot be written"),
        ("render flyby -o .", "not a regular file"),
        ("render flyby -o a.wav --trace a.wav", "named twice"),
        ("render flyby --seconds nan", "must be a number above 0"),
        ("render flyby --seconds 1e9", "up to 86,400"),
        ("render flyby --seconds 86400", "too long for a WAV"),
        ("render flyby --rate 48000", "need --player soft or openal"),
        ("render flyby --player soft --original", "--original"),
        ("render flyby --player soft --bits 8", "--bits"),
        ("render flyby --player soft --channels 3", "channels must be 2, 4, 6 or 8"),
        ("render flyby --music 10", "the tracks are 0 to 9"),
        ("render flyby --seed -1", "--seed"),
        ("render flyby --data nowhere", "nowhere"),
        ("replay nothing.jsonl", "nothing.jsonl: cannot be read"),
        ("play --mod nowhere", "nowhere"),
        ("play --record no/folder.toml", "folder.toml: cannot be written"),
        ("dance", "invalid choice"),
    ],
)
def test_bad_input_exits_2_with_one_message_and_writes_nothing(cli, tmp_path, line, message):
    done = cli(*line.split(), SDL_VIDEODRIVER="dummy", SDL_AUDIODRIVER="dummy")
    assert (done.returncode, done.stdout, done.stderr.count("\n")) == (2, "", 1)
    assert message in done.stderr and not list(tmp_path.iterdir())
