"""The train, the cranes and the helicopter."""

import math
from itertools import pairwise

from pygame import Surface, draw

from sandbox.scenes.models import CARRIAGE_SIZE, HELI_SIZE, JIB_HEIGHT, JIB_LENGTH, ROTOR_RADIUS
from sandbox.scenes.terrain import Point
from sandbox.scenes.view import Colour, CraneView, HeliView, TrainView
from sandbox.ui.draw.actors import offset
from sandbox.ui.draw.camera import Camera
from sandbox.ui.draw.sprites import Canvas, Sprites, glow
from sandbox.ui.draw.style import WHITE, darker, lighter
from sandbox.ui.draw.vehicle_art import BEACON_RED, CHROME, GLASS, GLINT, HEADLAMP, IVORY, TYRE

LIVERY, CRANE_YELLOW, HELI_BLUE = (206, 58, 52), (250, 190, 40), (36, 112, 196)
COUNTER_JIB = 90


def _carriage(driving: bool, doors: int) -> Surface:
    """`doors` runs from 0, shut, to 4."""
    canvas = Canvas(*CARRIAGE_SIZE)
    end, side = CARRIAGE_SIZE[0] / 2, CARRIAGE_SIZE[1] / 2
    nose = 20 if driving else 5
    canvas.box(-end - 3, end + (0 if driving else 3), 9, TYRE, nose=9 * driving)
    canvas.box(-end, end, side, darker(LIVERY, 0.45), 5, nose=nose)
    canvas.box(1 - end, end - 1, side - 1, LIVERY, 5, nose=nose)
    front = end - (30 if driving else 4)
    for x in range(round(8 - end), round(front - 12), 16):
        canvas.pair(x, x + 12, side - 4, 1.8, GLASS)
    if driving:
        canvas.box(front - 4, end - 11, side - 7, GLASS, 2, nose=13)
        canvas.box(front + 3, end - 17, 3, GLINT, 1, y=-7)
        canvas.pair(end - 7, end - 3, 9, 3, HEADLAMP, 2)
    canvas.box(4 - end, front, side - 8, CHROME, 3)
    canvas.box(4 - end, front, side - 14, lighter(CHROME, 0.45), 3)
    for x in (-52, 22):
        canvas.box(x, x + 28, 9, darker(CHROME, 0.25), 2)
        for fan in (7.5, 20.5):
            canvas.disc(x + fan, 0, 5, darker(CHROME, 0.62))
    for x in (-44, 36):
        canvas.pair(x - 11, x + 11, side - 3.5, 3.2, IVORY)
        canvas.pair(
            x - 0.5 - 2.3 * doors,
            x + 0.5 + 2.3 * doors,
            side - 3.5 + doors / 2,
            3.2 + doors / 2,
            (255, 214, 110) if doors else TYRE,
        )
    return canvas.surface


def draw_train(surface: Surface, camera: Camera, sprites: Sprites, train: TrainView) -> None:
    last = len(train.carriages) - 1
    for n, (x, y, heading) in enumerate(train.carriages):
        if camera.sees(x, y, CARRIAGE_SIZE[0]):
            art = (_carriage, n in (0, last), round(4 * train.doors))
            sprites.stamp(
                surface, art, camera.to_screen(x, y), camera.scale, heading + math.pi * (0 < n == last)
            )


def _beam(surface: Surface, start: Point, end: Point, width: float, colour: Colour) -> None:
    heading = math.atan2(end[1] - start[1], end[0] - start[0])
    half = max(0.0, width - 1) / 2
    corners = [
        offset(*point, heading, 0, side * half)
        for point, side in ((start, -1), (end, -1), (end, 1), (start, 1))
    ]
    draw.polygon(surface, colour, corners)
    draw.aalines(surface, colour, True, corners)


def _crane_house() -> Surface:
    canvas = Canvas(2 * COUNTER_JIB, 64)
    canvas.box(-COUNTER_JIB, 0, 11, darker(CRANE_YELLOW, 0.25))
    for x in range(-COUNTER_JIB, 30 - COUNTER_JIB, 11):
        canvas.box(x, x + 10, 19, (128, 130, 138), 1)
    canvas.box(-24, 24, 21, darker(CRANE_YELLOW, 0.45), 5)
    canvas.box(-22.5, 22.5, 19.5, CRANE_YELLOW, 4)
    canvas.disc(0, 0, 9, darker(CRANE_YELLOW, 0.5))
    canvas.box(6, 36, 9, GLASS, 3, y=22)
    canvas.box(6, 27, 8, IVORY, 2, y=22)
    return canvas.surface


def draw_crane(surface: Surface, camera: Camera, sprites: Sprites, crane: CraneView, *, worked: bool) -> None:
    """A ring on the ground shows whoever works it where the hook will come down."""
    scale, steel = camera.scale_at(JIB_HEIGHT), darker(CRANE_YELLOW, 0.3)
    draw.polygon(
        surface,
        (96, 98, 106),
        [
            camera.to_screen(crane.x + dx, crane.y + dy)
            for dx, dy in ((-28, -28), (28, -28), (28, 28), (-28, 28))
        ],
    )
    for (ax, ay), (bx, by) in pairwise(((-16, -16), (16, -16), (16, 16), (-16, 16), (-16, -16))):
        legs = (crane.x + ax, crane.y + ay), (crane.x + bx, crane.y + by)
        _beam(surface, camera.to_screen(*legs[0]), camera.to_screen(*legs[0], JIB_HEIGHT), 4 * scale, steel)
        draw.aalines(
            surface, steel, False, [camera.to_screen(*legs[n % 2], n * JIB_HEIGHT / 5) for n in range(6)]
        )

    def jib(ahead: float, right: float, height: float = JIB_HEIGHT) -> Point:
        return camera.to_screen(*offset(crane.x, crane.y, crane.heading, ahead, right), height)

    if worked:
        draw.aacircle(surface, WHITE, jib(crane.reach, 0, 0), 44 * camera.scale, max(2, round(3 * scale)))
    hook_height = min(crane.hook_altitude, JIB_HEIGHT)
    hook = jib(crane.reach, 0, hook_height)
    for radius, colour in ((11, TYRE), (8, BEACON_RED), (4, CHROME)):
        draw.aacircle(surface, colour, hook, radius * camera.scale_at(2 * hook_height))
    for right in (-4, 4):
        draw.aaline(surface, TYRE, hook, jib(crane.reach, right))
    _beam(surface, jib(crane.reach - 11, 0), jib(crane.reach + 11, 0), 27 * scale, (70, 74, 86))
    lattice = [jib(JIB_LENGTH * n / 20, 9 if n % 2 else -9) for n in range(21)]
    for start, end in pairwise(lattice):
        _beam(surface, start, end, 2 * scale, steel)
    for right in (-9, 9):
        _beam(surface, jib(0, right), jib(JIB_LENGTH, right), 3.4 * scale, CRANE_YELLOW)
    _beam(surface, jib(JIB_LENGTH - 4, 0), jib(JIB_LENGTH + 4, 0), 22 * scale, BEACON_RED)
    sprites.stamp(surface, (_crane_house,), jib(0, 0), scale, crane.heading)


def _fuselage() -> Surface:
    """The rotor's hub is in the middle."""
    tail, side = -0.7 * HELI_SIZE[0], HELI_SIZE[1] / 2
    canvas = Canvas(-2 * tail, 2 * side + 8)
    for x in (-12, 14):
        canvas.box(x, x + 2.5, side + 2, TYRE)
    canvas.pair(-24, 28, side + 2, 1.4, darker(CHROME, 0.3), 1.4)
    canvas.mirrored([(tail, 2), (-20, 6.5)], darker(HELI_BLUE, 0.15))
    canvas.box(tail + 10, tail + 18, 14, IVORY, 3)
    canvas.box(tail - 1, tail + 15, 0.9, TYRE, y=-5)
    canvas.box(-28, 37, side - 1, darker(HELI_BLUE, 0.5), 13, nose=17)
    canvas.box(-27, 36, side - 2, HELI_BLUE, 12, nose=16)
    canvas.box(13, 33.5, side - 4.5, GLASS, 2, nose=13)
    canvas.box(18, 28, 2.5, GLINT, 2, y=-6)
    canvas.box(-24, 35, 1.2, IVORY)
    canvas.box(-22, 11, 7.5, IVORY, 5)
    return canvas.surface


def _rotor_blur() -> Surface:
    canvas = Canvas(2 * ROTOR_RADIUS, 2 * ROTOR_RADIUS)
    for n in range(64):
        wedge = [offset(0, 0, -(n + k) * math.tau / 64, ROTOR_RADIUS) for k in (0, 1)]
        canvas.polygon([(0, 0), *wedge], (40, 44, 56, 20 + round(100 * (1 - n % 16 / 16) ** 3)))
    return canvas.surface


def draw_helicopter(
    surface: Surface, camera: Camera, sprites: Sprites, heli: HeliView, seconds: float
) -> None:
    at, scale = (
        camera.to_screen(heli.x, heli.y, heli.altitude),
        camera.scale_at(heli.altitude) * (1 + heli.altitude / 1200),
    )
    sprites.stamp(surface, (_fuselage,), at, scale, heli.heading)
    if seconds % 1 < 0.2:
        glow(surface, offset(*at, heli.heading, -0.66 * HELI_SIZE[0] * scale), 20 * scale, BEACON_RED)
    sprites.stamp(surface, (_rotor_blur,), at, scale, heli.rotor_angle % (math.pi / 2))
    for blade in range(4):
        angle = heli.rotor_angle + blade * math.pi / 2
        _beam(surface, at, offset(*at, angle, ROTOR_RADIUS * scale), 4.5 * scale, (44, 46, 56))
        _beam(
            surface,
            offset(*at, angle, (ROTOR_RADIUS - 8) * scale),
            offset(*at, angle, ROTOR_RADIUS * scale),
            4.5 * scale,
            CRANE_YELLOW,
        )
    draw.aacircle(surface, darker(CHROME, 0.3), at, 5 * scale)
