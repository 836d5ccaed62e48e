import subprocess
import sys

import numpy as np
import pytest
import soundfile

import sandbox
from sandbox import Controls, PlayerOptions, Press, Run, SandboxError
from tests.conftest import ROOT

PLAYERS = ["miles", "soft", "openal"]


def test_importing_the_package_and_its_plugin_loads_nothing_else():
    code = "import sys, sandbox.pytest_plugin; print([m for m in sys.modules if m[:5] in ('sandb', 'numpy')])"
    result = subprocess.run([sys.executable, "-c", code], cwd=ROOT, capture_output=True, text=True)
    assert result.stdout.strip() == "['sandbox', 'sandbox.pytest_plugin']"


def test_every_exported_name_is_there():
    assert [getattr(sandbox, name).__name__ for name in sandbox.__all__] == sandbox.__all__


@pytest.mark.parametrize("player", PLAYERS)
def test_a_run_in_any_pieces_gives_the_bytes_of_render(player, tmp_path):
    sandbox.render("tunnel", tmp_path / "out.wav", seconds=1.5, player=player)
    with Run("tunnel", player=player) as run:
        run.advance(0.02).step().step().advance(0).advance(0.5)
        run.advance(1.5 - run.seconds)
    assert np.array_equal(run.audio, soundfile.read(tmp_path / "out.wav", dtype="int16")[0])


@pytest.mark.parametrize("player", PLAYERS)
def test_the_stems_of_a_drive_add_up_to_its_mix(player):
    with Run("city", player=PlayerOptions(player, bus=False)) as run:
        run.advance(0.31).advance(0.5, Controls(throttle=1, horn=True)).step(Controls(steer=1))
        run.advance(1.4, Controls(presses=(Press.NEXT_TRACK,)))
    sounds = sorted({state.sound for state in run.history})
    horns = [sound for sound in sounds if sound.startswith(("horn", "tuning"))]
    rest = sorted({*sounds} - {*horns} - {s.sound for s in run.history if s.source == "music"})
    stems = [run.stem(sound=horns), run.stem("music"), run.stem(sound=rest)]
    assert all(stem.heard for stem in stems)
    assert abs(sum(stem.pcm.astype(int) for stem in stems) - run.audio.pcm).max() <= 3


def test_a_stem_is_taken_before_the_bus():
    bussed, plain = (sandbox.run("flyby", 1, player=PlayerOptions("soft", bus=bus)) for bus in (True, False))
    assert np.array_equal(bussed.stem("police"), plain.audio)
    assert not np.array_equal(bussed.audio, plain.audio)


def test_a_name_does_not_pass_to_the_traffic_when_its_car_has_gone():
    scene = sandbox.build_scene(
        music="off",
        city={"traffic": 30, "traffic_radius": 12},
        player={"position": [54.6, 54.6]},
        car=[{"name": "mine", "position": [59, 56.5], "driver": "script"}],
    )
    with Run(scene) as run:
        city = run.advance(0.5)._runner.simulation.city
        assert "mine" in {state.source for state in run.history}
        city.remove(next(car for car in city.vehicles if car.named))
        for car in city.vehicles[:]:
            city.remove(car)
        later = {state.source for state in run.advance(6).history if state.seconds > 0.6}
    assert "mine" not in later and len(later) > 3


@pytest.mark.parametrize("player", PLAYERS)
@pytest.mark.parametrize(("scene", "sound"), [("flyby", "siren_two_tone"), ("gears", "engine_sports")])
def test_measured_pitch_follows_the_rate_in_spite_of_the_tune(scene, sound, player):
    run = sandbox.run(scene, 3, player=player)
    pitch, states = run.pitch(sound=sound), [state for state in run.history if state.sound == sound]
    rates = np.interp(pitch.seconds - 1.5 / 70, [s.seconds for s in states], [s.rate_hz for s in states])
    errors = pitch.semitones - 12 * np.log2(rates)
    assert len(errors) > 55 and np.percentile(abs(errors - np.median(errors)), 90) < 0.05


def test_a_standing_siren_is_at_its_dry_pitch():
    car = {"model": "police", "position": [64, 73.5], "siren": "on"}
    run = sandbox.run(sandbox.build_scene(music="off", player={"position": [62, 74.5]}, car=[car]), 2)
    assert abs(run.pitch("cars").semitones).max() < 0.05


@pytest.mark.parametrize("player", PLAYERS)
def test_the_history_follows_a_passing_car_with_every_player(player):
    siren = [state for state in sandbox.run("flyby", player=player).history if "siren" in state.sound]
    coming, nearest, going = (min(siren, key=lambda state: abs(state.seconds - at)) for at in (1, 2, 3))
    assert coming.source == "police" and coming.pan < 40 and going.pan > 87
    assert coming.rate_hz > going.rate_hz * 1.09 and nearest.volume > 1.5 * max(coming.volume, going.volume)


def test_a_press_acts_once_and_controls_end_with_the_call():
    with Run("city") as run:
        run.advance(0.01).advance(1.5, Controls(presses=(Press.NEXT_STATION,), throttle=1))
        speed = run.view.speed
        run.advance(1)
    assert run.view.speed < speed
    run.expect(during=(2, 2.5), station=2)


@pytest.mark.parametrize(
    ("mistake", "message"),
    [
        (lambda run: run.stem("polcie"), "stem.*did you mean 'police'"),
        (lambda run: run.pitch(sound="siren_wale"), "did you mean 'siren_wail'"),
        (lambda run: run.pitch("music"), "is for samples"),
        (lambda run: (run.close(), run.verdicts()), "reach 4 s, but this run was closed at 0.5 s"),
        (lambda run: Run("flyby", seed=-1), "seed: must be from 0 to 4294967295"),
        (lambda run: run.audio.save("mix.mp3"), "must end in .wav"),
        (lambda run: run.stem(), "name a source or a sound"),
        (lambda run: run.advance(-1), "from 0 to 1,200 s"),
        (lambda run: run.advance(float("nan")), "from 0 to 1,200 s"),
        (lambda run: run.advance(1e9), "from 0 to 1,200 s"),
        (lambda run: run.step(Controls(presses=("next_staton",))), "did you mean 'next_station'"),
        (lambda run: run.step(Controls(presses=Press.USE)), "must be a tuple"),
        (lambda run: run.step(Controls(attraction="trian")), "did you mean 'train'"),
        (lambda run: run.expect(during=(0, 2), heard=True), "during: must be from 0 to 0.5"),
        (lambda run: run.expect(herd=True), "did you mean 'heard'"),
        (lambda run: (run.close(), run.step()), "closed"),
    ],
)
def test_a_mistaken_call_says_what_is_wrong(mistake, message):
    with Run("flyby") as run, pytest.raises(SandboxError, match=message):
        mistake(run.advance(0.5))


def test_numpy_numbers_are_numbers():
    scene = sandbox.build_scene(seconds=np.float32(0.5), city={"traffic": np.int64(3)})
    assert sandbox.run(scene, seed=np.uint8(7)).seconds == 0.5


def test_controls_of_another_type_are_refused():
    with Run("flyby") as run, pytest.raises(TypeError, match=r"Controls\(throttle=1\)"):
        run.step({"throttle": 1})


def test_a_misspelt_keyword_is_not_ignored():
    with pytest.raises(TypeError, match="did you mean 'player'"):
        sandbox.run("flyby", plaeyr="soft")
