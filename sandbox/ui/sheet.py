"""A panel's own picture, drawn only when something has changed, with the places in it that take the mouse."""

from collections.abc import Callable, Sequence
from typing import Literal, TypeVar

import pygame
from pygame import Rect, Surface
from pygame.event import Event

from sandbox.scenes.view import Colour
from sandbox.ui.draw.style import AMBER, INK, MUTED, RULE, TEXT, Style, mix

WELL = (9, 11, 18)
RAISED = mix(INK, RULE, 0.45)
DIM = mix(INK, MUTED, 0.55)
LEAST_HUD_WIDTH = 420
WHEEL_ROWS = 3

Item = TypeVar("Item")


def beside_the_hud(style: Style, wanted: int, least: int) -> int:
    """A side panel's width in pixels, from the design pixels that it would like and that it must have."""
    return max(style.px(least), min(style.px(wanted), style.surface.width - LEAST_HUD_WIDTH))


def minutes_text(seconds: float) -> str:
    return "{}:{:02}".format(*divmod(int(seconds), 60))


class Scroll:
    """The first row of a list that is in sight."""

    def __init__(self) -> None:
        self.first = 0

    def reveal(self, index: int, rows: int) -> None:
        self.first = min(index, max(self.first, index - rows + 1))


class Sheet:
    """Rectangles are in the pixels of its own surface."""

    def __init__(self) -> None:
        self.area = Rect(0, 0, 0, 0)
        self.style = Style(Surface((1, 1)))
        self.stale = True
        self._drawn_from: object = None
        self._clicks: list[tuple[Rect, Callable[[Event], object]]] = []
        self._wheels: list[tuple[Rect, Scroll]] = []
        self._pointer = (0, 0)

    def show(self, window: Style, area: Rect, source: object, paint: Callable[[], None]) -> None:
        """Copy it to `area`, after calling `paint` if `source` is another object than the last time."""
        if area != self.area or window.scale != self.style.scale:
            self.area, self.stale = area, True
            self.style = Style(Surface(area.size, 0, window.surface), window.scale)
        if self.stale or source is not self._drawn_from:
            self.stale, self._drawn_from, self._clicks, self._wheels = False, source, [], []
            self.style.surface.fill(INK)
            paint()
        window.surface.blit(self.style.surface, area)

    def handle(self, event: Event) -> bool:
        """Whether it was a click or a turn of the wheel on the sheet."""
        if event.type in (pygame.MOUSEMOTION, pygame.MOUSEBUTTONDOWN):
            self._pointer = event.pos[0] - self.area.left, event.pos[1] - self.area.top
        if not self.style.surface.get_rect().collidepoint(self._pointer):
            return False
        if event.type == pygame.MOUSEWHEEL:
            for area, scroll in self._wheels:
                if area.collidepoint(self._pointer):
                    scroll.first -= WHEEL_ROWS * event.y
        elif event.type != pygame.MOUSEBUTTONDOWN:
            return False
        elif event.button in (pygame.BUTTON_LEFT, pygame.BUTTON_RIGHT):
            for area, act in reversed(self._clicks):
                if area.collidepoint(self._pointer):
                    act(Event(event.type, button=event.button, pos=self._pointer))
                    break
        self.stale = True
        return True

    def on_click(self, area: Rect, act: Callable[[Event], object]) -> None:
        """Where two overlap, the later one has the click."""
        self._clicks.append((area, act))

    def button(
        self,
        label: str,
        at: tuple[int, int],
        act: Callable[[], object] | None,
        *,
        key: str = "",
        lit: Colour | None = None,
        anchor: Literal["midleft", "midright"] = "midleft",
        width: int = 0,
    ) -> Rect:
        """With no `act` it is greyed out."""
        style, px = self.style, self.style.px
        area = Rect(0, 0, width or self.button_width(label, key), px(24))
        setattr(area, anchor, at)
        style.plate(area, lit or RAISED, 255, 5)
        left = style.key(key, (area.left + px(3), area.centery)).right + px(6) if key else area.left + px(8)
        colour = INK if lit else TEXT if act else DIM
        style.write(label, (left, area.centery + 1), 12, colour, "midleft")
        if act:
            self.on_click(area, lambda _: act())
        return area

    def button_width(self, label: str, key: str = "") -> int:
        style = self.style
        return style.width(label, 12) + style.px(16) + (style.key_width(key) + style.px(1) if key else 0)

    def text(self, text: str, area: Rect, size: int = 12, colour: Colour = TEXT) -> Rect:
        """One line from the left of `area`, cut short to fit."""
        style = self.style
        return style.write(style.fit(text, size, area.width), area.midleft, size, colour, "midleft")

    def series(self, parts: Sequence[str], area: Rect, size: int, colour: Colour) -> None:
        """One line of as many whole parts as fit, and a count of the rest."""
        line = ""
        for count in range(len(parts), 0, -1):
            line = " · ".join(parts[:count]) + f" · {len(parts) - count} more" * (count < len(parts))
            if self.style.fit(line, size, area.width) == line:
                break
        self.text(line, area, size, colour)

    def rows(self, area: Rect, items: Sequence[Item], height: int, scroll: Scroll) -> list[tuple[Item, Rect]]:
        """The items in sight, each with its place. A scroll bar is drawn just to the right of `area`."""
        count = area.height // height
        scroll.first = max(0, min(scroll.first, len(items) - count))
        self._wheels.append((area, scroll))
        if len(items) > count > 0:
            track = Rect(area.right + self.style.px(3), area.top, self.style.px(3), count * height)
            length = max(track.height * count // len(items), self.style.px(6))
            top = track.top + (track.height - length) * scroll.first // (len(items) - count)
            self.style.surface.fill(RAISED, track)
            self.style.surface.fill(AMBER, (track.left, top, track.width, length))

            def jump(click: Event) -> None:
                scroll.first = (click.pos[1] - track.top) * len(items) // track.height - count // 2

            self.on_click(track.inflate(self.style.px(6), 0), jump)
        shown = items[scroll.first : scroll.first + count]
        return [
            (item, Rect(area.left, area.top + n * height, area.width, height)) for n, item in enumerate(shown)
        ]


def take_top(area: Rect, height: int, gap: int = 0) -> Rect:
    """Cut a strip off `area`, which is left with the rest."""
    strip = Rect(area.topleft, (area.width, height))
    area.update(area.left, strip.bottom + gap, area.width, area.height - height - gap)
    return strip


def take_bottom(area: Rect, height: int, gap: int = 0) -> Rect:
    area.height -= height + gap
    return Rect(area.left, area.bottom + gap, area.width, height)


def take_left(area: Rect, width: int, gap: int = 0) -> Rect:
    strip = Rect(area.topleft, (width, area.height))
    area.update(strip.right + gap, area.top, area.width - width - gap, area.height)
    return strip


def take_right(area: Rect, width: int, gap: int = 0) -> Rect:
    area.width -= width + gap
    return Rect(area.right + gap, area.top, width, area.height)
