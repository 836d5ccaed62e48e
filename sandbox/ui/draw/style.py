"""The palette, text and plates that the HUD, the menus and the panels share."""

from bisect import bisect_right
from functools import cache, lru_cache
from typing import Literal

import pygame
from pygame import Rect, Surface, freetype

from sandbox.scenes.terrain import Point, clamp
from sandbox.scenes.view import Colour

Anchor = Literal[
    "topleft", "midtop", "topright", "midleft", "center", "midright", "bottomleft", "midbottom", "bottomright"
]

DESIGN_SIZE = (1280, 720)
"""Sizes given to a `Style` are pixels of a window this large."""

INK = (16, 19, 28)
RULE = (66, 74, 94)
TEXT = (242, 244, 248)
MUTED = (164, 174, 194)
AMBER = (255, 198, 64)
CYAN = (92, 214, 232)
GREEN = (116, 220, 134)
RED = (255, 104, 96)
WHITE = (255, 255, 255)


def mix(a: Colour, b: Colour, share_of_b: float) -> Colour:
    return (
        round(a[0] + (b[0] - a[0]) * share_of_b),
        round(a[1] + (b[1] - a[1]) * share_of_b),
        round(a[2] + (b[2] - a[2]) * share_of_b),
    )


def darker(colour: Colour, share: float) -> Colour:
    return mix(colour, (14, 16, 34), share)


def lighter(colour: Colour, share: float) -> Colour:
    return mix(colour, (255, 250, 238), share)


@cache
def _font() -> freetype.Font:
    """pygame's bundled font. `pygame.font` would apply its kerning table, which tears words apart."""
    freetype.init()
    font = freetype.Font(None, ucs4=True)
    font.pad = True
    return font


def _printable(text: str) -> str:
    """The names and tags of users' files can hold NUL and lone surrogates."""
    return text if text.isprintable() else "".join(c if c.isprintable() else " " for c in text)


@lru_cache(maxsize=768)
def lettering(text: str, pixels: int, colour: Colour) -> Surface:
    """One line of text. The surface is shared: do not draw on it."""
    return _font().render(_printable(text), colour, size=pixels)[0]


def _text_width(text: str, pixels: int) -> int:
    return _font().get_rect(text, size=pixels).width


@lru_cache(maxsize=512)
def _wrapped(text: str, pixels: int, width: int) -> tuple[str, ...]:
    lines: list[str] = []
    for word in _printable(text).split():
        if lines and _text_width(f"{lines[-1]} {word}", pixels) <= width:
            lines[-1] += f" {word}"
        else:
            while (length := _fitting_length(word, pixels, width)) < len(word):
                lines.append(word[:length])
                word = word[length:]
            lines.append(word)
    return tuple(lines)


@lru_cache(maxsize=512)
def _fitting_length(text: str, pixels: int, width: int) -> int:
    """How many characters fit in `width`, and at least one."""
    lengths = range(1, len(text) + 1)
    return max(1, bisect_right(lengths, width, key=lambda n: _text_width(text[:n], pixels)))


@lru_cache(maxsize=64)
def _corners(radius: int, colour: Colour, alpha: int) -> Surface:
    disc = Surface((8 * radius, 8 * radius), pygame.SRCALPHA)
    disc.fill((*colour, 0))
    pygame.draw.circle(disc, (*colour, alpha), disc.get_rect().center, 4 * radius)
    return pygame.transform.smoothscale(disc, (2 * radius, 2 * radius))


@lru_cache(maxsize=16)
def _tile(colour: Colour, alpha: int) -> Surface:
    tile = Surface((256, 128), pygame.SRCALPHA)
    tile.fill((*colour, alpha))
    return tile


def tint(surface: Surface, area: Rect, colour: Colour, alpha: int) -> None:
    """Lay a translucent colour over `area`."""
    if alpha == 255:
        pygame.draw.rect(surface, colour, area)
        return
    tile = _tile(colour, alpha)
    for y in range(area.top, area.bottom, tile.height):
        for x in range(area.left, area.right, tile.width):
            surface.blit(tile, (x, y), (0, 0, area.right - x, area.bottom - y))


class Style:
    """Draws on one surface. Places and widths are its pixels; text sizes and radii are design pixels."""

    def __init__(self, surface: Surface, scale: float | None = None) -> None:
        self.surface = surface
        fit = min(surface.width / DESIGN_SIZE[0], surface.height / DESIGN_SIZE[1])
        # Small windows keep their text readable, and show less instead.
        self.scale = scale or max(fit, min(0.85, fit * 1.4))

    def px(self, design_pixels: float) -> int:
        return max(1, round(design_pixels * self.scale))

    def width(self, text: str, size: int) -> int:
        return lettering(text, self.px(size), TEXT).width

    def fit(self, text: str, size: int, width: int) -> str:
        """`text`, cut short with an ellipsis if it is wider than `width`."""
        text = _printable(text)
        if _fitting_length(text, self.px(size), width) >= len(text):
            return text
        return text[: _fitting_length(text, self.px(size), width - self.px(size))].rstrip() + "…"

    def wrap(self, text: str, size: int, width: int) -> tuple[str, ...]:
        return _wrapped(text, self.px(size), width)

    def write(
        self,
        text: str,
        at: Point,
        size: int = 14,
        colour: Colour = TEXT,
        anchor: Anchor = "topleft",
        *,
        shadow: bool = False,
    ) -> Rect:
        image = lettering(text, self.px(size), colour)
        place = image.get_rect(**{anchor: at})
        if shadow:
            drop = self.px(size / 14)
            self.surface.blit(lettering(text, self.px(size), INK), place.move(drop, drop))
        self.surface.blit(image, place)
        return place

    def plate(self, area: Rect, colour: Colour = INK, alpha: int = 216, radius: int = 10) -> None:
        """A translucent rounded box. With alpha 255 it costs a quarter as much."""
        r = min(self.px(radius), area.width // 2, area.height // 2)
        if r <= 0:
            return
        corners = _corners(r, colour, alpha)
        for x, from_x in ((area.left, 0), (area.right - r, r)):
            for y, from_y in ((area.top, 0), (area.bottom - r, r)):
                self.surface.blit(corners, (x, y), (from_x, from_y, r, r))
        tint(self.surface, area.inflate(0, -2 * r), colour, alpha)
        for y in (area.top, area.bottom - r):
            tint(self.surface, Rect(area.left + r, y, area.width - 2 * r, r), colour, alpha)

    def bar(self, area: Rect, share: float, colour: Colour = AMBER) -> None:
        """A meter, filled from the left."""
        self.plate(area, RULE, 255, 4)
        self.plate(Rect(area.topleft, (round(area.width * clamp(share)), area.height)), colour, 255, 4)

    def key_width(self, label: str) -> int:
        return max(self.px(20), self.width(label, 11) + self.px(12))

    def key(self, label: str, midleft: Point) -> Rect:
        """A key cap."""
        cap = _key_cap(label, self.scale)
        place = cap.get_rect(midleft=midleft)
        self.surface.blit(cap, place)
        return place


@lru_cache(maxsize=96)
def _key_cap(label: str, scale: float) -> Surface:
    sizes = Style(Surface((0, 0)), scale)
    cap = Surface((sizes.key_width(label), sizes.px(19)), pygame.SRCALPHA)
    style, area = Style(cap, scale), cap.get_rect()
    style.plate(area, (222, 227, 236), 255, 4)
    style.write(label, (area.centerx, area.centery + 1), 11, INK, "center")
    return cap
