"""Feeding the speakers from the runner, and changing player or device without a click."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

import numpy as np

from sandbox.engine.formats.pcm import Pcm
from sandbox.engine.players.choose import PlayerOptions
from sandbox.runner import Runner
from sandbox.ui.messages import Output
from sandbox.ui.recent_audio import RecentAudio
from sandbox.ui.settings import Settings
from sandbox.ui.snapshot import describe
from sandbox.ui.speakers import Speakers

FADE_SECONDS = 0.012

Interlude = Callable[[int], Pcm]
"""Renders so many frames while the runner stands still, in the format of the runner's player."""


def wanted_player(speakers: Speakers, settings: Settings, base: PlayerOptions) -> PlayerOptions:
    """What the settings come to on the present device. One that the player ignores changes nothing."""
    player = settings.applied_to(base)
    if player.name != "openal":
        player = replace(
            player, hrtf=False, reverb=True, compressor=player.compressor or player.name == "miles"
        )
    speakers.device = settings.device
    return speakers.fit(player)


class LiveOutput:
    def __init__(self, runner: Runner, speakers: Speakers, settings: Settings, seconds: float | None) -> None:
        """The runner starts on the `wanted_player` of these settings. It ends after `seconds` of audio."""
        self.settings = settings
        self.recent = RecentAudio()
        self.tap: Callable[[Pcm], None] | None = None
        """Is given what the runner renders."""
        self._runner = runner
        self._speakers = speakers
        self._seconds = seconds
        self._asked_for = runner.options.player
        self._changes: list[Callable[[], object]] = []
        self._fade_in = False
        self._interlude: Interlude | None = None
        self._step_wanted = False
        speakers.open(speakers.line_for(runner.player))

    @property
    def ended(self) -> bool:
        return self._frames_left() == 0

    def status(self) -> Output:
        speakers, player = self._speakers, self._runner.player
        latency_ms = speakers.queue.latency_ms
        return Output(player.name, describe(player), speakers.name, speakers.names, latency_ms, speakers.gaps)

    def across_a_fade(self, change: Callable[[], object]) -> None:
        """Make a change that would click, between two steps and in a moment of silence."""
        self._changes.append(change)

    @property
    def paused(self) -> bool:
        return self._interlude is not None

    def pause(self, interlude: Interlude | None = None) -> None:
        """Stop the runner at the end of its step, and play `interlude` or else silence."""
        self.across_a_fade(partial(self._set_interlude, interlude or self._silence))

    def resume(self) -> None:
        self.across_a_fade(partial(self._set_interlude, None))

    def step_once(self) -> None:
        """While paused, let the next Sound be one step of the runner."""
        self._step_wanted = True

    def feed(self) -> None:
        """Render and queue the next Sound. Call it when the queue has room."""
        runner, speakers = self._runner, self._speakers
        player = wanted_player(speakers, self.settings, self._asked_for)
        if player != self._asked_for:
            self._asked_for = player
            self.across_a_fade(partial(self._change_player, player))
        changing = bool(self._changes) or speakers.line_for(runner.player) != speakers.queue.line

        stepping, self._step_wanted = self._step_wanted and self.paused, False
        if self._interlude and not stepping:
            pcm = self._interlude(speakers.queue.line.sound_frames)
        else:
            pcm = runner.render_step() if stepping else runner.render(self._frames_left())
            if changing and not runner.between_steps:
                pcm = np.concatenate([pcm, runner.render_step()])
            self.recent.add(speakers.queue.line.rate_hz, pcm)
            if self.tap:
                self.tap(pcm)
        self._fade(pcm, rising=self._fade_in or stepping, falling=changing or stepping)
        self._fade_in = changing
        speakers.queue.push(pcm)

        while self._changes:
            self._changes.pop(0)()
        if changing and (line := speakers.line_for(runner.player)) != speakers.queue.line:
            speakers.open(line)
        speakers.recover()

    def _change_player(self, player: PlayerOptions) -> None:
        # Loading a player holds the interpreter's lock, without which SDL cannot go on to the fade.
        self._speakers.queue.drain()
        self._runner.change_player(player)

    def _set_interlude(self, interlude: Interlude | None) -> None:
        self._interlude = interlude

    def _silence(self, frames: int) -> Pcm:
        return np.zeros((frames, self._speakers.queue.line.channels), np.int16)

    def _frames_left(self) -> int:
        """In the next Sound."""
        frames, driver = self._speakers.queue.line.sound_frames, self._runner.engine.driver
        if self._seconds is None:
            return frames
        return max(0, min(frames, round(self._seconds * driver.rate_hz) - driver.frames_rendered))

    def _fade(self, pcm: Pcm, *, rising: bool, falling: bool) -> None:
        if rising or falling:
            frames = min(len(pcm), round(FADE_SECONDS * self._speakers.queue.line.rate_hz))
            ramp = np.sin(np.linspace(0, np.pi / 2, frames))[:, None] ** 2
            for wanted, edge in ((rising, pcm[:frames]), (falling, pcm[::-1][:frames])):
                if wanted:
                    edge[:] = edge * ramp
