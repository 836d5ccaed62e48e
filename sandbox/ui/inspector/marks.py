"""The diamond of earshot and the marks on the sources: over the street, and whole in a small map."""

import math
from collections.abc import Callable
from functools import lru_cache

import pygame
from pygame import Rect, Surface
from pygame.event import Event

from sandbox.engine.players.handle import Owner
from sandbox.engine.world import FAR, PIXEL
from sandbox.scenes.terrain import Point
from sandbox.scenes.view import Colour, View
from sandbox.ui.draw.style import CYAN, INK, RED, RULE, TEXT, lettering, mix
from sandbox.ui.inspector.report import Inspect
from sandbox.ui.inspector.things import Mark, Standing, placed
from sandbox.ui.panel import Frame
from sandbox.ui.sheet import DIM, WELL, Sheet

EARSHOT = FAR / PIXEL
CORNERS = ((0, -1), (1, 0), (0, 1), (-1, 0))
CLICK_REACH = 44

Spots = list[tuple[Owner, Point]]


def colour_of(owner: Owner, standing: Standing, wishes: Inspect) -> Colour:
    if owner in wishes.muted:
        return RED
    if owner in wishes.solo:
        return CYAN
    return standing.value if wishes.is_heard(owner) else mix(standing.value, INK, 0.5)


def nearest(spots: Spots, point: Point, reach: float) -> Owner | None:
    near = [(math.dist(spot, point), owner) for owner, spot in spots]
    return min(near)[1] if near and min(near)[0] <= reach else None


@lru_cache(maxsize=256)
def _tag(label: str, pixels: int, colour: Colour, filled: bool) -> Surface:
    """A pill on a short point, drawn large and shrunk to smooth its edge."""
    text = lettering(label, pixels, INK if filled else colour)
    height = round(pixels * 1.5)
    width, point = max(height, text.width + pixels), pixels // 2
    large = Surface((3 * width, 3 * (height + point)), pygame.SRCALPHA)
    pill, middle = Rect(0, 0, 3 * width, 3 * height), large.width // 2
    tip = [
        (middle - 3 * point, pill.bottom - 4),
        (middle + 3 * point, pill.bottom - 4),
        (middle, large.height),
    ]
    pygame.draw.polygon(large, colour, tip)
    pygame.draw.rect(large, colour, pill, border_radius=pill.height)
    if not filled:
        pygame.draw.rect(large, INK, pill.inflate(-8, -8), border_radius=pill.height)
    tag = pygame.transform.smoothscale(large, (width, height + point))
    tag.blit(text, text.get_rect(center=(width / 2, height / 2 + 1)))
    return tag


def draw_on_street(frame: Frame, marks: dict[Owner, Mark], wishes: Inspect) -> Spots:
    """Returns where the things are on the screen."""
    style, view, camera = frame.style, frame.view, frame.camera
    corners = [camera.to_screen(view.x + dx * EARSHOT, view.y + dy * EARSHOT) for dx, dy in CORNERS]
    for start, end in zip(corners, corners[1:] + corners[:1], strict=True):
        if inside := frame.free.clipline(start, end):
            pygame.draw.line(style.surface, CYAN, *inside, style.px(3))
    spots: Spots = []
    tags: list[Surface] = []
    places: list[Rect] = []
    # Where two tags would overlap, the user's choice wins and then the nearer. The other is a dot.
    chosen = {wishes.selected, *wishes.solo, *wishes.muted}
    for owner, mark, position, height in sorted(placed(marks, view), key=lambda each: each[0] not in chosen):
        x, y = camera.to_screen(*position, height)
        if not frame.free.collidepoint(x, y):
            continue
        spots.append((owner, (x, y)))
        if owner == wishes.selected:
            pygame.draw.aacircle(style.surface, TEXT, (x, y), max(style.px(16), round(42 * camera.scale)), 1)
        word = "muted" if owner in wishes.muted else "solo" if owner in wishes.solo else ""
        label = f"{mark.label} {word}".strip() or "·"
        colour = colour_of(owner, mark.standing, wishes)
        tag = _tag(label, style.px(11), colour, mark.standing is Standing.SOUNDING)
        place = tag.get_rect(midbottom=(x, y - 8 * camera.scale))
        if place.inflate(-2, -place.height // 2).collidelist(places) < 0:
            tags.append(tag)
            places.append(place)
        else:
            pygame.draw.circle(style.surface, colour, (x, y), style.px(4))
    style.surface.fblits(zip(tags, places, strict=True))
    return spots


def draw_radar(
    sheet: Sheet,
    area: Rect,
    view: View,
    marks: dict[Owner, Mark],
    wishes: Inspect,
    pick: Callable[[Owner, Event], None],
) -> None:
    """The street shows too little for all of earshot."""
    style, surface = sheet.style, sheet.style.surface
    surface.fill(WELL, area)
    radius = area.width / 2 - style.px(4)
    centre_x, centre_y = area.center
    corners = [(centre_x + dx * radius, centre_y + dy * radius) for dx, dy in CORNERS]
    pygame.draw.polygon(surface, mix(WELL, CYAN, 0.1), corners)
    for corner in corners:
        pygame.draw.line(surface, mix(WELL, RULE, 0.7), area.center, corner)
    pygame.draw.aalines(surface, CYAN, True, corners)
    style.write("earshot", (area.left + style.px(4), area.top + style.px(4)), 9, DIM)

    def on_radar(x: float, y: float) -> Point:
        return centre_x + (x - view.x) * radius / EARSHOT, centre_y + (y - view.y) * radius / EARSHOT

    spots = [(owner, on_radar(*position)) for owner, _, position, _ in placed(marks, view)]
    spots += [(car.owner, on_radar(car.x, car.y)) for car in view.vehicles if car.owner not in marks]
    inner = area.inflate(-style.px(6), -style.px(6))
    spots = [spot for spot in spots if inner.collidepoint(spot[1])]
    for owner, point in reversed(spots):
        mark = marks.get(owner)
        colour = colour_of(owner, mark.standing, wishes) if mark else RULE
        sounding = mark is not None and mark.standing is Standing.SOUNDING
        pygame.draw.circle(surface, colour, point, style.px(3 if sounding else 2))
        if owner == wishes.selected:
            pygame.draw.circle(surface, TEXT, point, style.px(6), 1)

    def click(event: Event) -> None:
        if owner := nearest(spots, event.pos, style.px(10)):
            pick(owner, event)

    sheet.on_click(area, click)
