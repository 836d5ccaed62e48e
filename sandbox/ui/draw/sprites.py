"""Small pictures: painted once and large, then shrunk and turned as they are needed."""

import math
from collections import OrderedDict
from collections.abc import Callable, Hashable, Sequence
from functools import cache, lru_cache

import numpy as np
import pygame
from pygame import Rect, Surface, draw, transform

from sandbox.scenes.terrain import Point
from sandbox.scenes.view import Colour
from sandbox.ui.draw.style import darker

OVERSAMPLING = 4
CACHE_BYTES = 24 << 20
TURNS = 240
SIZES_PER_OCTAVE = 40
SIZES_PER_LEVEL = 20
"""Turning is sharpest from a picture about twice too large, so there is one for every half octave."""

Art = tuple[Callable[..., Surface], *tuple[Hashable, ...]]
"""A function that paints on a `Canvas`, and its arguments."""


class Canvas:
    """Lengths are world pixels from the middle, and the front is towards +x."""

    def __init__(self, length: float, width: float) -> None:
        self.surface = Surface(
            [2 * math.ceil(side / 2 + 3) * OVERSAMPLING for side in (length, width)], pygame.SRCALPHA
        )
        self._middle = self.surface.get_rect().center

    def _at(self, x: float, y: float) -> tuple[int, int]:
        return self._middle[0] + round(x * OVERSAMPLING), self._middle[1] + round(y * OVERSAMPLING)

    def box(
        self,
        x0: float,
        x1: float,
        half: float,
        colour: Colour,
        radius: float = 0,
        *,
        y: float = 0,
        nose: float = -1,
    ) -> None:
        """From x0 to x1, and `half` to either side of `y`. `nose` is the radius of the front corners."""
        (left, top), (right, bottom) = self._at(x0, y - half), self._at(x1, y + half)
        back, front = (round(r * OVERSAMPLING) for r in (radius, radius if nose < 0 else nose))
        draw.rect(
            self.surface, colour, Rect(left, top, right - left, bottom - top), 0, 0, back, front, back, front
        )

    def pair(self, x0: float, x1: float, y: float, half: float, colour: Colour, radius: float = 0) -> None:
        """A box on each side."""
        self.box(x0, x1, half, colour, radius, y=y)
        self.box(x0, x1, half, colour, radius, y=-y)

    def disc(self, x: float, y: float, radius: float, colour: Colour) -> None:
        draw.circle(self.surface, colour, self._at(x, y), radius * OVERSAMPLING)

    def polygon(self, corners: Sequence[Point], colour: Colour | tuple[int, int, int, int]) -> None:
        draw.polygon(self.surface, colour, [self._at(x, y) for x, y in corners])

    def mirrored(self, side: Sequence[Point], colour: Colour) -> None:
        """A polygon, of which `side` is one half."""
        self.polygon([*side, *((x, -y) for x, y in reversed(side))], colour)

    def line(self, start: Point, end: Point, width: float, colour: Colour) -> None:
        draw.line(self.surface, colour, self._at(*start), self._at(*end), round(width * OVERSAMPLING))


class Sprites:
    """Keeps the most recently used, up to `CACHE_BYTES`."""

    def __init__(self) -> None:
        self._kept: OrderedDict[Hashable, Surface] = OrderedDict()
        self.bytes = 0

    def stamp(
        self, surface: Surface, art: Art, at: Point, scale: float, heading: float = 0.0, opacity: float = 1.0
    ) -> None:
        size, turn = round(math.log2(scale) * SIZES_PER_OCTAVE), round(heading / math.tau * TURNS) % TURNS
        image = self._get((art, size, turn), lambda: self._turned(art, size, turn))
        image.set_alpha(round(255 * opacity))
        surface.blit(image, (round(at[0]) - image.width // 2, round(at[1]) - image.height // 2))

    def _turned(self, art: Art, size: int, turn: int) -> Surface:
        level = (size // SIZES_PER_LEVEL + 2) * SIZES_PER_LEVEL
        shrunk = self._get((art, level), lambda: self._shrunk(art, level))
        return transform.rotozoom(shrunk, -turn * 360 / TURNS, 2 ** ((size - level) / SIZES_PER_OCTAVE))

    def _shrunk(self, art: Art, level: int) -> Surface:
        painted = self._get(art, lambda: art[0](*art[1:]))
        return transform.smoothscale_by(painted, 2 ** (level / SIZES_PER_OCTAVE) / OVERSAMPLING)

    def _get(self, key: Hashable, make: Callable[[], Surface]) -> Surface:
        image = self._kept.get(key)
        if image is not None:
            self._kept.move_to_end(key)
            return image
        image = self._kept[key] = make()
        self.bytes += 4 * image.width * image.height
        while self.bytes > CACHE_BYTES:
            _, oldest = self._kept.popitem(last=False)
            self.bytes -= 4 * oldest.width * oldest.height
        return image


@cache
def _falloff() -> Surface:
    """White in the middle, fading to black at the rim."""
    across = np.linspace(-1, 1, 96)
    grey = 255 * np.clip(1 - np.hypot(across, across[:, None]), 0, 1) ** 1.7
    image = Surface((96, 96), depth=32)
    pygame.surfarray.blit_array(image, np.dstack([grey.astype(np.uint8)] * 3))
    return image


def _coarse(radius: float) -> int:
    """A diameter from a short list, so that the caches below are hit."""
    return round(2 * 1.12 ** round(math.log(max(radius, 1.5), 1.12)))


@lru_cache(maxsize=48)
def _glow(colour: Colour, diameter: int) -> Surface:
    tinted = _falloff().copy()
    tinted.fill(colour, special_flags=pygame.BLEND_RGB_MULT)
    return transform.scale(tinted, (diameter, diameter))


def glow(surface: Surface, at: Point, radius: float, colour: Colour) -> None:
    """Add a pool of light."""
    image = _glow(colour, _coarse(radius))
    surface.blit(image, image.get_rect(center=at), special_flags=pygame.BLEND_RGB_ADD)


@lru_cache(maxsize=64)
def _cloud(colour: Colour, alpha: int) -> Surface:
    down = np.linspace(-1, 1, 64)
    across = down[:, None]
    rim = 0.93 + 0.07 * np.sin(5 * np.arctan2(down, across))
    image = Surface((64, 64), pygame.SRCALPHA)
    shade = np.clip(across + down, 0, 1)[..., None]
    pygame.surfarray.pixels3d(image)[:] = (
        np.array(colour) * (1 - shade) + np.array(darker(colour, 0.15)) * shade
    )
    pygame.surfarray.pixels_alpha(image)[:] = alpha * np.clip(1.9 * (1 - np.hypot(across, down) / rim), 0, 1)
    return image


def puff(surface: Surface, at: Point, radius: float, colour: Colour, opacity: float) -> None:
    """A soft ball of smoke, spray or flame."""
    if (alpha := min(255, 32 * round(8 * opacity))) > 0:
        diameter = max(2, round(2 * radius))
        image = transform.scale(_cloud(colour, alpha), (diameter, diameter))
        surface.blit(image, (at[0] - radius, at[1] - radius))
