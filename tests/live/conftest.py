import shutil
import sys
from contextlib import ExitStack, closing

import pytest

from sandbox.assets.builtin import builtin_files
from sandbox.options import RunOptions
from sandbox.ui.link import AudioLink
from sandbox.ui.messages import Start
from sandbox.ui.settings import Settings
from tests.live.pulse import Pulse, wait_for


@pytest.fixture(autouse=True, scope="session")
def _warm_cache():
    builtin_files()


@pytest.fixture
def linux():
    if sys.platform != "linux":
        pytest.skip("it finds and signals the processes through Linux's /proc")


@pytest.fixture
def pulse(linux):
    """An audio server that has not been started yet."""
    if not all(map(shutil.which, ("pulseaudio", "parec", "pactl"))):
        pytest.skip("PulseAudio is not installed")
    with closing(Pulse()) as server:
        yield server


@pytest.fixture
def start_game(monkeypatch, tmp_path):
    """Starts the audio process in the test's folder, with the test in the window's place."""
    monkeypatch.chdir(tmp_path)
    with ExitStack() as stack:

        def start(scene="crowd", *, environment=None, options=None, settings=None, record=None):
            for name, value in (environment or {"SDL_AUDIODRIVER": "dummy"}).items():
                monkeypatch.setenv(name, str(value))
            link = stack.enter_context(AudioLink())
            link.send(
                Start(
                    scene=scene,
                    options=options or RunOptions(),
                    settings=settings or Settings(),
                    record=record,
                )
            )
            wait_for(lambda: link.latest() or not link.alive)
            return link

        yield start
