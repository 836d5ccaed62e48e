"""One pass through a scene, with all or a part of it heard, kept in memory."""

from copy import copy

import numpy as np

from sandbox.api.audio import Audio
from sandbox.api.history import ChannelState, Playhead, playhead_of, playing, source_names, state_of
from sandbox.api.selection import KINDS, WHOLE_MIX, Selection
from sandbox.assets.sounds import Sounds
from sandbox.engine.formats.pcm import Pcm
from sandbox.engine.players.handle import Owner, Voice
from sandbox.options import RunOptions
from sandbox.runner import Runner
from sandbox.scenes.controls import Controls
from sandbox.scenes.scene import Scene


class Take:
    def __init__(self, scene: Scene, sounds: Sounds, options: RunOptions, selection: Selection) -> None:
        self.runner = Runner(scene, copy(sounds), options)
        self.driver = self.runner.engine.driver
        self.history: list[ChannelState] = []
        """Of what is selected."""
        self.playheads: list[Playhead] = []
        """Kept only for a stem."""
        self.step_times: list[float] = []
        self._selection = selection
        self._names = source_names(self.runner)
        self._named = selection.owner or self.runner.simulation.owners.get(selection.source)
        self._pieces: list[Pcm] = [np.empty((0, self.driver.channels), np.int16)]
        if selection.source or selection.owner:
            self.driver.audible = self.includes
        self.runner.after_step.append(self._after_step)

    @property
    def audio(self) -> Audio:
        if len(self._pieces) > 1:
            self._pieces = [np.concatenate(self._pieces)]
            self._pieces[0].flags.writeable = False
        return Audio(self._pieces[0], self.driver.rate_hz)

    def includes(self, owner: Owner) -> bool:
        source = self._selection.source
        return owner == self._named if self._named else not source or owner.kind == KINDS[source]

    def play(self, controls: Controls, frames: int | None) -> None:
        """So many frames, or else up to the next step."""
        self.runner.control(controls)
        self._pieces.append(self.runner.render_step() if frames is None else self.runner.render(frames))

    def _after_step(self) -> None:
        sounds = self._selection.sounds
        self.step_times.append(self.runner.seconds)
        for now in playing(self.runner):
            if not self.includes(now.handle.owner):
                continue
            state = state_of(self.runner, now, self._names)
            if not sounds or state.sound in sounds:
                self.history.append(state)
                if self._selection != WHOLE_MIX and (playhead := playhead_of(self.runner, now, state)):
                    self.playheads.append(playhead)
            # The engine never reads a handle's volume back, so this changes nothing that it decides.
            elif isinstance(now.handle, Voice):
                self.driver.set_sample_volume(now.handle, 0)
            else:
                self.driver.set_stream_volume(now.handle, 0)
