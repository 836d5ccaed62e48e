"""`render`: a run written to files as it goes."""

from contextlib import ExitStack, closing
from pathlib import Path

from sandbox.assets.sounds import Sounds
from sandbox.options import RunOptions
from sandbox.progress import progress_bar
from sandbox.runner import Runner
from sandbox.scenes.scene import Scene
from sandbox.wav_writer import check_fits, writing_wav

ENDLESS_SCENE_SECONDS = 30.0


def render_files(
    scene: Scene,
    sounds: Sounds,
    options: RunOptions,
    output: Path,
    *,
    seconds: float | None = None,
    trace: Path | None = None,
    plot: Path | None = None,
    screenshot: Path | None = None,
) -> str:
    """Write the files, and return a line on what was written."""
    seconds = seconds or scene.seconds or ENDLESS_SCENE_SECONDS
    with ExitStack() as stack:
        prepare = None
        if trace:
            from sandbox.traces.recorder import recording_trace

            prepare = stack.enter_context(recording_trace(trace, scene.description)).attach
        runner = stack.enter_context(closing(Runner(scene, sounds, options, prepare)))
        driver = runner.engine.driver
        frames = round(seconds * driver.rate_hz)
        check_fits(output, frames, driver.channels)
        write = stack.enter_context(writing_wav(output, driver.rate_hz, driver.channels))
        show = stack.enter_context(progress_bar(f"Rendering {scene.name}"))
        while left := frames - driver.frames_rendered:
            write(runner.render_step(left))
            show(driver.frames_rendered, frames)
        if screenshot:
            from sandbox.ui.screenshot import save_screenshot
            from sandbox.ui.snapshot import snapshot_of

            save_screenshot(snapshot_of(runner), screenshot)
    return f"{output}: {seconds:g} s, {driver.rate_hz} Hz, {driver.channels} channels, {driver.name}"
