"""Buildings, and the covers that fade as the player passes under them."""

from functools import cache

from pygame import Rect, Surface, draw

from sandbox.scenes import city_map
from sandbox.scenes.city_map import BLOCK_PIXELS, Building
from sandbox.scenes.terrain import Point, clamp
from sandbox.scenes.view import Colour, View
from sandbox.ui.draw.camera import Camera
from sandbox.ui.draw.roofs import cover_sheet, roof_sheet
from sandbox.ui.draw.sprites import OVERSAMPLING, Canvas, Sprites
from sandbox.ui.draw.style import AMBER, TEXT, darker, lettering, lighter, mix

STOREY_HEIGHT = 40
COVER_HEIGHT = 44
LONGEST_SHADOW_BLOCKS = 3
FADED = 0.12
"""The opacity of a cover with the player under it."""
WINDOW = (52, 72, 104)


def _sign(text: str) -> Surface:
    letters = lettering(text, 30 * OVERSAMPLING, TEXT)
    canvas = Canvas(letters.width / OVERSAMPLING + 26, 48)
    half = letters.width / OVERSAMPLING / 2 + 13
    canvas.box(-half, half, 24, AMBER, 8)
    canvas.box(2 - half, half - 2, 22, (32, 40, 62), 6)
    canvas.surface.blit(
        letters, letters.get_rect(center=canvas.surface.get_rect().center).move(0, OVERSAMPLING)
    )
    return canvas.surface


def screen_rect(camera: Camera, rect: city_map.Rect, height: float = 0.0) -> Rect:
    scale, left, top = camera.projection(height)
    x0, y0, x1, y1 = (round(edge * BLOCK_PIXELS * scale) for edge in rect)
    return Rect(x0 + left, y0 + top, x1 - x0, y1 - y0)


def buildings_in_sight(camera: Camera, area: Rect) -> list[tuple[Building, Rect]]:
    """Each that stands in `area` or may shade it, and its foot on the screen."""
    left, top = (edge / BLOCK_PIXELS - LONGEST_SHADOW_BLOCKS for edge in camera.to_world(area.topleft))
    right, bottom = (edge / BLOCK_PIXELS for edge in camera.to_world(area.bottomright))
    return [
        (building, screen_rect(camera, rect))
        for building in city_map.BUILDINGS
        if (rect := building.rect).x1 > left and rect.x0 < right and rect.y1 > top and rect.y0 < bottom
    ]


def _draw_wall(
    surface: Surface,
    foot: tuple[Point, Point],
    top: tuple[Point, Point],
    colour: Colour,
    storeys: int,
    bays: int,
) -> None:
    """Windows are bands of glass with piers across them: far fewer shapes than one for each."""
    (ax, ay), (bx, by) = foot
    (cx, cy), (dx, dy) = top

    def patch(paint: Colour, start: float, end: float, low: float, high: float) -> None:
        x0, y0, x1, y1 = (
            ax + (cx - ax) * low,
            ay + (cy - ay) * low,
            bx + (dx - bx) * low,
            by + (dy - by) * low,
        )
        x2, y2, x3, y3 = (
            ax + (cx - ax) * high,
            ay + (cy - ay) * high,
            bx + (dx - bx) * high,
            by + (dy - by) * high,
        )
        corners = (
            (x0 + (x1 - x0) * start, y0 + (y1 - y0) * start),
            (x0 + (x1 - x0) * end, y0 + (y1 - y0) * end),
            (x2 + (x3 - x2) * end, y2 + (y3 - y2) * end),
            (x2 + (x3 - x2) * start, y2 + (y3 - y2) * start),
        )
        draw.polygon(surface, paint, corners)

    draw.polygon(surface, colour, (*foot, top[1], top[0]))
    depth = abs(cy - ay) if ay == by else abs(cx - ax)
    if bays and depth > 2 * storeys:
        glass = mix(colour, WINDOW, clamp((depth / storeys - 2) / 4, 0, 0.85))
        pier = 0.2 / bays
        for storey in range(storeys):
            patch(glass, pier, 1 - pier, (storey + 0.3) / storeys, (storey + 0.75) / storeys)
        for bay in range(1, bays):
            patch(colour, bay / bays - pier, bay / bays + pier, 0, 1)
    draw.aaline(surface, colour, foot[0], top[0])
    draw.aaline(surface, colour, foot[1], top[1])


@cache
def _wall_colours(colour: Colour) -> tuple[Colour, ...]:
    """North, west, east and south. The sun is in the north-west of the picture."""
    return lighter(colour, 0.06), darker(colour, 0.08), darker(colour, 0.36), darker(colour, 0.46)


class Skyline:
    def __init__(self, sprites: Sprites) -> None:
        self._sprites = sprites
        self._opacity: dict[city_map.Roof, float] = {}

    def draw_buildings(
        self, surface: Surface, camera: Camera, buildings: list[tuple[Building, Rect]]
    ) -> None:
        """Each leans away from the middle, over those farther out, so they go first."""
        x, y = camera.centre

        def distance(item: tuple[Building, Rect]) -> int:
            foot = item[1]
            return max(foot.left - x, x - foot.right, 0) + max(foot.top - y, y - foot.bottom, 0)

        for building, foot in sorted(buildings, key=distance, reverse=True):
            height = building.storeys * STOREY_HEIGHT
            top = screen_rect(camera, building.rect, height)
            if not surface.get_clip().colliderect(foot.union(top)):
                continue
            x0, y0, x1, y1 = building.rect
            walls = (
                (top.top > foot.top, "topleft", "topright", x1 - x0),
                (top.left > foot.left, "topleft", "bottomleft", y1 - y0),
                (top.right < foot.right, "topright", "bottomright", y1 - y0),
                (top.bottom < foot.bottom, "bottomleft", "bottomright", x1 - x0),
            )
            blind = min(x1 - x0, y1 - y0) == 1
            for (seen, a, b, blocks), colour in zip(walls, _wall_colours(building.colour), strict=True):
                if seen:
                    ends = (getattr(foot, a), getattr(foot, b)), (getattr(top, a), getattr(top, b))
                    _draw_wall(surface, *ends, colour, building.storeys, 0 if blind else blocks * 3 // 2)
            if surface.get_clip().colliderect(top):
                roof_sheet(building).draw(surface, camera, height)
                if building.sign:
                    self._sprites.stamp(surface, (_sign, building.sign), top.center, camera.scale_at(height))

    def draw_covers(
        self, surface: Surface, scratch: Surface, camera: Camera, view: View, elapsed: float
    ) -> None:
        x, y = view.x / BLOCK_PIXELS, view.y / BLOCK_PIXELS
        soon_x, soon_y = x + 12 * view.vx / BLOCK_PIXELS, y + 12 * view.vy / BLOCK_PIXELS
        for cover in city_map.ROOFS:
            under = cover.rect.grown(1).holds(x, y) or cover.rect.holds(soon_x, soon_y)
            target = FADED if under and view.altitude < COVER_HEIGHT else 1.0
            opacity = self._opacity.get(cover, target)
            self._opacity[cover] = opacity = opacity + clamp(target - opacity, -2.5 * elapsed, 4 * elapsed)
            area = screen_rect(camera, cover.rect, COVER_HEIGHT).clip(surface.get_clip())
            if not area:
                continue
            if opacity > 0.99:
                cover_sheet(cover).draw(surface, camera, COVER_HEIGHT)
            else:
                scratch.set_clip(area)
                cover_sheet(cover).draw(scratch, camera, COVER_HEIGHT)
                scratch.set_alpha(round(255 * opacity))
                surface.blit(scratch, area, area)
                scratch.set_alpha(None)
