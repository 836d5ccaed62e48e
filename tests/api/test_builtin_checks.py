"""The built-in scenes meet their expectations, and stop meeting them when the engine is broken."""

import dataclasses

import numpy as np
import pytest

import sandbox
from sandbox.api.expectation import scene_expectations
from sandbox.assets.sounds import Sounds
from sandbox.engine import loops
from sandbox.engine.formats.bank import FRONTEND_BANK, Bank
from sandbox.engine.placement import OriginalPlacement
from sandbox.engine.players.driver import Driver
from sandbox.scenes.scene_file import BUILTIN_NAMES


def failed_claims(scene, **setup):
    with sandbox.Run(scene, **setup) as run:
        assert run.player == setup.get("player", "miles")
        verdicts = run.verdicts()
    assert verdicts
    return {verdict.place.rpartition(" ")[2]: str(verdict) for verdict in verdicts if not verdict}


@pytest.mark.parametrize("scene", BUILTIN_NAMES)
def test_a_built_in_scene_meets_its_expectations(scene):
    assert failed_claims(scene) == {}


@pytest.mark.parametrize("player", ["soft", "openal"])
@pytest.mark.parametrize("scene", ["flyby", "gears", "train"])
def test_the_modern_players_meet_them_too(scene, player):
    assert failed_claims(scene, player=player) == {}


@pytest.mark.parametrize("player", ["soft", "openal"])
def test_the_whole_chase_stays_under_the_ceiling(player):
    sandbox.run("chase", player=player).expect(max_peak=-0.3, level=(-25, -10))


class Hushed:
    def __init__(self, source):
        self._source = source

    def __getattr__(self, name):
        return getattr(self._source, name)

    def read(self, offset, size):
        return (b"\x80" if self.format.bits == 8 else b"\0") * len(self._source.read(offset, size))


@pytest.mark.parametrize("name", BUILTIN_NAMES)
def test_a_built_in_scene_fails_when_the_sound_data_is_silence(name, monkeypatch):
    sounds, stream = sandbox.open_sounds(), Sounds.stream
    banks = {}
    for bank in (FRONTEND_BANK, "LEVEL001", "LEVEL002", "LEVEL003", "VOCALCOM"):
        loud = sounds.bank(bank)
        banks[bank] = Bank(loud.records, (b"\0" if bank == FRONTEND_BANK else b"\x80") * len(loud.raw))
    monkeypatch.setattr(Sounds, "bank", lambda self, bank: banks[bank])
    monkeypatch.setattr(Sounds, "stream", lambda self, entry: Hushed(stream(self, entry)))
    # To save time, only the tables about its first seconds are judged.
    scene = sandbox.load_scene(name)
    early = {int(e.place.split()[-1]) for e in scene_expectations(scene) if e.end <= 8}
    scene = dataclasses.replace(scene, expect=tuple(scene.expect[number - 1] for number in early))
    assert failed_claims(scene)


@pytest.mark.parametrize("scene", ["flyby", "train"])
def test_check_notices_that_doppler_is_off(scene, monkeypatch):
    monkeypatch.setattr(OriginalPlacement, "doppler_hz", lambda self, approach: 0)
    assert failed_claims(scene).keys() == {"pitch"}


@pytest.mark.parametrize("player", ["miles", "soft"])
@pytest.mark.parametrize("scene", ["flyby", "train"])
def test_check_notices_that_the_mixer_swaps_left_and_right(scene, player, monkeypatch):
    render = Driver.render
    monkeypatch.setattr(Driver, "render", lambda self, frames: np.fliplr(render(self, frames)))
    assert failed_claims(scene, player=player).keys() == {"side"}


@pytest.mark.parametrize("scene", ["flyby", "gears"])
def test_check_notices_that_the_rate_does_not_slew(scene, monkeypatch):
    monkeypatch.setattr(loops, "RATE_SLEW_HZ", 10**6)
    monkeypatch.setattr(loops, "FAST_RATE_SLEW_HZ", 10**6)
    assert failed_claims(scene).keys() == {"max_pitch_jump"}


def test_check_notices_that_the_volume_does_not_slew(monkeypatch):
    monkeypatch.setattr(loops, "LEVEL_SLEW", 127)
    assert "max_level_jump" in failed_claims("tunnel")


def test_pitch_comes_from_the_audio_and_not_from_the_channel_table(monkeypatch):
    from sandbox.engine.players import miles

    step_of = miles.step_of
    monkeypatch.setattr(miles, "step_of", lambda rate_hz: step_of(round(rate_hz * 2 ** (2 / 12))))
    run = sandbox.run("flyby")
    assert run.pitch(sound="siren_*").between(0.6, 1.6).median == pytest.approx(0.84 + 2, abs=0.05)
