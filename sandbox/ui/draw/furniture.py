"""Trees, lamps, traffic lights, phone boxes, shelters and awnings. Nothing collides with any of them."""

import math
from collections.abc import Iterator
from functools import cache
from itertools import product
from random import Random
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from pygame import Surface, draw

from sandbox.scenes import city_map
from sandbox.scenes.city_map import BLOCK_PIXELS, Ground
from sandbox.scenes.terrain import clamp
from sandbox.scenes.view import Colour, View
from sandbox.ui.draw.actors import offset
from sandbox.ui.draw.camera import Camera
from sandbox.ui.draw.roads import STOP_LINE, has_lights, kerb_side
from sandbox.ui.draw.sprites import Art, Canvas, Sprites, glow
from sandbox.ui.draw.style import AMBER, GREEN, INK, RED, TEXT, darker, lighter

TREE_RADIUS = 50
LEAVES = ((62, 128, 70), (84, 146, 66), (50, 114, 82), (206, 142, 58), (226, 150, 176))
CLOTHS = ((208, 66, 60), (46, 136, 104), (52, 108, 182), (236, 160, 48))
POST = (58, 62, 76)
SEE_THROUGH = 0.4
"""The opacity of a tree or an awning with the player under it."""


class Fixture(NamedTuple):
    x: float
    y: float
    """In blocks."""
    height: float
    art: Art
    heading: float = 0.0
    size: float = 1.0
    shade: tuple[float, float] = (0, 0)
    """The length and width of its shadow."""
    post: bool = False
    governs: str = ""
    """A traffic light's axis."""


def _tree(leaves: Colour) -> Surface:
    canvas, chance = Canvas(2 * TREE_RADIUS, 2 * TREE_RADIUS), Random(sum(leaves))
    layers = (
        (33, 0, darker(leaves, 0.32)),
        (27, -3, leaves),
        (16, -9, lighter(leaves, 0.13)),
        (6, -15, lighter(leaves, 0.27)),
    )
    for reach, towards_sun, colour in layers:
        canvas.disc(towards_sun, towards_sun, reach, colour)
        for n in range(11):
            angle = (n + chance.random() * 0.7) * math.tau / 11
            x, y = towards_sun + reach * math.cos(angle), towards_sun + reach * math.sin(angle)
            canvas.disc(x, y, chance.uniform(0.25, 0.4) * reach + 3.5, colour)
    return canvas.surface


def _phone_box() -> Surface:
    canvas = Canvas(28, 28)
    canvas.box(-14, 14, 14, (150, 30, 36), 4)
    canvas.box(-12, 12, 12, (222, 52, 52), 4)
    canvas.box(-7, 7, 2, TEXT, 2, y=-2)
    for x in (-8.0, 3.0):
        canvas.box(x, x + 5, 3.5, TEXT, 2, y=1)
    return canvas.surface


def _shelter() -> Surface:
    canvas = Canvas(72, 22)
    canvas.box(-36, 36, 11, (44, 70, 96), 3)
    for x in (-33, -10.5, 12):
        canvas.box(x, x + 21, 8.5, (156, 204, 226), 1)
    return canvas.surface


def _signal(lamp: Colour) -> Surface:
    canvas = Canvas(14, 14)
    canvas.box(-7, 7, 7, INK, 4)
    canvas.disc(0, 0, 4.5, lamp)
    return canvas.surface


def _lamp() -> Surface:
    """Its post is in the middle, and it reaches over the road."""
    canvas = Canvas(76, 10)
    canvas.box(0, 24, 1.4, POST)
    canvas.disc(0, 0, 3.2, POST)
    canvas.box(19, 37, 4, POST, 3)
    canvas.box(21, 35, 2.4, (214, 220, 228), 2)
    return canvas.surface


def _awning(cloth: Colour) -> Surface:
    canvas = Canvas(30, 110)
    for n in range(11):
        stripe = TEXT if n % 2 else cloth
        canvas.box(-15, 15, 5, darker(stripe, 0.2), y=10 * n - 50, nose=5)
        canvas.box(-15, 9, 5, stripe, y=10 * n - 50)
    return canvas.surface


def _parasol(cloth: Colour) -> Surface:
    canvas = Canvas(52, 52)
    for n in range(8):
        rim = [offset(0, 0, (n + k) * math.tau / 8, 26) for k in (0, 1)]
        canvas.polygon([(0, 0), *rim], darker(TEXT if n % 2 else cloth, 0.16 * (n in (7, 0, 1, 2))))
    canvas.disc(0, 0, 2, POST)
    return canvas.surface


def _ground_at(x: float, y: float) -> int:
    return city_map.GROUND[int(y)][int(x)]


def _planted(x: float, y: float, leaves: Colour, size: float) -> Fixture:
    return Fixture(x, y, 60 * size, (_tree, leaves), size=size, shade=(1.8 * TREE_RADIUS * size,) * 2)


def _along_kerbs(chance: Random) -> Iterator[Fixture]:
    for ends, flipped in product(city_map.ROADS, (False, True)):
        (x0, y0), (x1, y1) = ends[::-1] if flipped else ends
        heading, length = math.atan2(y1 - y0, x1 - x0), math.dist(*ends)
        if has_lights((x1, y1)):
            light = offset(x1, y1, heading, -STOP_LINE, 2.2)
            yield Fixture(*light, 34, (_signal,), shade=(13, 13), post=True, governs="x" if y0 == y1 else "y")
        leaves = chance.choice(LEAVES)
        for along in (6.4, length - 6.4):
            x, y = offset(x0, y0, heading, along, 2.18)
            if not any(cover.rect.grown(1).holds(x, y) for cover in city_map.ROOFS):
                yield Fixture(x, y, 70, (_lamp,), heading - math.pi / 2, post=True)
        for along in (4.6, 8.2, length - 8.2, length - 4.6):
            x, y = offset(x0, y0, heading, along, 3.15)
            places = (*city_map.BUS_STOPS, *city_map.PHONES, city_map.BANK_DOOR)
            taken = any(math.dist((x, y), place[1:]) < 2 for place in places)
            taken = taken or any(math.dist((x, y), tree) < 1.7 for tree in city_map.TREES)
            covered = any(cover.rect.grown(1).holds(x, y) for cover in city_map.ROOFS)
            behind = _ground_at(*offset(x, y, heading, 0, 0.5))
            if taken or covered or city_map.RUNWAY.grown(2).holds(x, y):
                continue
            if _ground_at(x, y) == Ground.BUILDING:
                front = offset(x0, y0, heading, along, 2.76)
                yield Fixture(
                    *front, 24, (_awning, chance.choice(CLOTHS)), heading - math.pi / 2, shade=(30, 110)
                )
            elif _ground_at(x, y) == behind and behind in (Ground.GRASS, Ground.PAVEMENT):
                yield _planted(x, y, leaves, 0.72)


@cache
def all_fixtures() -> tuple[list[Fixture], NDArray[np.float64]]:
    """All of them from the lowest up, and their places in world pixels."""
    chance = Random(3)
    (left, top), _, (right, bottom), _ = city_map.PROCESSION_ROUTE
    corners = product((left + 1.4, right - 1.4), (top + 1.4, bottom - 1.4))
    fixtures = [
        *_along_kerbs(chance),
        *(
            _planted(x, y, chance.choices(LEAVES, (3, 3, 3, 1, 1))[0], chance.choice((1.0, 1.15)))
            for x, y in city_map.TREES
        ),
        *(Fixture(x, y, 30, (_phone_box,), shade=(30, 30)) for _, x, y in city_map.PHONES),
        *(
            Fixture(x, y + 0.45 * kerb_side(y), 30, (_shelter,), shade=(72, 22))
            for _, x, y in city_map.BUS_STOPS
        ),
        *(
            Fixture(x, y, 36, (_parasol, cloth), shade=(48, 48), post=True)
            for (x, y), cloth in zip(corners, CLOTHS, strict=True)
        ),
    ]
    fixtures.sort(key=lambda fixture: fixture.height)
    return fixtures, np.array([fixture[:2] for fixture in fixtures]) * BLOCK_PIXELS


def fixtures_in_sight(camera: Camera) -> list[Fixture]:
    fixtures, places = all_fixtures()
    near, far = (
        np.array(camera.to_world(camera.screen.topleft)),
        np.array(camera.to_world(camera.screen.bottomright)),
    )
    seen = ((places > near - 2 * TREE_RADIUS) & (places < far + TREE_RADIUS)).all(axis=1)
    return [fixtures[index] for index in np.flatnonzero(seen)]


def draw_fixtures(
    surface: Surface, camera: Camera, sprites: Sprites, fixtures: list[Fixture], view: View
) -> None:
    for fixture in fixtures:
        x, y = fixture.x * BLOCK_PIXELS, fixture.y * BLOCK_PIXELS
        at, scale = camera.to_screen(x, y, fixture.height), camera.scale_at(fixture.height)
        if fixture.post:
            draw.line(surface, POST, camera.to_screen(x, y), at, max(1, round(3 * scale)))
        if fixture.governs:
            lamp = GREEN if view.green == fixture.governs else RED if view.green else AMBER
            sprites.stamp(surface, (_signal, lamp), at, scale)
            glow(surface, at, 20 * scale, darker(lamp, 0.45))
        else:
            overhead = fixture.shade[0] and view.in_street and view.altitude < fixture.height
            gap = math.hypot(x - view.x, y - view.y) - max(fixture.shade) / 2
            opacity = clamp(SEE_THROUGH + gap / 30, SEE_THROUGH) if overhead else 1.0
            sprites.stamp(surface, fixture.art, at, scale * fixture.size, fixture.heading, opacity)
