"""A run's mix, and its stems: the same run again with the rest muted, before any bus."""

from contextlib import closing
from dataclasses import replace

from sandbox.api.audio import Audio
from sandbox.api.history import ChannelState
from sandbox.api.pitch import Pitch, loudest_sound, measure_pitch
from sandbox.api.reasons import Reasons
from sandbox.api.selection import WHOLE_MIX, Selection
from sandbox.api.take import Take
from sandbox.assets.sounds import Sounds
from sandbox.options import RunOptions
from sandbox.scenes.controls import Controls
from sandbox.scenes.scene import Scene

STEMS_KEPT = 6


class Takes:
    def __init__(self, scene: Scene, sounds: Sounds, options: RunOptions) -> None:
        self.mix = Take(scene, sounds, options, WHOLE_MIX)
        self._inputs: list[tuple[Controls, int]] = []
        self._stems: dict[Selection, Take] = {}

    def play(self, controls: Controls, frames: int | None) -> None:
        self.mix.play(controls, frames)
        self._inputs.append((controls, self.mix.driver.frames_rendered))

    def audio(self, selection: Selection, start: float, end: float) -> Audio:
        return self._take(selection, end).audio.between(start, end)

    def history(self, selection: Selection, start: float, end: float) -> list[ChannelState]:
        """Of the steps that begin in that time."""
        return [state for state in self._take(selection, end).history if start <= state.seconds < end]

    def pitch(self, selection: Selection, start: float, end: float) -> Pitch:
        """Of the loudest sound of one thing, heard alone: two cars with one siren would blur each other."""
        take = self._take(selection, end)
        inside = [playhead for playhead in take.playheads if start <= playhead.state.seconds < end]
        playheads = loudest_sound(inside)
        if playheads and len(playheads) < len(self.history(selection, start, end)):
            alone = Selection(sounds=frozenset({playheads[0].state.sound}), owner=playheads[0].owner)
            take = self._take(alone, end)
        return measure_pitch(take.audio.between(start, end), playheads)

    def reasons_for_silence(self, selection: Selection, start: float, end: float) -> list[str]:
        """What the engine gave as its reasons in that time, the commonest first."""
        take = self._new_take(selection)
        reasons = take.runner.engine.observer = Reasons(take, selection, start)
        self._replay(take, end)
        return [reason for reason, _ in reasons.counts.most_common()]

    def _take(self, selection: Selection, end: float) -> Take:
        if selection == WHOLE_MIX:
            return self.mix
        take = self._stems.pop(selection, None)
        if take is None or take.driver.frames_rendered < round(end * take.driver.rate_hz):
            take = self._new_take(selection)
            self._replay(take, end)
        self._stems[selection] = take
        if len(self._stems) > STEMS_KEPT:
            del self._stems[next(iter(self._stems))]
        return take

    def _new_take(self, selection: Selection) -> Take:
        runner = self.mix.runner
        options = replace(runner.options, player=replace(runner.player, bus=False))
        return Take(runner.scene, runner.sounds, options, selection)

    def _replay(self, take: Take, end: float) -> None:
        driver, last = take.driver, round(end * take.driver.rate_hz)
        with closing(take.runner):
            for controls, until in self._inputs:
                if driver.frames_rendered < last:
                    take.play(controls, min(until, last) - driver.frames_rendered)
