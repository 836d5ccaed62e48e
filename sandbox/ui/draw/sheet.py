"""Flat shapes that never move, drawn afresh at each frame's zoom.

Filling the few hundred that are in sight is quicker than scaling a ready picture, stays sharp, and needs no
cache of pixels.
"""

from collections.abc import Sequence
from functools import cached_property

import numpy as np
from numpy.typing import NDArray
from pygame import Surface, draw

from sandbox.scenes.city_map import BLOCK_PIXELS
from sandbox.scenes.terrain import Point
from sandbox.scenes.view import Colour
from sandbox.ui.draw.camera import Camera

Box = tuple[float, float, float, float]
"""(x0, y0, x1, y1)"""

THIN_BLOCKS = 0.2
"""Anything thinner keeps one width wherever it falls between pixels."""


class Sheet:
    """Add shapes, in blocks and from the bottom up; then draw it as often as you like."""

    def __init__(self) -> None:
        self._boxes: list[Box] = []
        self._shapes: list[tuple[Colour, Sequence[Point] | None]] = []
        """A box has no corners of its own, and a disc an empty list."""

    def box(self, x0: float, y0: float, x1: float, y1: float, colour: Colour) -> None:
        self._boxes.append((min(x0, x1), min(y0, y1), max(x0, x1), max(y0, y1)))
        self._shapes.append((colour, None))

    def outline(self, x0: float, y0: float, x1: float, y1: float, width: float, colour: Colour) -> None:
        for edge in (
            (x0, y0, x1, y0 + width),
            (x0, y1 - width, x1, y1),
            (x0, y0, x0 + width, y1),
            (x1 - width, y0, x1, y1),
        ):
            self.box(*edge, colour)

    def disc(self, x: float, y: float, radius: float, colour: Colour) -> None:
        self._boxes.append((x - radius, y - radius, x + radius, y + radius))
        self._shapes.append((colour, ()))

    def polygon(self, corners: Sequence[Point], colour: Colour) -> None:
        xs, ys = zip(*corners, strict=True)
        self._boxes.append((min(xs), min(ys), max(xs), max(ys)))
        self._shapes.append((colour, corners))

    @cached_property
    def _edges(self) -> NDArray[np.float64]:
        return np.array(self._boxes).T.copy()

    def draw(self, surface: Surface, camera: Camera, height: float = 0.0, shift: Point = (0, 0)) -> None:
        """`height` and `shift` are world pixels."""
        scale, left, top = camera.projection(height)
        left, top = left + round(shift[0] * scale), top + round(shift[1] * scale)
        scale *= BLOCK_PIXELS
        clip = surface.get_clip()
        x0, y0, x1, y1 = self._edges
        (seen,) = np.nonzero(
            (x1 > (clip.left - left) / scale)
            & (x0 < (clip.right - left) / scale)
            & (y1 > (clip.top - top) / scale)
            & (y0 < (clip.bottom - top) / scale)
        )
        edges = self._edges[:, seen] * scale
        start, extent = np.rint(edges[:2]), edges[2:] - edges[:2]
        size = np.where(
            extent < THIN_BLOCKS * scale, np.maximum(np.rint(extent), 1), np.rint(edges[2:]) - start
        )
        rects = np.concatenate((start + np.array([[left], [top]]), size)).T.astype(int).tolist()
        shapes = self._shapes
        for index, rect in zip(seen.tolist(), rects, strict=True):
            colour, corners = shapes[index]
            if corners is None:
                surface.fill(colour, clip.clip(rect))
            elif corners:
                points = [(round(x * scale) + left, round(y * scale) + top) for x, y in corners]
                draw.polygon(surface, colour, points)
            else:
                radius = rect[2] / 2
                draw.circle(surface, colour, (rect[0] + radius, rect[1] + radius), max(radius, 1))
