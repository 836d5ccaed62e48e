"""The one loop from controls to PCM. It reads no clock, device or window, so it gives the same bytes
whether the Sound queue pulls it or a `for` loop does."""

import logging
from collections.abc import Callable
from dataclasses import replace

import numpy as np

from sandbox.assets.sounds import Sounds
from sandbox.engine.engine import Engine
from sandbox.engine.formats.pcm import Pcm
from sandbox.engine.modes import Mode
from sandbox.engine.players.choose import PlayerOptions, open_player
from sandbox.engine.players.driver import Driver
from sandbox.engine.world import TICKS_PER_FRAME, TICKS_PER_SECOND
from sandbox.errors import PlayerError
from sandbox.options import RunOptions
from sandbox.scenes.controls import HANDS_OFF, Controls
from sandbox.scenes.game_cars import vehicle_sounds
from sandbox.scenes.scene import Scene
from sandbox.scenes.simulation import Simulation

FRONTEND_STEP_MS = 35

log = logging.getLogger("sandbox")


class Runner:
    """Steps a scene every three timer ticks (every 35 ms in the frontend), and renders what lies between.

    `prepare` is given the engine before the scene makes its first call.
    """

    scene: Scene
    engine: Engine
    simulation: Simulation
    steps: int

    def __init__(
        self,
        scene: Scene,
        sounds: Sounds,
        options: RunOptions,
        prepare: Callable[[Engine], object] | None = None,
    ) -> None:
        self.sounds = sounds
        self.options = options
        self.player = options.player
        """The one that is playing, which is `soft` if `openal` could not start."""
        self.after_step: list[Callable[[], object]] = []
        """Called once the engine has a step's calls, before its audio is rendered."""
        self._prepare = prepare
        self._controls = HANDS_OFF
        self._begin(scene, self._open(options.player))

    @property
    def seconds(self) -> float:
        """How much audio has been rendered."""
        return self.engine.driver.frames_rendered / self.engine.driver.rate_hz

    @property
    def between_steps(self) -> bool:
        """Whether the next frame to be rendered begins with a step."""
        return self._frames_to_step == 0

    @property
    def player_has_quit(self) -> bool:
        return self.simulation.finished and not self.simulation.scripted

    def control(self, controls: Controls) -> None:
        """Hold these controls from the next step on. Presses add up until a step has used them."""
        self._controls = self._controls.merge(controls)

    def render(self, frames: int) -> Pcm:
        """The next `frames` frames, shaped (frames, channels), stepping the scene wherever that is due."""
        pieces = [self.render_step(frames)]
        while frames := frames - len(pieces[-1]):
            pieces.append(self.render_step(frames))
        return np.concatenate(pieces)

    def render_step(self, at_most: int | None = None) -> Pcm:
        """Step the scene if that is due, and render up to the next step."""
        if self.between_steps and at_most != 0:
            self._step()
        frames = self._frames_to_step if at_most is None else min(self._frames_to_step, at_most)
        self._frames_to_step -= frames
        pcm = self.engine.render(frames)
        return pcm if self.options.sound else np.zeros_like(pcm)

    def change_player(self, player: PlayerOptions) -> None:
        """Go on with another player. The loops start again in the next step, so call it between steps."""
        self.engine.change_driver(self._open(player))
        self._frames_to_step = 0

    def reload_sounds(self) -> None:
        """Hear what has changed in `sounds`."""
        self.simulation.edited = True
        self.engine.reload_data(self.sounds.tables)
        self.simulation.set_car_sounds(vehicle_sounds(self.sounds.car_sounds))

    def restart(self, scene: Scene) -> None:
        """Begin a scene on the player that is open, whose clock runs on."""
        self.engine.shutdown()
        self._begin(scene, self.engine.driver)

    def close(self) -> None:
        self.engine.shutdown()
        self.engine.driver.close()

    def _open(self, player: PlayerOptions) -> Driver:
        try:
            driver = open_player(player)
        except PlayerError as error:
            if player.name != "openal":
                raise
            log.warning("%s; playing through soft instead", error)
            return self._open(replace(player, name="soft"))
        self.player = player
        # With a modern player, cutscene speech is brought down to the music that it interrupts.
        self.sounds.speech_follows = self._current_track if driver.pool_3d else None
        return driver

    def _current_track(self) -> int:
        return self.engine.music.track

    def _begin(self, scene: Scene, driver: Driver) -> None:
        sounds, options = self.sounds, self.options
        self.scene = scene
        self.steps = self._frames_to_step = self._ticks = self._frontend_ms = 0
        self.engine = Engine(sounds, tables=sounds.tables, driver=driver)
        if self._prepare:
            self._prepare(self.engine)
        self.engine.timer.set_enabled(True)
        self.engine.timer.start()
        car_sounds = vehicle_sounds(sounds.car_sounds)
        self.simulation = Simulation(
            scene, self.engine, seed=options.seed, car_sounds=car_sounds, music=options.music
        )
        if sounds.own_station is not None:
            self.simulation.tune(sounds.own_station)

    def _step(self) -> None:
        engine = self.engine
        # The scene's clock counts steps, not frames, so that it reads the same at every output rate.
        self.simulation.step(self._controls, self._ticks / TICKS_PER_SECOND + self._frontend_ms / 1000)
        self._controls = self._controls.held()
        self.steps += 1
        # The ticks that paced this step are spent.
        engine.timer.wait_ticks(min(engine.timer.ticks(), TICKS_PER_FRAME))
        if engine.mode is Mode.FRONTEND:
            self._frontend_ms += FRONTEND_STEP_MS
            self._frames_to_step = round(engine.driver.rate_hz * FRONTEND_STEP_MS / 1000)
        else:
            self._ticks += TICKS_PER_FRAME
            self._frames_to_step = engine.timer.frames_until(TICKS_PER_FRAME)
        for callback in self.after_step:
            callback()
