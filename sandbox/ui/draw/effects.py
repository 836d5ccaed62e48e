"""Brief things, such as blasts and shots, and the signs that show where a sound comes from."""

import math
from random import Random

from pygame import Surface, draw

from sandbox.scenes.models import MODELS
from sandbox.scenes.terrain import Point, clamp
from sandbox.scenes.view import EffectView, View
from sandbox.ui.draw.actors import offset
from sandbox.ui.draw.camera import Camera
from sandbox.ui.draw.sprites import Canvas, Sprites, glow, puff
from sandbox.ui.draw.style import AMBER, GREEN, INK, WHITE, mix
from sandbox.ui.draw.trails import BLACK_SMOKE, FOAM
from sandbox.ui.draw.vehicle_art import TEAK

FIRE = ((255, 244, 190), (255, 184, 48), (238, 92, 28), BLACK_SMOKE)
"""From young to old."""
DUST = (196, 184, 160)


def _speech_bubble() -> Surface:
    canvas = Canvas(20, 26)
    canvas.box(-9, 9, 9, WHITE, 6, y=-3)
    canvas.polygon([(-5, 4), (2, 4), (-7, 12)], WHITE)
    canvas.box(-1.4, 1.4, 3.6, INK, 1, y=-5.5)
    canvas.disc(0, 1.6, 1.6, INK)
    return canvas.surface


def _scattered(effect: EffectView, count: int) -> list[tuple[float, float]]:
    """(direction, share of the farthest reach), the same at every frame of one effect."""
    chance = Random(effect.id)
    return [((n + chance.random()) * math.tau / count, chance.uniform(0.35, 1)) for n in range(count)]


def draw_effect(surface: Surface, camera: Camera, sprites: Sprites, effect: EffectView) -> None:
    at, end, scale = (
        camera.to_screen(effect.x, effect.y),
        camera.to_screen(effect.end_x, effect.end_y),
        camera.scale,
    )
    age = clamp(effect.age / effect.life)
    spread = (1 - (1 - age) ** 3) * scale
    match effect.kind:
        case "explosion":
            if age < 0.45:
                glow(surface, at, 190 * scale, (255, 170, 70) if age < 0.25 else (130, 70, 20))
                draw.circle(surface, FIRE[0], at, 190 * spread, max(1, round(6 * scale * (1 - age / 0.45))))
            for angle, reach in sorted(_scattered(effect, 14), key=lambda piece: -piece[1]):
                colour = FIRE[min(3, int(4.2 * age + 1.6 * reach - 0.4))]
                puff(
                    surface,
                    offset(*at, angle, 80 * (reach - 0.25) * spread),
                    24 * scale + 26 * spread,
                    colour,
                    2 * (1 - age),
                )
        case "shot":
            tail, head = (
                offset(*at, math.atan2(end[1] - at[1], end[0] - at[0]), math.dist(at, end) * share)
                for share in (0.8 * age, 1)
            )
            draw.aaline(surface, FIRE[0], tail, head)
            glow(surface, at, 30 * scale * (1 - age), FIRE[1])
        case "flame":
            for n in range(9):
                share = (n + age) / 9
                place = (at[0] + (end[0] - at[0]) * share, at[1] + (end[1] - at[1]) * share)
                puff(surface, place, (5 + 18 * share) * scale, FIRE[n // 3], 1 - age)
        case "spark" | "splinters":
            sparks = effect.kind == "spark"
            if sparks:
                glow(surface, at, 36 * scale * (1 - age), FIRE[1])
            for angle, reach in _scattered(effect, 9):
                tip = 46 * reach * spread
                ends = (
                    offset(*at, angle, tip),
                    offset(*at, angle + 0.3 * (not sparks), tip + 10 * scale * (1 - age)),
                )
                draw.line(surface, mix(FIRE[0], FIRE[2], age) if sparks else TEAK, *ends, 2 if sparks else 3)
        case "splash" | "dust":
            colour = FOAM if effect.kind == "splash" else DUST
            if effect.kind == "splash":
                draw.aacircle(surface, FOAM, at, 64 * spread + 2, 1)
            for angle, reach in _scattered(effect, 8):
                puff(
                    surface,
                    offset(*at, angle, 44 * reach * spread),
                    10 * scale + 12 * spread,
                    colour,
                    0.9 * (1 - age),
                )
        case "shout":
            sprites.stamp(
                surface, (_speech_bubble,), (at[0] + 12 * scale, at[1] - 20 * scale - 6 * spread), scale
            )


def _draw_waves(surface: Surface, at: Point, heading: float, scale: float, seconds: float) -> None:
    """Three arcs that travel outwards."""
    for n in range(3):
        radius = (10 + 11 * (n + 3 * seconds % 1)) * scale
        arc = [offset(*at, heading + k * 0.2, radius) for k in range(-3, 4)]
        draw.lines(surface, AMBER, False, arc, max(1, round((3 - n) * scale)))


def draw_signs(surface: Surface, camera: Camera, view: View) -> None:
    """Waves from horns, phones and bells, a mark over the player, and the way to the goal."""
    for car in view.vehicles:
        if car.honking and not (car.flashing and MODELS[car.model].beacons):
            nose = offset(car.x, car.y, car.heading, MODELS[car.model].length / 2 - 6)
            _draw_waves(
                surface, camera.to_screen(*nose, car.altitude), car.heading, camera.scale, view.seconds
            )
    for bell in view.ringing:
        for heading in (0, math.pi):
            _draw_waves(
                surface, camera.to_screen(bell.x, bell.y, 30), heading, 1.3 * camera.scale, view.seconds
            )
    if view.in_street and view.riding in ("foot", "car"):
        _draw_player_mark(surface, camera, view)
    if view.goal:
        _draw_goal(surface, camera, view, view.goal)


def _draw_player_mark(surface: Surface, camera: Camera, view: View) -> None:
    x, y = camera.to_screen(view.x, view.y, view.altitude)
    clear = 10.0
    for car in view.vehicles:
        if car.owner == view.ride:
            model = MODELS[car.model]
            clear = (abs(math.sin(car.heading)) * model.length + abs(math.cos(car.heading)) * model.width) / 2
    y -= (clear + 8) * camera.scale
    size = 8 * math.sqrt(camera.scale)
    mark = [(x, y), (x - size, y - 1.3 * size), (x + size, y - 1.3 * size)]
    draw.polygon(surface, AMBER, mark)
    draw.aalines(surface, INK, True, mark)


def _draw_goal(surface: Surface, camera: Camera, view: View, goal: Point) -> None:
    at, scale = camera.to_screen(*goal), camera.scale
    if surface.get_clip().collidepoint(at):
        draw.aacircle(
            surface, GREEN, at, (54 + 6 * math.sin(5 * view.seconds)) * scale, max(2, round(5 * scale))
        )
        return
    heading = math.atan2(goal[1] - view.y, goal[0] - view.x)
    player = camera.to_screen(view.x, view.y, view.altitude)
    arrow = [
        offset(*player, heading, ahead * scale, right * scale)
        for ahead, right in ((128, 0), (100, 15), (107, 0), (100, -15))
    ]
    draw.polygon(surface, GREEN, arrow)
    draw.aalines(surface, INK, True, arrow)
