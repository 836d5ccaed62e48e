"""The sample browser in the window: what its keys and clicks ask for. It covers the paused game."""

import time
from collections.abc import Callable
from functools import partial
from pathlib import Path

import pygame
from pygame.event import Event

from sandbox.ui.browser.choices import Choices
from sandbox.ui.browser.page import Page
from sandbox.ui.draw.style import Style
from sandbox.ui.keyboard import REQUESTS, is_character, is_shortcut
from sandbox.ui.link import AudioLink
from sandbox.ui.messages import ClosePanel, Dropped
from sandbox.ui.panel import PANELS, Frame
from sandbox.ui.sheet import Sheet

REPEAT_AFTER_SECONDS, REPEAT_SECONDS = 0.35, 0.06
REPEATING = (
    pygame.KSCAN_UP,
    pygame.KSCAN_DOWN,
    pygame.KSCAN_LEFT,
    pygame.KSCAN_RIGHT,
    pygame.KSCAN_BACKSPACE,
)
PAGE_ROWS = 10
LONGEST_SEARCH = 60
WINDOW_KEYS = {
    pygame.KSCAN_ESCAPE,
    pygame.KSCAN_F1,
    *REQUESTS,
    *(code for key in PANELS for code in key.scancodes),
}
"""Any other key would drive the paused game."""


class Browser:
    def __init__(self, link: AudioLink) -> None:
        self._link = link
        self._choices = Choices(link)
        self._sheet = Sheet()
        self._page = Page(self._sheet, self._choices)
        self._held: Event | None = None
        self._repeat_at = 0.0

    def side_width(self, style: Style) -> int:
        return 0

    def reach(self) -> float:
        return 0.0

    def handle(self, event: Event, frame: Frame) -> bool:
        self._sheet.stale = True
        if event.type == pygame.DROPFILE:
            entry = self._choices.asked.entry
            self._choices.show_replacement()
            self._link.send(Dropped(Path(event.file), (entry.bank, entry.number)))
            return True
        if event.type in (pygame.KEYUP, pygame.WINDOWFOCUSLOST):
            self._held = None
        if event.type != pygame.KEYDOWN or is_shortcut(event):
            return self._page.drag(event) or self._sheet.handle(event)
        self._held = event if event.scancode in REPEATING else None
        self._repeat_at = time.monotonic() + REPEAT_AFTER_SECONDS
        return self._press(event)

    def draw_on_map(self, frame: Frame) -> None:
        pass

    def draw(self, frame: Frame) -> None:
        self._choices.browsing = frame.snapshot.browsing
        if self._held and time.monotonic() >= self._repeat_at:
            self._repeat_at = time.monotonic() + REPEAT_SECONDS
            self._press(self._held)
        area = frame.style.surface.get_rect()
        self._sheet.show(frame.style, area, frame.snapshot, partial(self._page.paint, frame.snapshot))

    def close(self) -> None:
        self._link.send(ClosePanel())

    def _press(self, event: Event) -> bool:
        choices = self._choices
        if choices.typing:
            if event.scancode in (pygame.KSCAN_ESCAPE, pygame.KSCAN_RETURN):
                choices.end_search(keep=event.scancode == pygame.KSCAN_RETURN)
                return True
            if event.scancode == pygame.KSCAN_BACKSPACE:
                choices.find(choices.search[:-1])
                return True
            if is_character(event):
                choices.find((choices.search + event.unicode)[:LONGEST_SEARCH])
                return True
        if act := self._keys().get(event.scancode):
            act()
        return event.scancode not in WINDOW_KEYS

    def _keys(self) -> dict[int, Callable[[], None]]:
        choices = self._choices
        return {
            pygame.KSCAN_UP: partial(choices.move, -1),
            pygame.KSCAN_DOWN: partial(choices.move, 1),
            pygame.KSCAN_PAGEUP: partial(choices.move, -PAGE_ROWS),
            pygame.KSCAN_PAGEDOWN: partial(choices.move, PAGE_ROWS),
            pygame.KSCAN_LEFT: partial(choices.nudge_speed, -1),
            pygame.KSCAN_RIGHT: partial(choices.nudge_speed, 1),
            pygame.KSCAN_Q: partial(choices.next_group, -1),
            pygame.KSCAN_E: partial(choices.next_group, 1),
            pygame.KSCAN_SPACE: choices.play_or_stop,
            pygame.KSCAN_RETURN: choices.play,
            pygame.KSCAN_G: choices.switch_rules,
            pygame.KSCAN_C: choices.compare,
            pygame.KSCAN_Y: choices.next_city,
            pygame.KSCAN_F: choices.begin_search,
            pygame.KSCAN_SLASH: choices.begin_search,
            pygame.KSCAN_DELETE: choices.restore,
        }


def open_panel(link: AudioLink) -> Browser:
    return Browser(link)
