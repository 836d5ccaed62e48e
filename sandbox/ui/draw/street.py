"""The city and everything in it, from the ground up."""

import math
from dataclasses import replace

import pygame
from pygame import Surface

from sandbox.scenes.models import JIB_LENGTH
from sandbox.scenes.view import PersonView, VehicleView, View
from sandbox.ui.draw.actors import crate, draw_beacon_pool, draw_lamps, draw_person, draw_vehicle, rocket
from sandbox.ui.draw.camera import Camera
from sandbox.ui.draw.effects import FIRE, draw_effect, draw_signs
from sandbox.ui.draw.fading import Fading
from sandbox.ui.draw.furniture import all_fixtures, draw_fixtures, fixtures_in_sight
from sandbox.ui.draw.ground import ground_sheet, wave_sheets
from sandbox.ui.draw.machines import draw_crane, draw_helicopter, draw_train
from sandbox.ui.draw.shadows import SUN, paint_light
from sandbox.ui.draw.skyline import COVER_HEIGHT, Skyline, buildings_in_sight
from sandbox.ui.draw.sprites import Sprites, glow
from sandbox.ui.draw.trails import Trails


def _in_sight(view: View, camera: Camera) -> View:
    return replace(
        view,
        vehicles=tuple(car for car in view.vehicles if camera.sees(car.x, car.y, 150)),
        people=tuple(person for person in view.people if camera.sees(person.x, person.y, 30)),
        cranes=tuple(crane for crane in view.cranes if camera.sees(crane.x, crane.y, JIB_LENGTH + 100)),
        crates=tuple(box for box in view.crates if camera.sees(box.x, box.y, 30)),
        effects=tuple(effect for effect in view.effects if camera.sees(effect.x, effect.y, 600)),
        heli=view.heli if view.heli and camera.sees(view.heli.x, view.heli.y, 300) else None,
    )


def lay_out_city() -> None:
    """Do now the work that the first picture would otherwise wait for."""
    ground_sheet()
    wave_sheets()
    all_fixtures()


class Street:
    def __init__(self) -> None:
        self._sprites = Sprites()
        self._skyline = Skyline(self._sprites)
        self._trails = Trails()
        self._vehicles, self._people = Fading[VehicleView](), Fading[PersonView]()
        self._scratch = Surface((0, 0))

    def draw(self, surface: Surface, camera: Camera, view: View, elapsed: float) -> None:
        """Fills the surface's clipping area. `elapsed` is the world's time since the last call."""
        area = surface.get_clip()
        if self._scratch.size != surface.size:
            self._scratch = Surface(surface.size, 0, surface)
        vehicles, fading_vehicles = self._vehicles.split(view.vehicles, view, elapsed)
        people, fading_people = self._people.split(view.people, view, elapsed)
        view = _in_sight(replace(view, vehicles=vehicles, people=people), camera)
        self._trails.advance(view, elapsed)
        buildings, fixtures = buildings_in_sight(camera, area), fixtures_in_sight(camera)

        ground_sheet().draw(surface, camera)
        for n, waves in enumerate(wave_sheets()):
            sway = view.seconds * (0.9 + 0.4 * n) + 2 * n
            waves.draw(surface, camera, shift=(14 * math.sin(sway), 3 * math.cos(sway)))
        self._trails.draw_wakes(surface, camera)
        self._scratch.set_clip(area)
        self._scratch.fill(SUN)
        self._trails.draw_marks(self._scratch, camera, SUN)
        paint_light(self._scratch, camera, view, buildings, fixtures)
        surface.blit(self._scratch, area, area, pygame.BLEND_RGB_MULT)

        for car, opacity in fading_vehicles:
            draw_vehicle(surface, camera, self._sprites, car, opacity)
        for person, opacity in fading_people:
            draw_person(surface, camera, self._sprites, person, view.seconds, opacity)
        self._draw_street_level(surface, camera, view)
        draw_fixtures(surface, camera, self._sprites, fixtures, view)
        self._skyline.draw_buildings(surface, camera, buildings)
        self._skyline.draw_covers(surface, self._scratch, camera, view, elapsed)
        self._draw_overhead(surface, camera, view)
        draw_signs(surface, camera, view)

    def _draw_street_level(self, surface: Surface, camera: Camera, view: View) -> None:
        sprites = self._sprites
        for car in view.vehicles:
            draw_beacon_pool(surface, camera, car, view.seconds)
        for box in view.crates:
            sprites.stamp(surface, (crate, box.contents), camera.to_screen(box.x, box.y), camera.scale)
        for person in view.people:
            draw_person(surface, camera, sprites, person, view.seconds)
        low = sorted(
            (car for car in view.vehicles if car.altitude < COVER_HEIGHT), key=lambda car: car.altitude
        )
        for car in low:
            draw_vehicle(surface, camera, sprites, car)
        for train in view.trains:
            draw_train(surface, camera, sprites, train)
        self._trails.draw_smoke(surface, camera)
        for car in low:
            if car.braking or car.flashing or car.burning:
                draw_lamps(surface, camera, car, view.seconds)
        for missile in view.rockets:
            at = camera.to_screen(missile.x, missile.y)
            glow(surface, at, 36 * camera.scale, FIRE[2])
            sprites.stamp(surface, (rocket,), at, camera.scale, missile.heading)

    def _draw_overhead(self, surface: Surface, camera: Camera, view: View) -> None:
        for car in view.vehicles:
            if car.altitude >= COVER_HEIGHT:
                draw_vehicle(surface, camera, self._sprites, car)
                draw_lamps(surface, camera, car, view.seconds)
        for effect in view.effects:
            draw_effect(surface, camera, self._sprites, effect)
        for crane in view.cranes:
            draw_crane(surface, camera, self._sprites, crane, worked=crane.owner == view.ride)
        if view.heli:
            draw_helicopter(surface, camera, self._sprites, view.heli, view.seconds)
