"""Vehicles, people and loose things at street level."""

import math

from pygame import Surface

from sandbox.scenes.models import MODELS
from sandbox.scenes.terrain import Point
from sandbox.scenes.view import Colour, PersonView, Pose, Role, VehicleView
from sandbox.ui.draw.camera import Camera
from sandbox.ui.draw.sprites import Canvas, Sprites, glow, puff
from sandbox.ui.draw.style import darker, lighter
from sandbox.ui.draw.vehicle_art import (
    BEACON_BLUE,
    BEACON_RED,
    CHROME,
    HAIR,
    IVORY,
    SHIRT,
    TEAK,
    TYRE,
    vehicle,
)

SKINS = ((240, 200, 164), (204, 150, 110), (140, 94, 64))
HAIRS = (HAIR, (30, 28, 32), (214, 178, 96), (150, 72, 40), (190, 190, 194))
STRIDES_PER_SECOND = {"walk": 1.6, "run": 3.0, "chant": 1.3, "burning": 3.5}
PERSON_SCALE = 1.15
BRAKE_LIGHT, INDICATOR = (255, 40, 24), (255, 150, 20)
REPAIR_GREEN = (30, 150, 70)


def offset(x: float, y: float, heading: float, ahead: float, right: float = 0.0) -> Point:
    cos, sin = math.cos(heading), math.sin(heading)
    return x + ahead * cos - right * sin, y + ahead * sin + right * cos


def _person(role: Role, pose: Pose, clothes: Colour, looks: int, stride: int) -> Surface:
    """`stride` runs from -2, the left foot forward, to 2."""
    canvas, skin = Canvas(30, 20), SKINS[looks % len(SKINS)]
    clothes = SHIRT if role == "player" else clothes
    head = 0.5
    if pose == "down":
        head = 9
        for y in (-1, 1):
            canvas.line((-2, 2 * y), (-13, 4 * y), 3.4, (48, 54, 76))
            canvas.line((4, 4 * y), (4 + 4 * y, 9 * y), 2.6, skin)
        canvas.box(-4, 7, 4.6, clothes, 2)
    else:
        for y in (-1, 1):
            foot, hand = 2.6 * stride * y, 6.0 if pose in ("chant", "burning") else -2.2 * stride * y
            canvas.box(foot - 2.5, foot + 3.5, 1.8, TYRE, 1.6, y=2.8 * y)
            canvas.line((0, 6.2 * y), (hand, 6.6 * y), 3, darker(clothes, 0.2))
            canvas.disc(hand * 1.15, 6.6 * y, 1.7, skin)
        canvas.box(-4.2, 3.8, 7.8, darker(clothes, 0.5), 4)
        canvas.box(-3.5, 3.1, 7, clothes, 3.3)
    canvas.disc(head + 0.8, 0, 3.4, skin)
    if role == "cop":
        canvas.box(head, head + 6, 2.8, TYRE, 2)
        canvas.disc(head, 0, 4, (44, 64, 140))
        canvas.disc(head + 1.5, 0, 1.2, SHIRT)
    elif role == "leader":
        canvas.disc(8, 0, 5.4, (190, 50, 44))
        canvas.disc(8, 0, 4.2, IVORY)
    elif role != "follower":
        canvas.disc(head - 0.5, 0, 3.5, HAIRS[looks])
    return canvas.surface


def crate(contents: str) -> Surface:
    """Its badge is a green cross for a repair, a coin for a bonus, and a red target for weapons."""
    canvas = Canvas(26, 26)
    canvas.box(-13, 13, 13, darker(TEAK, 0.45), 1.5)
    canvas.box(-12, 12, 12, lighter(TEAK, 0.15), 1)
    canvas.box(-8.5, 8.5, 8.5, darker(TEAK, 0.2))
    for y in (-9, 9):
        canvas.line((-9, y), (9, -y), 4, lighter(TEAK, 0.15))
    canvas.disc(0, 0, 8, IVORY)
    if contents == "repair":
        canvas.box(-6, 6, 2, REPAIR_GREEN)
        canvas.box(-2, 2, 6, REPAIR_GREEN)
    else:
        outer, inner = (darker(SHIRT, 0.3), SHIRT) if contents == "bonus" else (BEACON_RED, IVORY)
        for radius, colour in ((6.5, outer), (4.5, inner), (2.2, outer)):
            canvas.disc(0, 0, radius, colour)
    return canvas.surface


def rocket() -> Surface:
    canvas = Canvas(24, 10)
    canvas.mirrored([(-11, 5), (-4, 1)], BEACON_RED)
    canvas.box(-10, 7, 2.4, CHROME)
    canvas.mirrored([(6, 2.4), (12, 0)], BEACON_RED)
    return canvas.surface


def draw_flames(surface: Surface, at: Point, size: float, seconds: float) -> None:
    glow(surface, at, 3.4 * size, (200, 90, 16))
    for colour, reach in (((236, 80, 24), 1.0), ((255, 168, 36), 0.68), ((255, 240, 170), 0.36)):
        for n in range(3):
            flicker = seconds * (11 + 3 * n) + 2.1 * n
            place = (
                at[0] + 0.45 * size * reach * math.sin(flicker),
                at[1] + 0.45 * size * reach * math.cos(1.3 * flicker),
            )
            puff(surface, place, size * reach * (0.9 + 0.2 * math.sin(1.7 * flicker)), colour, 0.9)


def draw_person(
    surface: Surface,
    camera: Camera,
    sprites: Sprites,
    person: PersonView,
    seconds: float,
    opacity: float = 1.0,
) -> None:
    stride = round(
        2 * math.sin(math.tau * STRIDES_PER_SECOND.get(person.pose, 0) * (seconds + 0.37 * person.id))
    )
    looks = 0 if person.role == "player" else person.id % len(HAIRS)
    at = camera.to_screen(person.x, person.y)
    art = (_person, person.role, person.pose, person.colour, looks, stride)
    sprites.stamp(surface, art, at, camera.scale * PERSON_SCALE, person.heading, opacity)
    if person.pose == "burning":
        draw_flames(surface, at, 10 * camera.scale, seconds + person.id)


def draw_vehicle(
    surface: Surface, camera: Camera, sprites: Sprites, car: VehicleView, opacity: float = 1.0
) -> None:
    # A jump is small beside the camera's height, so it is made to look larger; so is sinking.
    scale = camera.scale_at(car.altitude) * max(0.3, 1 + car.altitude / (500 if car.altitude > 0 else 90))
    art = (vehicle, car.model, car.colour, car.driven, min(car.damage // 25, 3), car.wrecked)
    sprites.stamp(surface, art, camera.to_screen(car.x, car.y, car.altitude), scale, car.heading, opacity)


def _beacon(car: VehicleView, seconds: float) -> tuple[int, Colour]:
    """Which side is lit, and in what colour. Quicker than three changes a second would be hard on the eye."""
    return (-1, BEACON_RED) if (1.5 * seconds + 0.3 * car.id) % 1 < 0.5 else (1, BEACON_BLUE)


def draw_beacon_pool(surface: Surface, camera: Camera, car: VehicleView, seconds: float) -> None:
    """The light that beacons throw on the street."""
    if car.flashing and MODELS[car.model].beacons and not car.wrecked:
        lit, colour = _beacon(car, seconds)
        glow(
            surface,
            camera.to_screen(*offset(car.x, car.y, car.heading, 0, 18 * lit)),
            92 * camera.scale,
            colour,
        )


def draw_lamps(surface: Surface, camera: Camera, car: VehicleView, seconds: float) -> None:
    """Brake lights, beacons, indicators and fire."""
    model = MODELS[car.model]
    end, side = model.length / 2, max(0.0, model.width / 2 - 5)

    def place(ahead: float, right: float) -> Point:
        return camera.to_screen(*offset(car.x, car.y, car.heading, ahead, right), car.altitude)

    if car.burning:
        draw_flames(surface, place(0.45 * end, 0), 17 * camera.scale, seconds + car.id)
    if car.wrecked:
        return
    if car.braking and not model.floats:
        for right in (-side, side):
            glow(surface, place(-end, right), 13 * camera.scale, BRAKE_LIGHT)
    if car.flashing and model.beacons:
        lit, colour = _beacon(car, seconds)
        at = place(
            {"police": -0.1 * end, "ambulance": 0.32 * end}.get(model.shape, end - 19), 0.7 * side * lit
        )
        glow(surface, at, 24 * camera.scale, colour)
        glow(surface, at, 10 * camera.scale, IVORY)
    elif car.flashing and seconds % 0.7 < 0.35:
        for ahead in (2 - end, end - 2):
            for right in (-side - 3, side + 3):
                glow(surface, place(ahead, right), 16 * camera.scale, INDICATOR)
