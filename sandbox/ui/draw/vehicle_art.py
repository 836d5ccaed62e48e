"""What each vehicle looks like from above."""

from collections.abc import Callable
from random import Random
from typing import NamedTuple

import pygame
from pygame import Surface

from sandbox.scenes.models import MODELS, Shape
from sandbox.scenes.view import Colour
from sandbox.ui.draw.sprites import Canvas
from sandbox.ui.draw.style import darker, lighter

TYRE, GLASS, GLINT = (22, 22, 28), (30, 44, 66), (104, 142, 176)
CHROME, IVORY, HEADLAMP, TAIL_LAMP = (204, 210, 220), (244, 244, 240), (255, 248, 206), (206, 36, 40)
LEATHER, TEAK, HAIR, SHIRT = (150, 96, 60), (196, 150, 98), (74, 48, 32), (255, 214, 64)
BEACON_RED, BEACON_BLUE = (255, 56, 48), (56, 116, 255)


class Body(NamedTuple):
    canvas: Canvas
    end: float
    side: float
    """Half the length, and half the width."""
    paint: Colour
    driven: bool


def _shell(body: Body, tail: float = 5, nose: float = 8) -> None:
    c, end, side, paint, _ = body
    for axle in (-0.6 * end, 0.6 * end):
        c.pair(axle - 5, axle + 5, side - 1.2, 2, TYRE, 1)
    c.box(-end, end, side, darker(paint, 0.5), tail, nose=nose)
    c.box(0.8 - end, end - 0.8, side - 0.9, darker(paint, 0.14), tail, nose=nose)
    c.box(2 - end, end - 2, side - 2.8, paint, tail, nose=nose)
    c.pair(end - 4.2, end - 1.2, side - 5.6, 2.6, HEADLAMP, 1.4)
    c.pair(0.4 - end, 2.4 - end, side - 5.2, 2.8, TAIL_LAMP, 1)


def _windscreen(body: Body, top: float, foot: float) -> None:
    c, _, side, paint, _ = body
    c.pair(foot - 4, foot - 1.5, side + 0.6, 1.6, darker(paint, 0.25), 1)
    c.mirrored([(top, side - 4.5), (foot - 2, side - 2.4), (foot - 0.5, side / 2), (foot, 0)], GLASS)
    c.polygon(
        [(top + 0.6, -side * 0.5), (foot - 1.4, -side * 0.3), (foot - 1, 0), (top + 0.6, -side * 0.2)], GLINT
    )


def _cabin(body: Body, back: float, front: float, *, rear: float = 6, roof: Colour | None = None) -> None:
    """`back` and `front` are the ends of the roof, as shares of half the length."""
    c, end, side, paint, _ = body
    back, front = back * end, front * end
    c.box(front + 10, end - 5, side * 0.36, lighter(paint, 0.14), 2)
    c.box(back - rear, front + 5, side - 2.4, GLASS, 4)
    _windscreen(body, front, front + 9)
    for y in (-1, 1):
        c.line((back + 1, y * (side - 5)), (back - rear + 1.5, y * (side - 2.8)), 1.6, paint)
        c.line((front - 1, y * (side - 5)), (front + 6.5, y * (side - 2.4)), 1.3, paint)
    c.box((back + front) / 2 - 1, (back + front) / 2 + 0.5, side - 2, paint)
    c.box(back, front, side - 4.6, roof or paint, 3)
    c.box(back + 1.5, front - 1.5, side - 6.6, lighter(roof or paint, 0.2), 3)


def _driver(body: Body, x: float, y: float) -> None:
    if body.driven:
        body.canvas.box(x - 2.5, x + 3, 4.8, SHIRT, 2.5, y=y)
        body.canvas.disc(x + 0.6, y, 3.1, HAIR)


def _seats(body: Body, x: float, colour: Colour) -> None:
    c, _, side, _, _ = body
    c.pair(x - 4, x + 5, side * 0.38, side * 0.29, colour, 2)
    c.pair(x - 5, x - 2, side * 0.38, side * 0.29, darker(colour, 0.3), 1)


def _light_bar(body: Body, x: float) -> None:
    c, _, side, _, _ = body
    c.box(x - 3, x + 3, side - 3.5, TYRE, 1.5)
    for y, colour in ((-1, BEACON_RED), (1, BEACON_BLUE)):
        c.box(x - 2.2, x + 2.2, side / 2 - 2.8, colour, 1, y=y * (side / 2 - 1.4))


def _saloon(body: Body) -> None:
    _shell(body)
    if body.end > 31:  # an estate
        _cabin(body, -0.8, 0.16, rear=3.5)
        body.canvas.pair(-0.72 * body.end, 0, body.side - 6.4, 0.6, TYRE)
    else:
        _cabin(body, -0.44, 0.14)


def _compact(body: Body) -> None:
    _shell(body, 8, 10)
    _cabin(body, -0.66, 0.12, rear=4, roof=IVORY)


def _sports(body: Body) -> None:
    c, end, side, paint, _ = body
    _shell(body, 5, 13)
    c.pair(2 - end, end - 1.5, 2.4, 1.4, IVORY)
    _cabin(body._replace(side=side - 1), -0.3, 0.04, rear=8, roof=darker(paint, 0.75))
    c.pair(0.36 * end, end - 1.5, 2.4, 1.4, IVORY)
    c.box(-end - 1, 4.5 - end, side + 0.5, darker(paint, 0.7), 1.5)


def _muscle(body: Body) -> None:
    c, end, _, paint, _ = body
    _shell(body, 3, 4)
    _cabin(body, -0.5, -0.02, rear=7)
    stripe = IVORY if sum(paint) < 400 else TYRE
    for start, stop in ((1.5 - end, -0.73 * end), (-0.5 * end, -0.02 * end), (0.28 * end, end - 1)):
        c.pair(start, stop, 3.4, 2.2, stripe)
    c.box(0.42 * end, 0.66 * end, 3.6, CHROME, 1)


def _convertible(body: Body) -> None:
    c, end, side, paint, _ = body
    _shell(body, 6, 10)
    c.box(0.45 * end, end - 5, side * 0.36, lighter(paint, 0.16), 2)
    c.box(-0.58 * end, 0.24 * end, side - 3, (52, 38, 34), 4)
    c.box(-0.66 * end, -0.5 * end, side - 3.4, (220, 204, 172), 2)
    if end > 30:
        _seats(body, -0.36 * end, LEATHER)
    _seats(body, -0.1 * end, LEATHER)
    _windscreen(body, 0.2 * end, 0.2 * end + 6)
    c.box(0.2 * end - 0.8, 0.2 * end + 0.4, side - 3.6, CHROME)
    _driver(body, -0.1 * end, -side * 0.38)


def _jeep(body: Body) -> None:
    c, end, side, paint, _ = body
    for axle in (-0.6 * end, 0.6 * end):
        c.pair(axle - 7, axle + 7, side - 2, 3.2, TYRE, 2)
    _shell(body._replace(side=side - 2.5), 2, 3)
    c.box(4 - end, 0.25 * end, side - 5, darker(paint, 0.6), 1)
    _seats(body._replace(side=side - 2), -0.05 * end, (112, 100, 84))
    _driver(body, -0.05 * end, -side * 0.33)
    c.box(0.25 * end, 0.25 * end + 3, side - 4, GLINT)
    c.box(-0.4 * end, -0.4 * end + 2, side - 3, CHROME, 1)
    c.disc(4 - end, 0, 6, TYRE)
    c.disc(4 - end, 0, 2.6, CHROME)


def _taxi(body: Body) -> None:
    c, end, side, _, _ = body
    _saloon(body)
    for n in range(14):
        c.pair(-0.72 * end + 3.2 * n, -0.72 * end + 3.2 * (n + 1), side - 1.5, 1.1, IVORY if n % 2 else TYRE)
    c.box(-7.5, -1.5, 6.2, TYRE, 1.5)
    c.box(-6.5, -2.5, 5.2, IVORY, 1)


def _limousine(body: Body) -> None:
    c, end, side, _, _ = body
    _shell(body, 4, 5)
    _cabin(body, -0.6, 0.38)
    for x in (-0.42 * end, 0.05 * end):
        c.box(x, x + 9, side - 8.5, GLASS, 1.5)
    c.box(end - 2, end, 5, CHROME)


def _van(body: Body) -> None:
    c, end, side, paint, _ = body
    _shell(body, 3, 7)
    _windscreen(body, 0.46 * end, 0.46 * end + 9)
    c.box(2.5 - end, 0.46 * end, side - 3, lighter(paint, 0.16), 2)
    for x in range(round(7 - end), round(0.3 * end), 7):
        c.box(x, x + 1.3, side - 6, darker(paint, 0.12))


def _bike(body: Body) -> None:
    c, end, side, paint, driven = body
    c.box(-end, end, 2.2, TYRE, 2)
    c.box(4 - end, end - 6, 4, paint, 3)
    c.box(7 - end, -1, 3, TYRE, 2)
    c.box(end - 11, end - 9.4, side + 0.5, CHROME, 1)
    c.box(end - 8, end - 5, 2.4, HEADLAMP, 1)
    if driven:
        for y in (-1, 1):
            c.line((0, 5 * y), (end - 10, 6 * y), 2.6, SHIRT)
        c.box(-7, 3, 6.2, SHIRT, 4)
        c.disc(1.5, 0, 4.2, darker(paint, 0.3))
        c.disc(1, 0, 3.2, IVORY)


def _bus(body: Body) -> None:
    c, end, side, paint, _ = body
    _shell(body, 4, 5)
    _windscreen(body, end - 10, end - 3)
    for x in range(round(6 - end), round(end - 20), 13):
        c.pair(x, x + 11, side - 2.8, 1.5, GLASS)
    c.box(4 - end, end - 10, side - 5, IVORY, 3)
    c.pair(4 - end, end - 10, side - 7.5, 1, paint)
    c.box(-0.75 * end, -0.35 * end, 7.5, darker(CHROME, 0.15), 2)
    for fan in (-0.65 * end, -0.45 * end):
        c.disc(fan, 0, 4.4, darker(CHROME, 0.55))
    for hatch in (-0.1 * end, 0.4 * end):
        c.box(hatch, hatch + 11, 6, GLINT, 1.5)


def _cab(body: Body) -> None:
    """The front of a lorry."""
    c, end, side, paint, _ = body
    _shell(body, 2, 5)
    _windscreen(body, end - 13, end - 6)
    c.box(end - 27, end - 13, side - 4, lighter(paint, 0.2), 2)
    c.box(end - 31, end - 28, side, TYRE)


def _truck(body: Body) -> None:
    c, end, side, paint, _ = body
    _cab(body)
    c.box(1 - end, end - 31, side, darker(CHROME, 0.4), 1)
    c.box(2 - end, end - 32, side - 1, lighter(CHROME, 0.5), 1)
    for x in range(round(6 - end), round(end - 34), 6):
        c.box(x, x + 1, side - 2, CHROME)
    c.box(2 - end, end - 32, 4, paint)


def _police(body: Body) -> None:
    c, end, side, _, _ = body
    navy = body._replace(paint=(34, 42, 70))
    _shell(navy)
    c.box(-0.55 * end, 0.4 * end, side - 0.9, IVORY)
    _cabin(navy, -0.44, 0.14, roof=IVORY)
    c.disc(0.68 * end, 0, 3, SHIRT)
    _light_bar(body, -0.1 * end)


def _ambulance(body: Body) -> None:
    c, end, side, _, _ = body
    _van(body)
    c.box(2.5 - end, 0.3 * end, side - 3, IVORY, 2)
    c.pair(2 - end, 0.4 * end, side - 2.6, 1.7, (240, 96, 40))
    for along, across in ((9.5, 3.2), (3.2, 9.5)):
        c.box(-0.35 * end - along, -0.35 * end + along, across, (40, 156, 92))
    _light_bar(body, 0.32 * end)


def _fire_engine(body: Body) -> None:
    c, end, side, paint, _ = body
    _cab(body)
    c.box(4 - end, end - 33, side - 4, darker(paint, 0.4), 1)
    c.pair(5 - end, end - 35, side - 4, 1.4, SHIRT)
    c.disc(16 - end, 0, 11, darker(CHROME, 0.35))
    c.pair(6 - end, end - 26, 6, 1.1, IVORY)
    for x in range(round(8 - end), round(end - 27), 6):
        c.box(x, x + 1.5, 6, IVORY)
    _light_bar(body, end - 19)


def _tank(body: Body) -> None:
    c, end, side, paint, _ = body
    c.pair(-end, end - 6, side - 6, 6, (40, 40, 42), 3)
    for x in range(round(2 - end), round(end - 8), 5):
        c.pair(x, x + 1.6, side - 6, 5.4, (86, 84, 80))
    c.box(3 - end, end - 11, side - 8, darker(paint, 0.25), 3)
    c.box(5 - end, end - 16, side - 10, paint, 2)
    for x in range(round(7 - end), round(18 - end), 3):
        c.box(x, x + 1.4, 11, darker(paint, 0.5))
    c.box(0, end + 2, 3.2, darker(paint, 0.55))
    c.box(0, end, 1.6, lighter(paint, 0.2))
    c.box(end - 5, end + 2.5, 4, darker(paint, 0.45), 1)
    c.box(-21, 15, 15, darker(paint, 0.45), 7, nose=13)
    c.box(-19.5, 13.5, 13.5, lighter(paint, 0.14), 6, nose=12)
    c.disc(-8, -4, 5.5, darker(paint, 0.35))
    c.disc(-8, -4, 4, paint)


def _model_car(body: Body) -> None:
    c, end, side, paint, _ = body
    for axle in (-0.6 * end, 0.6 * end):
        c.pair(axle - 3, axle + 3, side - 1, 2, TYRE, 1)
    c.box(-end, end, side - 2.5, paint, 1, nose=4)
    c.box(-3, 4, 2.4, GLASS, 2)
    c.box(-end - 1, 2 - end, side - 1, IVORY)


def _boat(body: Body) -> None:
    c, end, side, paint, _ = body
    hull = ((-1, 0.8), (-0.6, 0.97), (-0.1, 1), (0.3, 0.9), (0.6, 0.66), (0.85, 0.3), (1, 0))
    for inset, colour in (
        (0.0, darker(paint, 0.5)),
        (1.0, paint),
        (4.0, TEAK if end > 40 else lighter(paint, 0.15)),
    ):
        c.mirrored([(x * (end - 1.4 * inset), y * (side - inset)) for x, y in hull], colour)
    if end > 40:
        for y in (-8, -4, 0, 4, 8):
            c.line((7 - end, y), (0.8 * end - 2 * abs(y), y), 0.5, darker(TEAK, 0.25))
        c.box(-0.35 * end, 0.36 * end, side - 6, GLASS, 2, nose=8)
        c.box(-0.42 * end, 0.2 * end, side - 7, IVORY, 3)
        c.disc(-0.12 * end, 0, 5, (240, 110, 60))
        c.disc(-0.12 * end, 0, 2.6, IVORY)
    else:
        c.box(0.2 * end, 0.85 * end, 2, IVORY)
        c.box(-0.75 * end, 0.1 * end, side - 4.5, (60, 48, 44), 3)
        _seats(body, -0.2 * end, IVORY)
        _driver(body, -0.2 * end, -side * 0.38)
        c.mirrored([(0, side - 3), (5, side - 5), (9, 0), (4, 0), (2, side - 6)], GLINT)
        c.box(-end - 2.5, 6 - end, 4, TYRE, 2)


_PAINTERS: dict[Shape, Callable[[Body], None]] = {
    "saloon": _saloon, "compact": _compact, "sports": _sports, "muscle": _muscle, "convertible": _convertible,
    "jeep": _jeep, "taxi": _taxi, "limousine": _limousine, "van": _van, "bike": _bike, "bus": _bus,
    "truck": _truck, "police": _police, "ambulance": _ambulance, "fire_engine": _fire_engine, "tank": _tank,
    "model_car": _model_car, "boat": _boat,
}  # fmt: skip


def vehicle(name: str, paint: Colour, driven: bool, dents: int, wrecked: bool) -> Surface:
    model = MODELS[name]
    body = Body(Canvas(model.length, model.width), model.length / 2, model.width / 2, paint, driven)
    _PAINTERS[model.shape](body)
    chance = Random(name)
    for _ in range(3 * dents):
        x, y = chance.uniform(-0.8, 0.7) * body.end, chance.uniform(-0.55, 0.55) * body.side
        body.canvas.line(
            (x, y), (x + chance.uniform(2, 6), y + chance.uniform(-3, 3)), 1.2, darker(paint, 0.6)
        )
    if wrecked:
        burnt = pygame.transform.grayscale(body.canvas.surface)
        burnt.fill((96, 82, 74), special_flags=pygame.BLEND_RGB_MULT)
        return burnt
    return body.canvas.surface


def window_icon() -> Surface:
    car = pygame.transform.rotozoom(
        vehicle("sports_car", MODELS["sports_car"].colours[0], True, 0, False), 45, 1
    )
    return pygame.transform.smoothscale(car, (64, 64))
