from contextlib import ExitStack, closing

import pytest

from sandbox.ui.sound_queue import SilentQueue
from tests.panels.rig import Rig


@pytest.fixture
def play(monkeypatch, tmp_path):
    """Starts a `Rig` in the test's folder, which also holds the settings."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("SANDBOX_CONFIG", str(tmp_path / "config"))
    monkeypatch.setattr(SilentQueue, "push", lambda queue, pcm: setattr(queue, "last", pcm))
    with ExitStack() as stack:
        yield lambda *args, **keywords: stack.enter_context(closing(Rig(*args, **keywords)))
