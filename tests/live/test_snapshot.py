from contextlib import closing

import numpy as np
import soundfile

from sandbox.assets.manifest import CUTSCENE, entries
from sandbox.assets.sounds import open_sounds
from sandbox.options import RunOptions
from sandbox.runner import Runner
from sandbox.scenes import load_scene
from sandbox.ui.snapshot import snapshot_of


def first_cutscene(sounds):
    """Its entry and its subtitle."""
    with closing(Runner(load_scene("cutscene"), sounds, RunOptions())) as runner:
        while not runner.engine.cutscene.started:
            runner.render_step()
        return entries(CUTSCENE)[runner.engine.cutscene.number], snapshot_of(runner).view.subtitle


def test_a_cutscene_has_a_subtitle_unless_its_speech_is_replaced(tmp_path):
    entry, subtitle = first_cutscene(open_sounds())
    assert subtitle == entry.words != ""
    soundfile.write(tmp_path / f"{entry.name}.wav", 0.3 * np.sin(np.arange(22050) / 5), 22050)
    assert first_cutscene(open_sounds(mod=tmp_path)) == (entry, "")
