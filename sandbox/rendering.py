"""`render`: a run written to files as it goes."""

from collections import Counter
from contextlib import ExitStack, closing
from pathlib import Path
from typing import Unpack

from sandbox.api.expectation import ENDLESS_SCENE_SECONDS
from sandbox.api.history import listed, playing, sound_name
from sandbox.api.loading import SceneLike, load_scene
from sandbox.api.plot import Plot, plot_format
from sandbox.api.setup import Setup, resolve
from sandbox.assets.sounds import StrPath
from sandbox.atomic import refuse_clashes, replacing
from sandbox.errors import SandboxError
from sandbox.progress import progress_bar
from sandbox.runner import Runner
from sandbox.wav_writer import check_fits, writing_wav

STEPS_BETWEEN_LOOKS = 2
"""How often to see what is playing. A sound of 86 ms or more is never missed."""


def render(
    scene: SceneLike,
    output: StrPath,
    *,
    seconds: float | None = None,
    trace: StrPath | None = None,
    plot: StrPath | None = None,
    screenshot: StrPath | None = None,
    **setup: Unpack[Setup],
) -> str:
    """Write a WAV file of any length, as the command does, and return what the command prints."""
    scene, (sounds, options) = load_scene(scene), resolve(setup)
    output = Path(output)
    trace, plot, screenshot = (Path(path) if path else None for path in (trace, plot, screenshot))
    refuse_clashes([output, trace, plot, screenshot])
    seconds = (scene.seconds or ENDLESS_SCENE_SECONDS) if seconds is None else seconds
    if not 0 < seconds < float("inf"):
        raise SandboxError(f"{output}: its length must be above 0 seconds, not {seconds:g}")
    with ExitStack() as stack:
        # Every file is begun before the run, so that one which cannot be written costs no wait.
        plot_as = plot_format(plot) if plot else ""
        plot_to, screenshot_to = (
            path and stack.enter_context(replacing(path)) for path in (plot, screenshot)
        )
        prepare = None
        if trace:
            from sandbox.traces.recorder import recording_trace

            prepare = stack.enter_context(recording_trace(trace, scene.description)).attach
        runner = stack.enter_context(closing(Runner(scene, sounds, options, prepare)))
        driver = runner.engine.driver
        frames = round(seconds * driver.rate_hz)
        check_fits(output, frames, driver.channels)
        write = stack.enter_context(writing_wav(output, driver.rate_hz, driver.channels))
        picture = Plot(runner, frames) if plot else None
        volumes = _tally_volumes(runner)
        with progress_bar(f"Rendering {scene.name}") as show:
            while left := frames - driver.frames_rendered:
                write(pcm := runner.render_step(left))
                if picture:
                    picture.spectrogram.add(pcm)
                show(driver.frames_rendered, frames)
        if picture and plot_to:
            try:
                picture.save(plot_to, plot_as)
            except OSError as error:
                raise SandboxError(f"{plot}: cannot be written: {error.strerror or error}") from error
        if screenshot_to:
            from sandbox.ui.screenshot import save_screenshot
            from sandbox.ui.snapshot import snapshot_of

            save_screenshot(snapshot_of(runner), screenshot_to)
        heard = [sound_name(runner, *sound) for sound, volume in volumes.most_common() if volume]
    return (
        f"{output}: {seconds:g} s, {driver.rate_hz} Hz, {driver.channels} channels, {driver.name}\n"
        f"What sounded: {listed(heard if options.sound else ())}"
    )


def _tally_volumes(runner: Runner) -> Counter[tuple[str, int]]:
    """By bank and number. It fills as the runner steps."""
    volumes: Counter[tuple[str, int]] = Counter()

    def look() -> None:
        if runner.steps % STEPS_BETWEEN_LOOKS == 1:
            for _, handle, bank, number in playing(runner):
                volumes[bank, number] += handle.volume

    runner.after_step.append(look)
    return volumes
