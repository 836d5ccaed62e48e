"""Changes that would click, with a queue that only takes notes."""

from contextlib import closing

import numpy as np
import pytest

from sandbox.assets.sounds import open_sounds
from sandbox.engine.players.handle import Owner
from sandbox.options import RunOptions
from sandbox.runner import Runner
from sandbox.scenes import load_scene
from sandbox.ui.inspector.report import Inspect
from sandbox.ui.live_output import LiveOutput, wanted_player
from sandbox.ui.live_panels import LivePanels
from sandbox.ui.messages import ClosePanel
from sandbox.ui.notices import Notices
from sandbox.ui.settings import Settings
from sandbox.ui.sound_queue import SilentQueue
from sandbox.ui.speakers import Speakers


@pytest.fixture
def game(monkeypatch):
    """The runner, its output, and the Sounds that have been queued."""
    speakers, sounds = Speakers(silent=True, notices=Notices()), []
    monkeypatch.setattr(SilentQueue, "push", lambda _, pcm: sounds.append(pcm.astype(int)))
    options = RunOptions(player=wanted_player(speakers, Settings(), RunOptions().player))
    with closing(Runner(load_scene("crowd"), open_sounds(), options)) as runner:
        yield runner, LiveOutput(runner, speakers, Settings(), None), sounds


def test_solo_begins_and_ends_softly_with_miles(game):
    runner, output, sounds = game
    panels = LivePanels(runner, output, later=print)
    for request in (Inspect(), Inspect(solo=frozenset({Owner("nothing")})), ClosePanel()):
        panels.handle(request)
        for _ in range(8):
            output.feed()
    level = abs(np.concatenate(sounds)).max(axis=1)
    heard = np.flatnonzero(level)
    longest = np.diff(heard).argmax()
    ends, begins = heard[longest : longest + 2]
    assert begins - ends > 3000
    assert max(*level[ends - 8 : ends + 1], *level[begins : begins + 8]) < level.max() / 50


def test_a_player_is_loaded_only_once_sdl_has_the_fade(game, monkeypatch):
    runner, output, sounds = game
    drained = []
    monkeypatch.setattr(SilentQueue, "drain", lambda _: drained.append((len(sounds), runner.player.name)))
    output.settings = Settings(player="soft")
    output.feed()
    assert drained[0] == (1, "miles") and runner.player.name == "soft"
