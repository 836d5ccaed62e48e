"""`play`: start the audio process and the window, or with no display render a drive instead."""

import sys
from pathlib import Path

from sandbox.atomic import check_writable
from sandbox.options import RunOptions
from sandbox.ui.link import AudioLink
from sandbox.ui.settings import Settings


def play_scene(
    name: str, options: RunOptions, settings: Settings, *, seconds: float | None, record: Path | None
) -> None:
    if record:
        check_writable(record)
    with AudioLink() as link:
        from sandbox.api.loading import load_scene
        from sandbox.ui.messages import Start
        from sandbox.ui.window import has_display, run_window

        scene = load_scene(name)
        if has_display():
            link.send(Start(scene=name, options=options, settings=settings, seconds=seconds, record=record))
            run_window(link, f"Sound Sandbox: {scene.name}")
            return
    _render_instead(name, options, seconds)


def _render_instead(name: str, options: RunOptions, seconds: float | None) -> None:
    from sandbox.api.loading import load_scene
    from sandbox.assets.cache import cache_folder
    from sandbox.progress import open_sounds_aloud
    from sandbox.rendering import render

    scene = load_scene("tour" if name == "city" else name)
    print(f"There is no display, so the scene {scene.name!r} goes to a file instead.", file=sys.stderr)
    sounds = open_sounds_aloud(options.data, options.mod, options.radio)
    print(render(scene, cache_folder() / "drive.wav", seconds=seconds, sounds=sounds, options=options))
