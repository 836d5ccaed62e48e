"""A scene as it runs: controls in, engine calls and a view out."""

from collections import deque
from collections.abc import Callable, Mapping
from dataclasses import replace

from sandbox.engine.engine import Engine
from sandbox.engine.formats.cars import CarSound
from sandbox.engine.players.handle import Owner
from sandbox.errors import SceneError, nearest_hint
from sandbox.scenes.city import City
from sandbox.scenes.controls import FOCUS_PRESSES, HANDS_OFF, MENU_PRESSES, Controls, Press
from sandbox.scenes.menus import Menus
from sandbox.scenes.scene import PLAYER, Scene
from sandbox.scenes.settings import Settings
from sandbox.scenes.staging import perform, stage
from sandbox.scenes.terrain import COVERED
from sandbox.scenes.vehicle import Vehicle
from sandbox.scenes.view import View

_EPOCH = 852_076_800
"""What the host's clock says for seed 0. It decides where the radio joins each track."""
_ROUNDING = 1e-9


class Simulation:
    """Makes every engine call of a game frame. The same scene, seed and controls give the same calls.

    `seed` and `music` replace the scene's own: `music` is "off", or a track (0 is Track1.wav) to start with.
    `car_sounds` replaces the sound bytes of the models that it names.
    """

    def __init__(
        self,
        scene: Scene,
        engine: Engine,
        *,
        seed: int | None = None,
        car_sounds: Mapping[str, CarSound] | None = None,
        music: int | str | None = None,
    ) -> None:
        if seed is not None:
            scene = replace(scene, seed=seed)
        if isinstance(music, int):
            scene = replace(scene, track=music, music="radio" if scene.music == "off" else scene.music)
        elif music is not None:
            scene = replace(scene, music=music)
        self.scene, self.engine = scene, engine
        self.steps, self.seconds = 0, 0.0
        self.scripted = any(cue.who == PLAYER for cue in scene.cues) or scene.seconds is not None
        """Whether the scene is still playing itself. The first touch of a control ends that."""
        self.edited = False
        """Whether something other than the controls has changed the sound, so that it cannot be replayed."""
        self.on_controls: list[Callable[[Controls, float], object]] = []
        """Called in each step with the player's controls, scripted or not, and the time."""
        self._cues, self._events = deque(scene.cues), deque(scene.events)
        self._script: dict[str, Controls] = {}
        self._track = scene.track if scene.music != "off" else None

        engine.host.covered, engine.host.time = COVERED, _EPOCH + scene.seed % _EPOCH
        settings = Settings(bank=scene.bank)
        self.city = City(scene, engine, settings, car_sounds or {})
        self._named = stage(scene, self.city)
        self._menus = Menus(engine, settings, self.city.errands.mode_restarted)
        if scene.music == "off":
            engine.levels.set_music_enabled(False)
        elif scene.music == "sequential":
            engine.music.set_sequential(True)
        (self._menus.enter_title if scene.start == "title" else self._menus.enter_street)()

    @property
    def owners(self) -> dict[str, Owner]:
        """The scene file's names, and what the engine calls those things."""
        return {name: ride.owner for name, ride in self._named.items()}

    @property
    def finished(self) -> bool:
        """The player has quit, or a scene that is playing itself has reached its end."""
        length = self.scene.seconds
        return self._menus.has_quit or (self.scripted and length is not None and self.seconds >= length)

    def step(self, controls: Controls | None, seconds: float) -> None:
        """One game frame, which starts `seconds` into the audio."""
        self.steps, self.seconds = self.steps + 1, seconds
        controls = self._choose(controls or HANDS_OFF)
        for listener in self.on_controls:
            listener(controls, seconds)
        menus = self._menus
        if menus.screen:
            menus.step(controls)
            if menus.screen:
                return
            # The key that closed the menu must not also act in the street.
            controls = controls.held()
        elif Press.PAUSE in controls.presses or Press.FOCUS_LOST in controls.presses:
            menus.pause()
            self.engine.update()
            return
        while self._events and self._events[0].at <= seconds + _ROUNDING:
            perform(self._events.popleft(), self.city, self._named)
        self.city.step(controls)
        self.engine.update()
        if self._track is not None:
            self.engine.music.request(self._track)
            self._track = None

    def _choose(self, live: Controls) -> Controls:
        """Run the script, and return the player's controls: its, or else the live ones."""
        script = self._script
        for who in script:
            script[who] = script[who].held()
        while self._cues and self._cues[0].at <= self.seconds + _ROUNDING:
            cue = self._cues.popleft()
            script[cue.who] = script.get(cue.who, HANDS_OFF).merge(cue.controls)
        for who, controls in script.items():
            ride = self._named.get(who)
            # A car that has been stolen or wrecked has lost its scripted driver.
            driverless = isinstance(ride, Vehicle) and ride.controls is None
            if ride and ride is not self.city.player.ride and not driverless:
                ride.controls = controls
        if self.scripted and not live.touched:
            return script.get(PLAYER, HANDS_OFF)
        self.scripted = False
        if live.presses and not self._menus.screen:
            # A recording need not hold every arrow key twice.
            unused = MENU_PRESSES | (FOCUS_PRESSES - {Press.FOCUS_LOST})
            return replace(live, presses=tuple(press for press in live.presses if press not in unused))
        return live

    def view(self) -> View:
        view, in_street = self.city.view(), self._menus.in_street
        return replace(
            view,
            step=self.steps,
            seconds=self.seconds,
            in_street=in_street,
            subtitle=view.subtitle if in_street else "",
            scripted=self.scripted and not self.finished,
            menu=self._menus.view(),
        )

    def tune(self, station: int) -> None:
        """Tune the player's car to a row of the station table."""
        self.edited = self.edited or self.steps > 0
        self.city.player.tune(station)

    def car_sound(self, owner: Owner) -> CarSound | None:
        """A car's sound bytes as they are now; None if there is no such car."""
        car = self._car(owner)
        return CarSound(*(getattr(car.sound, field) for field in CarSound._fields)) if car else None

    def set_car_sound(self, owner: Owner, **sound: int) -> None:
        """Change some of a car's sound bytes while it runs, such as `engine=2`, unless it has gone."""
        for field in sound:
            if field not in CarSound._fields:
                raise SceneError(
                    f"a car has no sound byte {field!r}: {nearest_hint(field, CarSound._fields)}"
                )
        if (car := self._car(owner)) and (now := self.car_sound(owner)):
            self._refit(car, now._replace(**sound))

    def set_car_sounds(self, car_sounds: Mapping[str, CarSound]) -> None:
        """Take new sound bytes for the models, and give them to the cars of each model that has changed."""
        before, self.city.car_sounds = self.city.car_sounds, car_sounds
        self.edited = self.edited or before != car_sounds
        for car in self.city.vehicles:
            sound = car_sounds.get(car.model.name, car.model.sound)
            if sound != before.get(car.model.name, car.model.sound):
                self._refit(car, sound)

    def _car(self, owner: Owner) -> Vehicle | None:
        return next((car for car in self.city.vehicles if car.owner == owner), None)

    def _refit(self, car: Vehicle, sound: CarSound) -> None:
        self.edited = True
        if car is self.city.player.ride and sound.radio != car.sound.radio:
            self.city.player.tune(sound.radio)
        car.fit(sound)
