"""Where the world lands on the screen, and how that follows the player."""

import math
from dataclasses import dataclass

from pygame import Rect

from sandbox.scenes.city_map import BLOCK_PIXELS, HEIGHT, WIDTH
from sandbox.scenes.terrain import Point, clamp
from sandbox.scenes.view import View
from sandbox.ui.draw.style import DESIGN_SIZE

EYE_HEIGHT = 1250.0
"""World pixels above the street at zoom 1. What is tall leans away from the middle of the picture."""
TOP_SPEED = 43.0
FAR_ZOOM = 0.62
RESTING_ZOOM = {"foot": 1.3, "car": 1.08, "boat": 1.0, "train": 0.85, "crane": 0.9, "heli": 1.05}
LEAD_FRAMES = 9.0
SHAKE_PIXELS = 12.0


@dataclass(frozen=True, slots=True)
class Camera:
    x: float
    y: float
    """The point of the world that is shown at `centre`."""
    scale: float
    """Screen pixels to a world pixel, at street level."""
    centre: tuple[int, int]
    screen: Rect
    eye: float = EYE_HEIGHT

    def scale_at(self, height: float) -> float:
        return self.scale * self.eye / max(self.eye - height, self.eye / 4)

    def projection(self, height: float = 0.0) -> tuple[float, int, int]:
        """(scale, left, top) such that a world x is at x * scale + left. Whole offsets keep lines steady."""
        scale = self.scale_at(height)
        return scale, self.centre[0] - round(self.x * scale), self.centre[1] - round(self.y * scale)

    def to_screen(self, x: float, y: float, height: float = 0.0) -> Point:
        scale, left, top = self.projection(height)
        return x * scale + left, y * scale + top

    def to_world(self, point: Point) -> Point:
        scale, left, top = self.projection()
        return (point[0] - left) / scale, (point[1] - top) / scale

    def sees(self, x: float, y: float, radius: float) -> bool:
        """Whether anything within `radius` of a point of the street may be in the picture."""
        across = (x - self.x) * self.scale + self.centre[0]
        down = (y - self.y) * self.scale + self.centre[1]
        margin = radius * self.scale
        return -margin < across < self.screen.width + margin and -margin < down < self.screen.height + margin


class Follower:
    """Looks ahead of the player and pulls back with speed."""

    def __init__(self) -> None:
        self._cuts: int | None = None
        self._zoom = 1.0
        self._lead = (0.0, 0.0)

    def follow(self, view: View, elapsed: float, screen: Rect, free: Rect, reach: float = 0.0) -> Camera:
        """`free` is the part of `screen` that no panel covers. A `reach` is shown all round."""
        resting = RESTING_ZOOM[view.riding]
        pace = math.hypot(view.vx, view.vy) / TOP_SPEED if view.riding != "foot" else 0.0
        height = view.altitude / 500 if view.riding == "heli" else 0.0
        zoom = resting + (FAR_ZOOM - resting) * clamp(1.2 * pace + height)
        cut, self._cuts = view.cuts != self._cuts, view.cuts
        self._zoom += (zoom - self._zoom) * (1.0 if cut else 1 - math.exp(-1.6 * elapsed))
        if abs(zoom - self._zoom) < 0.002:
            self._zoom = zoom
        scale = self._zoom * math.sqrt(screen.width * screen.height / math.prod(DESIGN_SIZE))

        most_x, most_y = 0.24 * free.width / scale, 0.22 * free.height / scale
        ease = 1.0 if cut else 1 - math.exp(-2.6 * elapsed)
        lead_x, lead_y = self._lead
        lead_x += (clamp(view.vx * LEAD_FRAMES, -most_x, most_x) - lead_x) * ease
        lead_y += (clamp(view.vy * LEAD_FRAMES, -most_y, most_y) - lead_y) * ease
        self._lead = lead_x, lead_y

        if reach:
            scale = min(free.size) / 2 / reach
            return Camera(view.x, view.y, scale, free.center, screen, EYE_HEIGHT / min(scale, 1.0))
        shake = 0.0 if view.menu else view.shake * SHAKE_PIXELS
        x = view.x + lead_x + shake * math.sin(view.seconds * 71)
        y = view.y + lead_y + shake * math.cos(view.seconds * 59)
        return Camera(x, y, scale, free.center, screen, EYE_HEIGHT / self._zoom)


def touring(seconds: float, screen: Rect) -> Camera:
    """A slow flight round the city, behind the title menu."""
    turn = seconds / 40
    x = BLOCK_PIXELS * WIDTH * (0.5 + 0.25 * math.sin(turn))
    y = BLOCK_PIXELS * HEIGHT * (0.58 - 0.17 * math.cos(turn))
    scale = FAR_ZOOM * math.sqrt(screen.width * screen.height / math.prod(DESIGN_SIZE))
    return Camera(x, y, scale, screen.center, screen)
