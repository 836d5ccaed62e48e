"""`check`: a line for each expectation of each scene."""

from collections.abc import Callable, Sequence

from sandbox.api.loading import SceneLike, load_scene
from sandbox.api.running import Run
from sandbox.assets.sounds import Sounds
from sandbox.errors import SandboxError
from sandbox.options import RunOptions
from sandbox.scenes.scene_file import BUILTIN_NAMES


def check_scenes(
    names: Sequence[SceneLike], sounds: Sounds, options: RunOptions, report: Callable[[str], object] = print
) -> bool:
    """Whether every expectation is met. With no names it checks the built-in scenes."""
    # A mistake in the last file is refused before the first is run.
    scenes = [load_scene(name) for name in names or BUILTIN_NAMES]
    passed, failed, failing = 0, 0, []
    for scene in scenes:
        with Run(scene, sounds=sounds, options=options) as run:
            verdicts = run.verdicts()
        report(f"{scene.source} with {run.player}{'' if verdicts else ': it has no expectations to judge'}")
        for verdict in verdicts:
            report(f"  {verdict}")
        passed, failed = passed + sum(map(bool, verdicts)), failed + sum(not verdict for verdict in verdicts)
        if not all(verdicts):
            failing.append(scene.source)
    if not passed + failed:
        raise SandboxError(f"nothing was checked: there is no [[expect]] table for {run.player}")
    report(f"{passed} passed, {failed} failed" + (f" in {', '.join(failing)}" if failing else ""))
    return not failing
