"""What vehicles leave behind: tyre marks, smoke and wakes. Only the picture knows of them."""

import math
from collections import deque
from random import Random
from typing import NamedTuple

from pygame import Surface, draw

from sandbox.scenes.models import MODELS
from sandbox.scenes.terrain import Point
from sandbox.scenes.view import Colour, VehicleView, View
from sandbox.ui.draw.actors import offset
from sandbox.ui.draw.camera import Camera
from sandbox.ui.draw.sprites import puff
from sandbox.ui.draw.style import mix

MOST_MARKS, MOST_PUFFS = 500, 110
MARK_SECONDS = 20.0
MARK_LENGTH = 10
PUFFS_PER_SECOND = 20
SMOKING_DAMAGE = 50
WIND = (22.0, -14.0)
RUBBER = (150, 148, 152)
FOAM, TYRE_SMOKE, GREY_SMOKE, BLACK_SMOKE = (236, 248, 252), (226, 226, 230), (168, 168, 174), (48, 46, 50)


class Mark(NamedTuple):
    start: Point
    end: Point
    born: float


class Puff(NamedTuple):
    x: float
    y: float
    drift: Point
    radius: float
    colour: Colour
    born: float
    life: float


class Trails:
    def __init__(self) -> None:
        self._now = 0.0
        self._chance = Random(0)
        self._marks: deque[Mark] = deque(maxlen=MOST_MARKS)
        self._wheels: dict[tuple[int, int], Point] = {}
        self._smoke: deque[Puff] = deque(maxlen=MOST_PUFFS)
        self._wakes: deque[Puff] = deque(maxlen=MOST_PUFFS)

    def advance(self, view: View, elapsed: float) -> None:
        before, self._now = self._now, self._now + elapsed
        emit = int(self._now * PUFFS_PER_SECOND) != int(before * PUFFS_PER_SECOND)
        wheels, self._wheels = self._wheels, {}
        for car in view.vehicles:
            if MODELS[car.model].floats:
                if emit and abs(car.speed) > 1.5:
                    self._churn(car)
            elif car.skidding and car.altitude == 0:
                self._skid(car, wheels, emit)
            if emit and (car.burning or car.damage >= SMOKING_DAMAGE) and car.altitude >= 0:
                bonnet = offset(car.x, car.y, car.heading, 0.3 * MODELS[car.model].length)
                colour = BLACK_SMOKE if car.burning else GREY_SMOKE
                self._emit(
                    self._smoke, bonnet, WIND, 17 if car.burning else 9, colour, 1.4 if car.burning else 0.8
                )
        if emit:
            for rocket in view.rockets:
                self._emit(self._smoke, (rocket.x, rocket.y), WIND, 9, TYRE_SMOKE, 0.7)
        while self._marks and self._now - self._marks[0].born > MARK_SECONDS:
            self._marks.popleft()

    def _skid(self, car: VehicleView, wheels: dict[tuple[int, int], Point], emit: bool) -> None:
        model = MODELS[car.model]
        for side in (0,) if model.shape == "bike" else (-1, 1):
            wheel = offset(car.x, car.y, car.heading, -0.3 * model.length, side * (model.width / 2 - 3))
            last = wheels.get((car.id, side), wheel)
            if math.dist(last, wheel) > MARK_LENGTH:
                self._marks.append(Mark(last, wheel, self._now))
                last = wheel
            self._wheels[car.id, side] = last
            if emit:
                self._emit(self._smoke, wheel, WIND, 10, TYRE_SMOKE, 0.6)

    def _churn(self, boat: VehicleView) -> None:
        model = MODELS[boat.model]
        for side in (-1, 1):
            stern = offset(boat.x, boat.y, boat.heading, -0.4 * model.length, side * model.width / 4)
            outwards = offset(0, 0, boat.heading, 0, side * (12 + abs(boat.speed)))
            self._emit(self._wakes, stern, outwards, 8 + abs(boat.speed) / 2.5, FOAM, 1.3)

    def _emit(
        self, puffs: deque[Puff], at: Point, drift: Point, radius: float, colour: Colour, life: float
    ) -> None:
        scatter = self._chance.uniform
        drift = (drift[0] + scatter(-14, 14), drift[1] + scatter(-14, 14))
        puffs.append(Puff(*at, drift, radius * scatter(0.8, 1.2), colour, self._now, life))

    def draw_marks(self, light: Surface, camera: Camera, unmarked: Colour) -> None:
        """They go on the picture of light, so that they darken any ground alike."""
        scale, left, top = camera.projection()
        width = max(2, round(4 * scale))
        for (x0, y0), (x1, y1), born in self._marks:
            faded = 4 * (self._now - born) / MARK_SECONDS - 3
            colour = mix(RUBBER, unmarked, faded) if faded > 0 else RUBBER
            draw.line(
                light,
                colour,
                (x0 * scale + left, y0 * scale + top),
                (x1 * scale + left, y1 * scale + top),
                width,
            )

    def draw_wakes(self, surface: Surface, camera: Camera) -> None:
        self._draw(surface, camera, self._wakes)

    def draw_smoke(self, surface: Surface, camera: Camera) -> None:
        self._draw(surface, camera, self._smoke)

    def _draw(self, surface: Surface, camera: Camera, puffs: deque[Puff]) -> None:
        for x, y, drift, radius, colour, born, life in puffs:
            age = self._now - born
            if age < life:
                at = camera.to_screen(x + drift[0] * age, y + drift[1] * age)
                puff(
                    surface,
                    at,
                    radius * (1 + 1.3 * age / life) * camera.scale,
                    colour,
                    0.55 * (1 - age / life),
                )
