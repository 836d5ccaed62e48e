"""The `sound_sandbox` fixture. pytest loads this in every project, so the engine is imported on use."""

from __future__ import annotations

from collections.abc import Generator, Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Unpack

import pytest

import sandbox

if TYPE_CHECKING:
    from sandbox.api.loading import SceneLike
    from sandbox.api.running import Run
    from sandbox.api.setup import Setup


class SoundSandbox:
    """Makes runs, closes them after the test, and saves their audio if it fails."""

    def __init__(self, player: str, folders: pytest.TempPathFactory) -> None:
        self.player = player
        self._folders = folders
        self.runs: list[Run] = []

    def run(self, scene: SceneLike, seconds: float | None = None, **setup: Unpack[Setup]) -> Run:
        """`sandbox.run`: a scene played to its end."""
        setup.setdefault("player", self.player)
        self.runs.append(sandbox.run(scene, seconds, **setup))
        return self.runs[-1]

    def start(self, scene: SceneLike, **setup: Unpack[Setup]) -> Run:
        """`sandbox.Run`: a scene at its start, to be driven."""
        setup.setdefault("player", self.player)
        self.runs.append(sandbox.Run(scene, **setup))
        return self.runs[-1]

    def close(self) -> None:
        for run in self.runs:
            run.close()

    def evidence(self) -> Iterator[str]:
        """Save each run as a WAV file, and say what played in it."""
        folder = self._folders.mktemp("sound")
        for number, run in enumerate(self.runs, 1):
            yield from _describe(run, folder / f"{number}-{run.scene.name}.wav")


def _describe(run: Run, path: Path) -> Iterator[str]:
    from sandbox.api.history import MOST_NAMES_SHOWN

    try:
        run.audio.save(path)
        yield f"{run.scene.source} with {run.player}, {run.seconds:g} s. Listen to {path}"
    except sandbox.SandboxError as error:
        yield str(error)
    spans: dict[str, list[float]] = {}
    for state in run.history:
        spans.setdefault(f"{state.sound} ({state.source})", [state.seconds] * 2)[1] = state.seconds
    for name, (first, last) in list(spans.items())[:MOST_NAMES_SHOWN]:
        yield f"  {first:6.2f} to {last:6.2f} s  {name}"
    if len(spans) > MOST_NAMES_SHOWN:
        yield f"  and {len(spans) - MOST_NAMES_SHOWN} more"


def pytest_addoption(parser: pytest.Parser) -> None:
    parser.getgroup("sound-sandbox").addoption(
        "--sound-player",
        action="append",
        type=str.lower,
        metavar="NAME",
        help="the sound_sandbox fixture's player: miles (default), soft or openal; repeat it for several",
    )


def pytest_configure(config: pytest.Config) -> None:
    for name in config.getoption("sound_player") or ():
        try:
            sandbox.PlayerOptions(name)
        except sandbox.SandboxError as error:
            raise pytest.UsageError(f"--sound-player: {error}") from error


def pytest_generate_tests(metafunc: pytest.Metafunc) -> None:
    players = metafunc.config.getoption("sound_player")
    if players and "sound_sandbox" in metafunc.fixturenames:
        metafunc.parametrize("sound_sandbox", players, indirect=True)


@pytest.fixture
def sound_sandbox(
    request: pytest.FixtureRequest, tmp_path_factory: pytest.TempPathFactory
) -> Iterator[SoundSandbox]:
    """Plays Sound Sandbox scenes: `.run(scene)` to the end, or `.start(scene)` to drive it yourself."""
    box = SoundSandbox(getattr(request, "param", "miles"), tmp_path_factory)
    yield box
    box.close()


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport(item: pytest.Item) -> Generator[None, pytest.TestReport, pytest.TestReport]:
    report = yield
    box = getattr(item, "funcargs", {}).get("sound_sandbox")
    if report.when == "call" and report.failed and isinstance(box, SoundSandbox) and box.runs:
        report.sections.append(("What sounded", "\n".join(box.evidence())))
    return report
