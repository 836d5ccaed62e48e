"""A scene as a test or a script sees it: drive it, then listen to the mix and its parts."""

from collections.abc import Sequence
from typing import Self, Unpack

from sandbox.api.audio import Audio
from sandbox.api.clicks import CONTEXT_SECONDS
from sandbox.api.expectation import (
    ENDLESS_SCENE_SECONDS,
    MAX_RUN_SECONDS,
    ExpectKeys,
    read_expectations,
    scene_expectations,
)
from sandbox.api.history import ChannelState
from sandbox.api.judging import judge_all
from sandbox.api.loading import SceneLike, load_scene
from sandbox.api.pitch import Pitch
from sandbox.api.selection import Selection, check_has_pitch, read_selection
from sandbox.api.setup import Setup, resolve
from sandbox.api.takes import Takes
from sandbox.api.verdict import Verdict
from sandbox.errors import SandboxError, SceneError
from sandbox.scenes import city_map
from sandbox.scenes.controls import HANDS_OFF, Controls, Press
from sandbox.scenes.view import View
from sandbox.toml_tables import Table


def run(scene: SceneLike, seconds: float | None = None, **setup: Unpack[Setup]) -> "Run":
    """Play a scene for `seconds`: by default to its end, or for 30 s if it has none."""
    with Run(scene, **setup) as played:
        return played.advance((played.scene.seconds or ENDLESS_SCENE_SECONDS) if seconds is None else seconds)


class Run:
    """A scene at its start. It follows its script until it is given controls that do something."""

    def __init__(self, scene: SceneLike, **setup: Unpack[Setup]) -> None:
        self.scene = load_scene(scene)
        self._takes = Takes(self.scene, *resolve(setup))
        self._runner = self._takes.mix.runner
        self._closed = False

    def __repr__(self) -> str:
        return f"<Run of {self.scene.name!r} with {self.player}, at {self.seconds:.2f} s>"

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        """Free the player and its files. What has been played can still be measured."""
        if not self._closed:
            self._closed = True
            self._runner.close()

    @property
    def player(self) -> str:
        """The one that is playing, which is "soft" if "openal" could not start."""
        return self._runner.player.name

    @property
    def seconds(self) -> float:
        """How much has been played."""
        return self._runner.seconds

    @property
    def view(self) -> View:
        """What the window would draw now: where things are, the player's speed, the menu."""
        return self._runner.simulation.view()

    @property
    def audio(self) -> Audio:
        """The mix so far, as `render` would write it."""
        return self._takes.mix.audio

    @property
    def history(self) -> Sequence[ChannelState]:
        """Each channel that was playing in each step so far."""
        return self._takes.mix.history

    def advance(self, seconds: float, controls: Controls = HANDS_OFF) -> Self:
        """Play on, holding `controls`. Their presses act once, in the first step."""
        self._refuse_to_play(seconds, controls)
        self._takes.play(controls, round(seconds * self._takes.mix.driver.rate_hz))
        return self

    def step(self, controls: Controls = HANDS_OFF) -> Self:
        """Play one game frame: 43 ms, or 35 in the title menu."""
        self._refuse_to_play(0, controls)
        if not self._runner.between_steps:
            self._takes.play(controls.held(), None)
        self._takes.play(controls, None)
        return self

    def stem(self, source: str | None = None, *, sound: str | Sequence[str] | None = None) -> Audio:
        """The run so far with only this source or these sounds heard, before the compressor and limiter."""
        return self._takes.audio(self._select("stem()", source, sound), 0, self.seconds)

    def pitch(self, source: str | None = None, *, sound: str | Sequence[str] | None = None) -> Pitch:
        """How far the loudest sound of that stem is from its dry sample, step by step."""
        selection = self._select("pitch()", source, sound)
        check_has_pitch(selection, "pitch()")
        return self._takes.pitch(selection, 0, self.seconds)

    def expect(self, **keys: Unpack[ExpectKeys]) -> Self:
        """Raise `AssertionError` unless the run so far meets an [[expect]] table with these keys."""
        __tracebackhide__ = True
        if not self.seconds:
            raise SandboxError("expect(): nothing has been played yet: call advance() or step() first")
        # A length that was asked for can be a fraction of a frame more than was played.
        latest = round(self.seconds + 0.5 / self.audio.rate_hz, 6)
        try:
            expectations = read_expectations(keys, "expect()", self.scene, self.seconds, latest)
        except SceneError as mistake:
            # It is in the caller's line, which the reader's own frames would bury.
            raise mistake.with_traceback(None) from None
        return self._require(judge_all(expectations, self._takes))

    def check(self) -> Self:
        """Raise `AssertionError` unless the scene's own expectations are met."""
        __tracebackhide__ = True
        if not self.scene.expect:
            raise SandboxError(f"{self.scene.source}: nothing was checked: it has no [[expect]] table")
        return self._require(self.verdicts())

    def verdicts(self) -> list[Verdict]:
        """Judge the scene's own expectations for this player, first playing on as far as they reach."""
        expectations = [e for e in scene_expectations(self.scene) if self.player in e.players]
        # A click near the end of a window is told by what follows it.
        margin = 0 if self._closed else CONTEXT_SECONDS
        reach = max((e.end + margin * (e.claim == "clicks") for e in expectations), default=0)
        missing = min(reach, self.scene.seconds or reach, MAX_RUN_SECONDS) - self.seconds
        if round(missing * self.audio.rate_hz) > 0:
            if self._closed:
                raise SandboxError(
                    f"{self.scene.source}: its expectations reach {reach:g} s, "
                    f"but this run was closed at {self.seconds:g} s"
                )
            self.advance(missing)
        return judge_all(expectations, self._takes)

    def _require(self, verdicts: Sequence[Verdict]) -> Self:
        __tracebackhide__ = True
        if failures := [str(verdict) for verdict in verdicts if not verdict]:
            raise AssertionError("\n".join([f"{self.scene.source} with {self.player}:", *failures]))
        return self

    def _select(self, caller: str, source: str | None, sound: str | Sequence[str] | None) -> Selection:
        keys = {key: value for key, value in (("source", source), ("sound", sound)) if value is not None}
        if not keys:
            raise SandboxError(f"{caller}: name a source or a sound")
        return read_selection(Table(keys, caller, keys, SceneError), self.scene)

    def _refuse_to_play(self, seconds: float, controls: Controls) -> None:
        if self._closed:
            raise SandboxError("this run is closed: to play in pieces, use `with sandbox.Run(...) as run`")
        if not isinstance(controls, Controls):
            raise TypeError(f"controls must be such as Controls(throttle=1), not {controls!r}")
        if not 0 <= seconds <= MAX_RUN_SECONDS - self.seconds:
            raise SandboxError(
                f"cannot play {seconds:g} s more: a run lasts from 0 to {MAX_RUN_SECONDS:,} s, "
                "since it keeps its audio in memory (`render` writes longer ones to a file)"
            )
        once = {"presses": controls.presses, "attraction": controls.attraction or ()}
        table = Table(once, "Controls", once, SceneError)
        if not isinstance(controls.presses, tuple):
            raise table.refuse("presses", "must be a tuple, such as (Press.USE,)")
        table.choices("presses", [press.value for press in Press], limit=1000)
        table.choices("attraction", [attraction.name for attraction in city_map.ATTRACTIONS])
