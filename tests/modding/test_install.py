import struct
import subprocess
import sys

import numpy as np
import pytest

from sandbox.assets.sounds import open_sounds
from sandbox.engine.formats.bank import Bank
from sandbox.engine.formats.cars import CarSound
from sandbox.errors import DataError
from tests.modding.builders import (
    car_record,
    hear_everything,
    level_db,
    make_bank,
    make_install,
    pitch_hz,
    read_all,
    save,
    snapshot,
    style_file,
    track_tone,
    with_chunk,
    write_pair,
)


@pytest.fixture(scope="module")
def clean_audio(game):
    audio = hear_everything(open_sounds(game))
    assert level_db(audio) > -30
    return audio


def respelt(root, spell):
    for path in sorted(make_install(root).rglob("*"), reverse=True):
        path.rename(path.with_name(spell(path.name)))
    return root


def edited_wavs(root, edit):
    for path in make_install(root).rglob("*.[wW][aA][vV]"):
        path.write_bytes(edit(path.read_bytes()))
    return root


def directors_cut(root, encoding, folder="MUSIC/GTA"):
    for number in range(10):
        save(root / folder / f"Track{number + 2:02d}", track_tone(number), encoding=encoding)
    return make_install(root, music=False)


def london_over_the_game(root):
    make_install(root, audio="GTADATA/UK/AUDIO")
    write_pair(root / "GTADATA/AUDIO/LEVEL001.SDT", make_bank("LEVEL003"))
    for suffix in ("SDT", "RAW"):
        (root / f"GTADATA/UK/AUDIO/VOCALCOM.{suffix}").rename(root / f"GTADATA/AUDIO/VOCALCOM.{suffix}")
    return root / "GTADATA/UK"


LAYOUTS = {
    "lower case": lambda root: respelt(root, str.lower),
    "upper case": lambda root: respelt(root, str.upper),
    "mixed case": lambda root: respelt(root, lambda name: name.title() if "R" in name else name.swapcase()),
    "GTADATA": lambda root: make_install(root) / "GTADATA",
    "AUDIO": lambda root: make_install(root) / "GTADATA/AUDIO",
    "audio in lower case": lambda root: respelt(root, str.lower) / "gtadata/audio",
    "spaces and accents": lambda root: make_install(
        root / "Mes jeux préférés" / ("très long " * 9 + "[1997]")
    ),
    "London": lambda root: make_install(root, audio="GTADATA/UK/AUDIO"),
    "London's GTADATA": lambda root: make_install(root, audio="GTADATA/UK/AUDIO") / "GTADATA",
    "London's AUDIO": lambda root: make_install(root, audio="GTADATA/UK/AUDIO") / "GTADATA/UK/AUDIO",
    "London over the game": london_over_the_game,
    "loose files": lambda root: make_install(root, audio="."),
    "lossless CD tracks": lambda root: directors_cut(root, "flac"),
    "odd extra chunks": lambda root: edited_wavs(
        root, lambda wav: with_chunk(with_chunk(wav, b"JUNK", b"odd", at=12), b"id3 ", b"x")
    ),
    "data length 0": lambda root: edited_wavs(root, lambda wav: wav[:40] + bytes(4) + wav[44:]),
    "data length 0xFFFFFFFF": lambda root: edited_wavs(root, lambda wav: wav[:40] + b"\xff" * 4 + wav[44:]),
}


@pytest.mark.parametrize("layout", LAYOUTS)
def test_every_layout_sounds_exactly_like_the_clean_install_and_is_left_alone(layout, tmp_path, clean_audio):
    folder = LAYOUTS[layout](tmp_path)
    before = snapshot(tmp_path)
    sounds = open_sounds(folder)
    assert np.array_equal(hear_everything(sounds), clean_audio)
    assert "10 of 10 tracks; 6 of 6 cutscenes" in sounds.report[1]
    assert snapshot(tmp_path) == before


@pytest.mark.parametrize("folder", ["MUSIC/GTA", "Music"])
def test_ogg_music_numbered_from_2_differs_only_by_its_coding_noise(folder, tmp_path, clean_audio):
    sounds = open_sounds(directors_cut(tmp_path, "ogg", folder))
    pitches = [pitch_hz(read_all(sounds.track(number)), 22050) for number in range(10)]
    assert pitches == pytest.approx(range(300, 800, 50), rel=0.005)
    assert level_db(hear_everything(sounds) - clean_audio) < level_db(clean_audio) - 40


def test_a_missing_track_is_taken_from_the_built_in_set_and_named(tmp_path, clean_audio):
    (make_install(tmp_path) / "Music/Track8.wav").unlink()
    sounds = open_sounds(tmp_path)
    assert np.array_equal(read_all(sounds.track(7)), read_all(open_sounds().track(7)))
    assert np.array_equal(hear_everything(sounds), clean_audio)
    assert "from the built-in set: Track8.wav" in sounds.report[2]
    assert (sounds.track_name(6), sounds.track_name(7)) == ("Track 7", "Harbour Echo")


def test_an_install_with_no_music_plays_the_built_in_music_over_its_own_banks(tmp_path):
    sounds = open_sounds(make_install(tmp_path, music=False))
    assert sounds.bank("LEVEL001") == make_bank("LEVEL001")
    assert sounds.track(4).read(0, 9000) == open_sounds().track(4).read(0, 9000)
    assert "all the music" in sounds.report[2]
    assert len(sounds.report) == 3


def test_a_truncated_track_is_named_and_replaced(tmp_path):
    track = make_install(tmp_path) / "Music/Track3.wav"
    track.write_bytes(track.read_bytes()[:5000])
    sounds = open_sounds(tmp_path)
    assert [line for line in sounds.report if f"{track}: truncated" in line]
    assert sounds.track(2).length == open_sounds().track(2).length


def test_a_later_citys_short_table_is_completed_from_the_built_in_set(tmp_path):
    sdt = make_install(tmp_path) / "GTADATA/AUDIO/LEVEL003.SDT"
    sdt.write_bytes(sdt.read_bytes()[: 126 * 12 + 5])
    sounds = open_sounds(tmp_path)
    assert sounds.bank("LEVEL003").sample(125) == make_bank("LEVEL003").sample(125)
    assert sounds.bank("LEVEL003").sample(130) == open_sounds().bank("LEVEL003").sample(130)
    assert "truncated after 126 of 131 records" in sounds.report[3]


def test_the_game_comes_before_london_which_is_pointed_out(tmp_path):
    sounds = open_sounds(london_over_the_game(tmp_path).parents[1])
    assert sounds.bank("LEVEL001") == make_bank("LEVEL003")
    assert "GTA London is here too" in sounds.report[-1]


def test_the_style_file_gives_the_car_models_and_a_broken_one_is_named(tmp_path):
    data = make_install(tmp_path) / "GTADATA"
    sound = CarSound(1, 2, 3, 41, 0, 1)
    (data / "style001.gry").write_bytes(style_file(car_record(7, sound), "GRY"))
    (data / "STYLE002.G24").write_bytes(style_file(car_record(8, sound))[:2000])
    sounds = open_sounds(data / "AUDIO")
    assert [(model.model, model.sound) for model in sounds.car_sounds.models] == [(7, sound)]
    assert "STYLE002.G24: truncated" in sounds.report[3]


def gta2_table(count=320):
    return b"".join(struct.pack("<6I", 900 * number, 900, 22050, 0, 0, 0xFFFFFFFF) for number in range(count))


@pytest.mark.parametrize(
    ("files", "message"),
    [
        ({"data/audio/wil.sdt": gta2_table(), "data/audio/wil.raw": bytes(288000)}, r"wil\.sdt: .*GTA 2"),
        (
            {"AUDIO/LEVEL001.SDT": gta2_table(), "AUDIO/LEVEL001.RAW": bytes(288000)},
            r"LEVEL001\.SDT: .*GTA 2",
        ),
        ({"DATA1.CAB": b"ISc(", "setup.exe": b"MZ"}, r"installer \(DATA1\.CAB\).* installed first"),
        ({"GTAINSTALLER/data1.cab": b"ISc("}, "installed first"),
        ({"GTA/GTADATA/AUDIO/LEVEL001.SDT": b""}, "one folder down"),
        ({"AUDIO/LEVEL001.SDT": make_bank("LEVEL001").sdt()}, r"LEVEL001\.RAW: cannot be read"),
        ({"notes.txt": b""}, "no game here"),
    ],
    ids=["GTA 2", "GTA 2 renamed", "installer", "installer below", "game below", "no RAW", "nothing"],
)
def test_what_is_not_an_install_is_refused_by_name(files, message, tmp_path):
    for name, content in files.items():
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_bytes(content)
    with pytest.raises(DataError, match=message):
        open_sounds(tmp_path)


@pytest.mark.parametrize(
    ("bank", "message"),
    [
        (make_bank("VOCALCOM"), r"LEVEL001\.SDT: it has 71 records.* the voice bank, swapped"),
        (Bank.of([(bytes(9000), 8000)] * 131), r"LEVEL001\.RAW: too large"),
    ],
)
def test_a_bank_that_the_game_could_not_use_is_refused(bank, message, tmp_path):
    write_pair(make_install(tmp_path) / "GTADATA/AUDIO/LEVEL001.SDT", bank)
    with pytest.raises(DataError, match=message):
        open_sounds(tmp_path)


@pytest.mark.parametrize("option", ["data", "mod", "radio"])
def test_a_folder_that_is_not_there_is_named(option, tmp_path):
    with pytest.raises(DataError, match="nowhere: "):
        open_sounds(**{option: tmp_path / "nowhere"})


def test_with_no_options_nothing_is_said_and_no_decoder_is_loaded():
    assert open_sounds().report == []
    code = (
        "import sys; from sandbox.assets.sounds import open_sounds; sounds = open_sounds();"
        "sounds.bank('LEVEL001'), sounds.track(0), sounds.cutscene(0), sounds.refresh();"
        "print({'soundfile', 'soxr', 'sandbox.assets.mod', 'sandbox.assets.install'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "set()"


def test_a_table_that_has_been_blanked_is_refused(tmp_path):
    (make_install(tmp_path, music=False) / "GTADATA/AUDIO/LEVEL001.SDT").write_bytes(bytes(131 * 12))
    with pytest.raises(DataError, match=r"LEVEL001\.SDT: damaged: every one of its records is empty"):
        open_sounds(tmp_path)
