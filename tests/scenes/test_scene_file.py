import re
import subprocess
import sys
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from sandbox.errors import SceneError
from sandbox.scenes import builtin_scenes, load_scene, parse_scene, scene_from_dict
from sandbox.scenes.controls import Controls, Press
from sandbox.scenes.scene_file import BUILTIN_FOLDER, BUILTIN_NAMES, MAX_BYTES
from tests.scenes.rig import Game

CAR = '[[car]]\nname = "mine"\nposition = [20.0, 72.5]\n'
EVERYTHING = f"""format = 1
seconds = 3.0
[player]
position = [22.0, 74.5]
{CAR}driver = "script"
[[control]]
at = 1.0
who = "mine"
throttle = 1.0
[[event]]
at = 0.5
do = "set"
who = "mine"
siren = "on"
"""


def test_the_thirteen_built_in_scenes_load():
    scenes = builtin_scenes()
    assert {path.stem for path in BUILTIN_FOLDER.iterdir()} == {scene.name for scene in scenes}
    assert len(scenes) == 13
    assert [scene.name for scene in scenes if scene.seconds is None] == ["city"]
    assert all(scene.description for scene in scenes)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("secnds = 3", "x.toml: unknown key 'secnds': did you mean 'seconds'?"),
        (
            CAR + "[[car]]\npostion = [1, 1]",
            "x.toml: [[car]] 2: unknown key 'postion': did you mean 'position'?",
        ),
        (CAR + 'model = "Polise"', "[[car]] 1: model: unknown name 'Polise': did you mean 'police'?"),
        (CAR + '[player]\nin = "min"', "[player]: in: unknown name 'min': did you mean 'mine'?"),
        ('[[control]]\nat = 1\npress = ["use", "next_trak"]', "did you mean 'next_track'?"),
        (
            '[[event]]\nat = 1\ndo = "explod"',
            "[[event]] 1: do: unknown name 'explod': did you mean 'explode'?",
        ),
        (
            '[[event]]\nat = 1\ndo = "voice"\nsample = 3',
            "sample: does not go with 'voice', which takes number",
        ),
        ("[[car]]", "[[car]] 1: the key 'position' is missing"),
        ("[car]", "car: must be a list of tables: write [[car]]"),
        ("[[train]]", "write [train], not [[train]]"),
        ("[[car]]\nposition = [62, 45]", "position: [62, 45] is in a building"),
        ('[[car]]\nmodel = "boat"\nposition = [62, 52]', "is on land"),
        ("[train]\nposition = [62, 52]", "[train]: position: must be on a straight of the railway"),
        (CAR + CAR, "[[car]] 2: name: 'mine' is already taken"),
        (CAR + '[[control]]\nat = 0\nwho = "mine"', 'takes controls only with driver = "script"'),
        ("seconds = 2\n[[control]]\nat = 3", "[[control]] 1: at: must be from 0 to 2, not 3"),
        ("seconds = 1e12", "seconds: must be from 0.01 to 14400"),
        ("seconds = nan", "seconds: must be from"),
        ("seconds = true", "seconds: must be a number, not true"),
        ("seed = 1.5", "seed: must be a whole number"),
        ("[city]\ntraffic = 1000000", "traffic: must be from 0 to 200"),
        ("[[car]]\n" * 201, "car: there are 201, and the limit is 200"),
        ("seconds = ", "x.toml: is not valid TOML: Invalid value (at "),
        ("a = " + "[" * 5000, "x.toml: "),
    ],
    ids=lambda value: value[:30],
)
def test_a_mistake_is_refused_with_its_place(text, message):
    with pytest.raises(SceneError, match=re.escape(message)):
        parse_scene("format = 1\n" + text, "x.toml")


@pytest.mark.parametrize(
    ("text", "message"), [("", "format = 1"), ("format = 2\nnew = 1", "reads format 1, not 2")]
)
def test_the_format_must_be_stated_and_known(text, message):
    with pytest.raises(SceneError, match=message):
        parse_scene(text)


def test_a_scene_that_is_not_there_or_not_a_scene_is_named(tmp_path):
    (tmp_path / "huge.toml").write_bytes(b"#" * (MAX_BYTES + 1))
    (tmp_path / "binary.toml").write_bytes(b"\xff\xfe")
    for scene, message in {
        "flybi": "did you mean 'flyby'",
        tmp_path / "none.toml": "none.toml: cannot be read",
        tmp_path / "huge.toml": "larger than the limit",
        tmp_path / "binary.toml": "save the file as UTF-8",
        tmp_path: "is not a file",
    }.items():
        with pytest.raises(SceneError, match=message):
            load_scene(scene)


def test_a_bom_crlf_and_whole_numbers_give_the_same_audio(tmp_path):
    path = tmp_path / "windows.toml"
    path.write_bytes(b"\xef\xbb\xbf" + EVERYTHING.replace(".0", "").replace("\n", "\r\n").encode())
    game = Game(parse_scene(EVERYTHING))
    assert Game(load_scene(path)).hold(3).tobytes() == game.hold(3).tobytes()
    assert game.view.vehicles[0].flashing
    assert game.view.vehicles[0].speed > 10
    assert game.simulation.owners == {"mine": game.view.vehicles[0].owner}


values = st.recursive(
    st.booleans()
    | st.integers()
    | st.floats()
    | st.sampled_from(["", "player", "tank", "use", "set", "east"]),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.sampled_from(["at", "position"]), inner),
    max_leaves=4,
)


@settings(max_examples=150)
@given(st.sampled_from(["chase", "crane", "train", "helicopter", "radio"]), st.data())
def test_any_value_anywhere_is_either_refused_or_runs(name, data):
    document = load_scene(name).document
    lists = [value for value in document.values() if isinstance(value, list)]
    tables = [document, *(v for v in document.values() if isinstance(v, dict)), *(t[0] for t in lists)]
    table = data.draw(st.sampled_from(tables))
    table[data.draw(st.sampled_from(sorted(table)))] = data.draw(values)
    try:
        scene = scene_from_dict(document, "x.toml")
    except SceneError as error:
        assert str(error).startswith("x.toml: ")
    else:
        Game(scene).hold(0.2)


def test_the_scene_files_in_the_manual_run():
    manual = (Path(__file__).parents[2] / "docs" / "scene-files.md").read_text(encoding="utf-8")
    examples = [text for text in re.findall(r"```toml\n(.*?)```", manual, re.DOTALL) if "format = 1" in text]
    assert examples
    for text in examples:
        scene = parse_scene(text)
        assert Game(scene).hold(scene.seconds).any()


def test_controls_are_quantised_and_presses_add_up_until_used():
    merged = Controls(horn=True, presses=(Press.USE,), typed="a").merge(
        Controls(steer=0.33, throttle=9, presses=(Press.USE,), typed="b")
    )
    assert merged == Controls(steer=0.3125, throttle=1, presses=(Press.USE, Press.USE), typed="ab")
    assert merged.held() == Controls(steer=0.3125, throttle=1)


def test_the_simulation_needs_no_window():
    code = f"import sys; from sandbox.scenes import *; load_scene({BUILTIN_NAMES[0]!r}); print(*sys.modules)"
    modules = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True).stdout
    assert "sandbox.scenes.city" in modules
    assert "pygame" not in modules


@pytest.mark.parametrize("names", [["Player"], ["taxi", "Taxi"]])
def test_names_that_differ_only_in_case_clash(names):
    cars = [{"name": name, "position": [20, 72]} for name in names]
    with pytest.raises(SceneError, match="already taken"):
        scene_from_dict({"format": 1, "car": cars})
