"""The minimap and the speedometer."""

import math
from functools import cache, lru_cache

import pygame
from pygame import Rect, Surface, draw

from sandbox.engine.placement3d import SPEED_METRES_PER_SECOND
from sandbox.scenes import city_map
from sandbox.scenes.city_map import BLOCK_PIXELS, Ground
from sandbox.scenes.models import MODELS
from sandbox.scenes.terrain import Point, clamp
from sandbox.ui.draw.camera import TOP_SPEED
from sandbox.ui.draw.style import AMBER, CYAN, GREEN, INK, MUTED, RED, RULE, TEXT, WHITE, mix
from sandbox.ui.panel import Frame

KMH_PER_SPEED = 3.6 * SPEED_METRES_PER_SECOND
DIAL_START, DIAL_SWEEP = 0.75 * math.pi, 1.5 * math.pi
DIAL_SEGMENTS = 30

_MAP_COLOURS = {
    Ground.GRASS: (58, 96, 70),
    Ground.PAVEMENT: (62, 68, 84),
    Ground.ROAD: (176, 184, 200),
    Ground.YARD: (86, 88, 96),
    Ground.RAIL: (58, 96, 70),
    Ground.PLATFORM: (196, 160, 96),
    Ground.JETTY: (150, 120, 84),
    Ground.WATER: (44, 92, 136),
    Ground.BUILDING: (34, 38, 52),
}


@cache
def _plan() -> Surface:
    blocks = pygame.image.frombytes(b"".join(city_map.GROUND), (city_map.WIDTH, city_map.HEIGHT), "P")
    blocks.set_palette([_MAP_COLOURS[ground] for ground in Ground])
    plan = Surface((4 * blocks.width, 4 * blocks.height), depth=32)
    plan.blit(pygame.transform.scale(blocks, plan.size))
    left, top, right, bottom = (4 * edge for edge in city_map.RAIL_LOOP)
    loop = Rect(left, top, right - left, bottom - top).inflate(4, 4)
    draw.rect(plan, _MAP_COLOURS[Ground.PLATFORM], loop, 4, round(4 * city_map.RAIL_CORNER_RADIUS))
    for (x0, y0, x1, y1), _ in city_map.ROOFS:
        plan.fill((150, 150, 160), (4 * x0, 4 * y0, 4 * (x1 - x0), 4 * (y1 - y0)), pygame.BLEND_RGB_MULT)
    return plan


@lru_cache(maxsize=2)
def _small_plan(side: int) -> Surface:
    return pygame.transform.smoothscale(_plan(), (side, side))


def draw_minimap(frame: Frame, bottomleft: tuple[int, int]) -> Rect:
    style, view, surface = frame.style, frame.view, frame.style.surface
    side = min(style.px(150), frame.free.height // 4, frame.free.width // 4)
    card = Rect(0, 0, side + style.px(12), side + style.px(32))
    card.bottomleft = bottomleft
    style.plate(card)
    style.write(
        style.fit(view.district, 13, side), (card.centerx, card.top + style.px(14)), 13, TEXT, "center"
    )
    area = Rect(card.left + style.px(6), card.top + style.px(26), side, side)
    surface.blit(_small_plan(side), area)

    def place(x: float, y: float) -> Point:
        across, down = x / (city_map.WIDTH * BLOCK_PIXELS), y / (city_map.HEIGHT * BLOCK_PIXELS)
        return area.left + side * clamp(across), area.top + side * clamp(down)

    blink = view.seconds % 0.5 < 0.25
    marks = [(x, y, AMBER, 2.0) for train in view.trains for x, y, _ in train.carriages]
    marks += [(crane.x, crane.y, AMBER, 2.5) for crane in view.cranes]
    marks += [(view.heli.x, view.heli.y, CYAN, 3.0)] if view.heli else []
    marks += [(bell.x, bell.y, WHITE if blink else GREEN, 3.0) for bell in view.ringing]
    marks += [
        (car.x, car.y, RED if blink else (80, 140, 255), 3.0)
        for car in view.vehicles
        if car.flashing and MODELS[car.model].beacons
    ]
    marks += [(*view.goal, GREEN, 5.0 if blink else 4.0)] if view.goal else []
    for x, y, colour, radius in marks:
        draw.aacircle(surface, colour, place(x, y), style.px(radius))
    x, y = place(view.x, view.y)
    for colour, size in ((INK, style.px(9)), (WHITE, style.px(6))):
        corners = ((0.0, size), (2.5, size), (math.pi, size * 0.4), (-2.5, size))
        arrow = [(x + r * math.cos(view.heading + a), y + r * math.sin(view.heading + a)) for a, r in corners]
        draw.polygon(surface, colour, arrow)
        draw.aalines(surface, colour, True, arrow)
    return card


@lru_cache(maxsize=DIAL_SEGMENTS + 1)
def _dial(side: int, lit: int) -> Surface:
    radius = side
    face = Surface((2 * side, 2 * side), pygame.SRCALPHA)
    for n in range(DIAL_SEGMENTS):
        share = n / DIAL_SEGMENTS
        colour = mix(CYAN, AMBER, share / 0.6) if share < 0.6 else mix(AMBER, RED, (share - 0.6) / 0.4)
        start = DIAL_START + DIAL_SWEEP * share
        end = start + 0.72 * DIAL_SWEEP / DIAL_SEGMENTS
        corners = ((start, 0.98), (end, 0.98), (end, 0.8), (start, 0.8))
        points = [(radius * (1 + r * math.cos(a)), radius * (1 + r * math.sin(a))) for a, r in corners]
        draw.polygon(face, colour if n < lit else RULE, points)
    return pygame.transform.smoothscale(face, (side, side))


def draw_speedometer(frame: Frame, bottomright: tuple[int, int]) -> Rect:
    """On foot, only the weapon is named."""
    style, view = frame.style, frame.view
    px = style.px
    side = min(px(116), frame.free.height // 5, frame.free.width // 5)
    name = (view.weapon if view.riding == "foot" else view.ride_name).replace("_", " ").capitalize()
    dial = view.riding not in ("foot", "crane")
    card = Rect(0, 0, side + px(24), px(32) + (side + px(4) if dial else 0))
    card.bottomright = bottomright
    if not name and not dial:
        return card
    style.plate(card)
    style.write(
        style.fit(name, 13, card.width - px(10)), (card.centerx, card.bottom - px(15)), 13, TEXT, "center"
    )
    if dial:
        face = Rect(card.left + px(12), card.top + px(11), side, side)
        style.surface.blit(_dial(side, round(DIAL_SEGMENTS * clamp(abs(view.speed) / TOP_SPEED))), face)
        size = round(0.29 * side / style.scale)
        style.write(
            str(round(abs(view.speed) * KMH_PER_SPEED)), face.move(0, -px(3)).center, size, TEXT, "center"
        )
        unit = "reverse" if view.speed < -0.2 else "km/h"
        style.write(unit, (face.centerx, face.top + 0.69 * side), 11, MUTED, "center")
        if view.riding in ("car", "boat"):
            health = 1 - view.damage / 100
            bar = Rect(face.centerx - side // 5, face.top + 0.84 * side, 2 * (side // 5), px(5))
            style.bar(bar, health, GREEN if health > 0.5 else AMBER if health > 0.25 else RED)
    return card
