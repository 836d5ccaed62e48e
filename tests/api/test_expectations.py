import contextlib
from functools import cache

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import sandbox
from sandbox.api.expectation import ExpectKeys
from sandbox.scenes.scene_file import BUILTIN_FOLDER

FLYBY = (BUILTIN_FOLDER / "flyby.toml").read_text("utf-8").partition("[[expect]]")[0]


@cache
def played(scene):
    if scene == "report":
        events = [{"at": 0.1, "do": "report", "crime": "shooting"}]
        return sandbox.run(sandbox.build_scene(seconds=3, music="off", event=events))
    return sandbox.run(scene, {"chase": 9, "radio": 7}.get(scene))


@pytest.mark.parametrize(
    ("scene", "keys", "message"),
    [
        ("flyby", {"during": (0, 0.2), "source": "police", "heard": True}, r"silence \(out of range\)"),
        ("flyby", {"sound": "skid", "heard": True}, "playing then: .*siren_two_tone \\(police\\)"),
        ("flyby", {"heard": False}, r"from 0\.\d+ s, playing .*siren_two_tone"),
        ("flyby", {"during": (0.6, 1.8), "side": "right"}, r"the left is louder by 3\.\d dB"),
        ("flyby", {"during": (0, 0.2), "side": "centre"}, "silence"),
        ("flyby", {"during": (0, 0.2), "level": "steady"}, "silence"),
        ("flyby", {"during": (0.6, 1.8), "level": "falls"}, r"\+1\d\.\d+ dB \(-3\d\.\d(, -\d\d\.\d){3}\)"),
        ("flyby", {"during": (1.8, 2.2), "side": "left"}, r"and up to 1\.5 dB is the centre"),
        ("flyby", {"during": (0.6, 1.8), "level": "steady"}, r"within 3 dB"),
        ("flyby", {"level": (-10, 0)}, r"measured: -2\d\.\d dB"),
        ("flyby", {"source": "police", "pitch": "rises"}, r"-1\.7\d semitones.*in siren_two_tone"),
        ("flyby", {"source": "police", "pitch": "falls", "by_semitones": 3}, "at least 3 semitones"),
        ("flyby", {"during": (0, 1), "source": "police", "pitch": "falls"}, r"heard from 0\.4\d to"),
        ("flyby", {"during": (1, 1.5), "source": "police", "pitch": (-1, 0)}, r"\+0\.8\d semitones"),
        ("flyby", {"source": "police", "max_pitch_jump": 0.1}, r"-0\.8\d semitones at 2\.\d+ s"),
        ("flyby", {"max_peak": -20}, r"dB at [12]\.\d+ s"),
        ("flyby", {"station": 1}, "silence"),
        ("chase", {"clipping": False}, r"clipped frames?(, the first)? at \d\.\d+ s"),
        ("radio", {"clicks": False}, r"clicks?(, the first)? at \d\.\d+ s"),
        ("radio", {"during": (6, 7), "station": 0}, "on Kerbside FM"),
        ("radio", {"station": 1}, "pavement_clouds on no station"),
        ("report", {"says": ["code_35", "ten"]}, 'measured: "opening_. ten code_35'),
        ("report", {"says": "ten code_28"}, "ten code_35"),
        ("report", {"sound": "skid", "heard": True}, "playing then: scanner\n"),
    ],
)
def test_a_failure_says_what_was_measured_and_when(scene, keys, message):
    with pytest.raises(AssertionError, match=message):
        played(scene).expect(**keys)


def test_words_may_have_others_between_them():
    played("report").expect(says=["ten", "code_35"], heard=True).expect(says="ten in")


def test_a_run_checks_its_scenes_own_tables_and_needs_some():
    played("flyby").check()
    with pytest.raises(AssertionError, match=r"(?s)FAIL.*my\.toml: \[\[expect\]\] 1: heard"):
        sandbox.run(sandbox.parse_scene(FLYBY + "[[expect]]\nheard = false", "my.toml")).check()
    with pytest.raises(sandbox.SandboxError, match="nothing was checked"):
        played("report").check()


def test_names_may_be_in_any_case():
    played("flyby").expect(during=(0.6, 1.8), source="Police", sound="SIREN_*", side="Left", level="Rises")
    played("radio").expect(during=(6, 7), station="kerbside fm", players="MILES")
    cars = [
        {"name": "van", "position": [58, 73.5], "model": "VAN"},
        {"name": "Taxi", "position": [66, 73.5], "driver": "Script"},
    ]
    scene = sandbox.build_scene(music="Off", player={"position": [62, 74.5]}, car=cars)
    run = sandbox.run(scene, 0.3, player="Soft")
    run.expect(source="Van", heard=False).expect(source="taxi", heard=True)


def test_a_table_for_other_players_is_left_out():
    played("flyby").expect(players="soft", heard=False)
    with pytest.raises(AssertionError):
        played("flyby").expect(players=["soft", "miles"], heard=False)


def test_a_car_that_nearer_ones_crowd_out_is_explained():
    cars = [{"position": [56 + 1.2 * n, 73.5], "driver": "script"} for n in range(10)]
    cars.append({"name": "far", "position": [74, 73.5], "driver": "script"})
    run = sandbox.run(sandbox.build_scene(music="off", player={"position": [62, 74.5]}, car=cars), 0.3)
    with pytest.raises(AssertionError, match="10 nearer loops have the channels"):
        run.expect(source="far", heard=True)


@pytest.mark.parametrize(
    ("table", "message"),
    [
        ('sied = "left"', "unknown key 'sied': did you mean 'side'"),
        ('side = "lefft"', "side: unknown name 'lefft': did you mean 'left'"),
        ('source = "polise"\nheard = true', "source: unknown name 'polise': did you mean 'police'"),
        ('sound = "sirn_wail"\nheard = true', "did you mean 'siren_wail'"),
        ("sound = []\nheard = true", "sound: must be a name"),
        ('says = ["ten", "riversde"]', "did you mean 'riverside'"),
        ('sound = "horn"\nheard = true', r"did you mean 'horn_\*'"),
        ('source = "player"\nheard = true', "the player only listens"),
        ('side = ["left", "right"]', "side: must be a name in quotes"),
        ("level = -20", r'must be a range, \[low, high\], or "rises"'),
        ("players = []\nheard = true", "players: must name at least one"),
        ('during = [1, 1.1]\nlevel = "rises"', r"at least 0\.2 s after it starts, to measure level"),
        ("says = []", "at least one word"),
        ('station = "Kerbside"', "did you mean 'Kerbside FM'"),
        ('players = "opnal"\nheard = true', "did you mean 'openal'"),
        ('source = "police"', "it expects nothing"),
        ('heard = "yes"', "must be true or false"),
        ("during = [1, 5]\nheard = true", "during: must be from 0 to 4, not 5"),
        ("during = [2, 1]\nheard = true", "after it starts"),
        ('pitch = "rises"', "name a source or a sound"),
        ('source = "music"\npitch = "rises"', "is for samples"),
        ('source = "police"\nstation = 1', "is about the source 'music'"),
        ("level = [-30, -10]\nby_db = 2", "by_db: goes only with"),
    ],
)
def test_a_mistake_is_refused_when_the_scene_loads(table, message):
    with pytest.raises(sandbox.SandboxError, match=rf"^my.toml: \[\[expect\]\] 2: .*{message}"):
        sandbox.parse_scene(f"{FLYBY}[[expect]]\nheard = true\n[[expect]]\n{table}", "my.toml")


WORDS = st.sampled_from(["police", "music", "siren_*", "[", "rises", "steady", "left", "ten", "miles", ""])
PLAIN = st.one_of(WORDS, st.booleans(), st.integers(-2, 5), st.floats())
WINDOWS = st.tuples(st.floats(0, 4), st.floats(0, 4)).map(sorted)


@given(
    st.dictionaries(st.sampled_from(list(ExpectKeys.__annotations__)), PLAIN | st.lists(PLAIN), max_size=3)
)
def test_any_table_is_refused_or_judged(keys):
    with contextlib.suppress(sandbox.SandboxError):
        try:
            played("flyby").expect(**keys)
        except AssertionError as failure:
            assert "measured:" in str(failure)


@settings(max_examples=15)
@given(WINDOWS.filter(lambda window: window[1] - window[0] >= 0.2))
def test_no_window_lets_a_pitch_both_rise_and_fall(window):
    with pytest.raises(AssertionError, match="measured:"):
        run, part = played("flyby"), {"during": window, "sound": "siren_two_tone"}
        run.expect(**part, pitch="rises", max_pitch_jump=48).expect(**part, pitch="falls")


@pytest.mark.parametrize("command", ["check", "render", "play"])
def test_every_command_refuses_a_misspelt_expectation(command, cli, tmp_path):
    (tmp_path / "my.toml").write_text(FLYBY + '[[expect]]\nsied = "left"')
    result = cli(command, "my.toml", SDL_VIDEODRIVER="dummy", SDL_AUDIODRIVER="dummy")
    message = "sound-sandbox: my.toml: [[expect]] 1: unknown key 'sied': did you mean 'side'?\n"
    assert (result.returncode, result.stdout, result.stderr) == (2, "", message)


def test_check_prints_a_line_for_each_claim_and_exits_1_on_a_failure(cli, tmp_path):
    (tmp_path / "my.toml").write_text(FLYBY + '[[expect]]\nduring = [1, 1.5]\nheard = true\nside = "right"')
    result = cli("check", "my.toml")
    starts = [
        "my.toml with",
        "ok    1 to 1.5 s",
        "FAIL  1 to 1.5 s",
        "expected: is on the right",
        "measured: the left",
    ]
    starts += ["at:       my.toml: [[expect]] 1: side", "1 passed, 1 failed in my.toml"]
    lines = result.stdout.splitlines()
    assert [line.strip()[: len(start)] for line, start in zip(lines, starts, strict=True)] == starts
    assert (result.returncode, cli("check", "flyby").returncode) == (1, 0)


def test_check_does_not_pass_when_it_has_nothing_to_judge(cli, tmp_path):
    (tmp_path / "my.toml").write_text(FLYBY + '[[expect]]\nplayers = "soft"\nheard = true')
    result = cli("check", "my.toml")
    assert result.returncode == 2 and "no [[expect]] table for miles" in result.stderr


def test_a_bom_crlf_and_whole_numbers_give_the_same_verdicts(tmp_path):
    table = "[[expect]]\nduring = [1{0}, 2{0}]\nlevel = [-40{0}, -10{0}]\nmax_peak = -3{0}\n"
    (tmp_path / "a.toml").write_bytes((FLYBY + table.format("")).replace("\n", "\r\n").encode("utf-8-sig"))
    scenes = tmp_path / "a.toml", sandbox.parse_scene(FLYBY + table.format(".0"))
    saved, clean = (list(map(str, sandbox.run(scene).verdicts())) for scene in scenes)
    assert saved == clean and len(saved) == 2
