import io

import pytest

from sandbox.engine.formats.cars import CarSound, CarSounds, read_car_models
from sandbox.errors import DataError
from sandbox.scenes.game_cars import vehicle_sounds
from sandbox.scenes.models import MODELS
from tests.modding.builders import car_record, style_file

# By the vehicle that each should stand for: sound bytes, length, top speed, doors.
GAME = {
    "saloon": (CarSound(0, 1, 0, 11, 0, 0), 62, 28, 4),
    "sports_car": (CarSound(0, 2, 4, 22, 0, 1), 60, 43, 2),
    "cruiser": (CarSound(1, 3, 5, 13, 0, 0), 70, 30, 2),
    "police": (CarSound(0, 2, 6, 127, 0, 1), 62, 40, 2),
    "ambulance": (CarSound(0, 4, 6, 127, 1, 0), 80, 25, 3),
    "bike": (CarSound(1, 5, 1, 3, 0, 1), 30, 40, 0),
    "bus": (CarSound(0, 6, 2, 55, 5, 0), 120, 18, 1),
    "truck": (CarSound(0, 6, 3, 56, 1, 0), 120, 18, 1),
    "tank": (CarSound(0, 11, 7, 0, 4, 0), 70, 10, 1),
}
RECORDS = b"".join(car_record(number, *traits) for number, traits in enumerate(GAME.values()))


def read(content):
    return read_car_models(io.BytesIO(content), "STYLE001.G24")


@pytest.mark.parametrize("kind", ["G24", "GRY"])
def test_a_style_file_gives_each_models_sound_whatever_its_doors(kind):
    models = read(style_file(RECORDS, kind))
    assert [(model.sound, model.length, model.top_speed) for model in models] == [
        row[:3] for row in GAME.values()
    ]
    assert [model.model for model in models] == list(range(len(GAME)))


@pytest.mark.parametrize(
    ("content", "message"),
    [
        pytest.param(b"", "the file is empty", id="empty"),
        pytest.param(b"GBST\xbc\2", "GTA 2 style file", id="GTA 2"),
        pytest.param(b"RIFF....WAVE", "not a style file", id="wrong kind"),
        pytest.param(
            style_file(RECORDS)[:30], "truncated: it ends inside its 64-byte header", id="no header"
        ),
        pytest.param(style_file(RECORDS)[:-100], "truncated: its car records should end", id="truncated"),
        pytest.param(style_file(RECORDS[:-1]), "car record 8 claims 1 doors", id="doors"),
        pytest.param(style_file(RECORDS[:-50]), "car record 8 is cut short", id="short record"),
    ],
)
def test_a_broken_style_file_is_named_with_the_cause(content, message):
    with pytest.raises(DataError, match=rf"STYLE001\.G24: .*{message}"):
        read(content)


def test_each_vehicle_sounds_like_the_games_nearest_model_of_its_kind():
    sounds = vehicle_sounds(CarSounds(read(style_file(RECORDS))))
    assert {name: sounds[name] for name in GAME} == {name: row[0] for name, row in GAME.items()}
    assert "boat" not in sounds
    assert vehicle_sounds(CarSounds()) == {}


def test_a_mod_changes_single_bytes_or_chooses_the_games_model():
    changes = {"taxi": {"horn": 5}, "van": {"model": 1, "radio": 0}}
    assert vehicle_sounds(CarSounds((), changes))["taxi"] == MODELS["taxi"].sound._replace(horn=5)
    with_game = vehicle_sounds(CarSounds(read(style_file(RECORDS)), changes))
    assert with_game["van"] == GAME["sports_car"][0]._replace(radio=0)


@pytest.mark.parametrize(
    ("changes", "message"),
    [({"polise": {}}, "did you mean 'police'"), ({"van": {"model": 99}}, "no model 99")],
)
def test_an_unknown_vehicle_or_model_is_refused(changes, message):
    with pytest.raises(DataError, match=rf"mod\.toml: \[cars\..*{message}"):
        vehicle_sounds(CarSounds(read(style_file(RECORDS)), changes, "mod.toml"))
