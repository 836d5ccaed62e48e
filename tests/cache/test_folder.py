"""Reading a game folder exactly as it is."""

import os
import shutil
from contextlib import closing
from pathlib import Path

import pytest
import soundfile

from sandbox.assets.folder import GameFolder
from sandbox.engine.formats.bank import MAX_LEVEL_BYTES
from sandbox.errors import DataError

DATA = Path(__file__).parents[1] / "conformance" / "data"


@pytest.fixture
def game(tmp_path):
    return shutil.copytree(DATA, tmp_path / "Jeux vidéo")


def contents(source):
    with closing(source):
        return source.format, source.read(0, source.length)


def test_oddities_are_left_as_they_are():
    folder = GameFolder(DATA)
    assert len(folder.bank("LEVEL003").records) == 126
    assert folder.track(7) is None
    assert folder.cutscene(3) is None
    assert contents(folder.track(5))[0] == (32000, 2, 8)


@pytest.mark.parametrize("respell", [str.lower, str.upper, str.swapcase])
def test_names_may_come_in_any_letter_case(game, respell):
    for path in sorted(game.rglob("*"), reverse=True):
        path.rename(path.with_name(respell(path.name)))
    folder, original = GameFolder(game), GameFolder(DATA)
    assert folder.bank("VOCALCOM") == original.bank("VOCALCOM")
    assert contents(folder.track(9)) == contents(original.track(9))
    assert contents(folder.cutscene(0)) == contents(original.cutscene(0))


def test_a_missing_folder_or_bank_is_named(game):
    with pytest.raises(DataError, match="nowhere: cannot be read"):
        GameFolder(game / "nowhere")
    (game / "GTADATA/AUDIO/LEVEL002.RAW").unlink()
    with pytest.raises(DataError, match=r"LEVEL002\.RAW is missing"):
        GameFolder(game).bank("LEVEL002")


def test_a_level_bank_may_fill_a_megabyte_but_no_more(game):
    raw = game / "GTADATA/AUDIO/LEVEL001.RAW"
    os.truncate(raw, MAX_LEVEL_BYTES)
    assert len(GameFolder(game).bank("LEVEL001").raw) == MAX_LEVEL_BYTES
    os.truncate(raw, MAX_LEVEL_BYTES + 1)
    with pytest.raises(DataError, match=r"LEVEL001\.RAW: too large: it has 1,048,577 bytes"):
        GameFolder(game).bank("LEVEL001")


def test_a_track_that_is_no_wav_file_is_named(game):
    (game / "Music/Track1.wav").write_text("<html>")
    (game / "Music/Track8.wav").mkdir()
    with pytest.raises(DataError, match=r"Track1\.wav: byte 0: not a WAV"):
        GameFolder(game).track(0)
    with pytest.raises(DataError, match=r"Track8\.wav: .* not a regular file"):
        GameFolder(game).track(7)


def test_a_track_may_be_ima_adpcm(game):
    path = game / "Music/Track1.wav"
    soundfile.write(path, soundfile.read(path)[0], 22050, "IMA_ADPCM")
    form, data = contents(GameFolder(game).track(0))
    assert form == (22050, 2, 16)
    assert data == soundfile.read(path, dtype="int16")[0].tobytes()
