"""Keys, by their position on the keyboard, as controls and requests."""

import pygame
from pygame.event import Event

from sandbox.scenes.city_map import ATTRACTIONS
from sandbox.scenes.controls import Controls, Press
from sandbox.ui.messages import NextPlayer, Request, SaveDrive, SaveRecent

FORWARD = (pygame.KSCAN_UP, pygame.KSCAN_W)
BACKWARD = (pygame.KSCAN_DOWN, pygame.KSCAN_S)
LEFT = (pygame.KSCAN_LEFT, pygame.KSCAN_A)
RIGHT = (pygame.KSCAN_RIGHT, pygame.KSCAN_D)
HELP_KEYS = (pygame.KSCAN_F1, pygame.KSCAN_SLASH)

PRESSES = {
    pygame.KSCAN_RETURN: Press.USE,
    pygame.KSCAN_KP_ENTER: Press.USE,
    pygame.KSCAN_SPACE: Press.HANDBRAKE,
    pygame.KSCAN_H: Press.HORN,
    pygame.KSCAN_F: Press.FIRE,
    pygame.KSCAN_X: Press.NEXT_WEAPON,
    pygame.KSCAN_E: Press.NEXT_STATION,
    pygame.KSCAN_Q: Press.PREVIOUS_STATION,
    pygame.KSCAN_T: Press.NEXT_TRACK,
    pygame.KSCAN_R: Press.RESET,
    pygame.KSCAN_ESCAPE: Press.PAUSE,
    pygame.KSCAN_P: Press.PAUSE,
}
MENU_KEYS = {
    **dict.fromkeys(FORWARD, Press.UP),
    **dict.fromkeys(BACKWARD, Press.DOWN),
    **dict.fromkeys(LEFT, Press.LEFT),
    **dict.fromkeys(RIGHT, Press.RIGHT),
    pygame.KSCAN_SPACE: Press.SELECT,
    pygame.KSCAN_BACKSPACE: Press.DELETE,
}
ATTRACTION_KEYS: dict[int, str] = {
    getattr(pygame, f"{row}{attraction.key}"): attraction.name
    for attraction in ATTRACTIONS
    for row in ("KSCAN_", "KSCAN_KP_")
}
REQUESTS: dict[int, Request] = {
    **dict.fromkeys((pygame.KSCAN_TAB, pygame.KSCAN_N), NextPlayer()),
    **dict.fromkeys((pygame.KSCAN_F9, pygame.KSCAN_K), SaveDrive()),
    **dict.fromkeys((pygame.KSCAN_F10, pygame.KSCAN_L), SaveRecent()),
}


def is_shortcut(event: Event) -> bool:
    """Whether a key press is meant for the desktop, as Alt+Tab is."""
    return bool(event.mod & (pygame.KMOD_LALT | pygame.KMOD_GUI))


def is_character(event: Event) -> bool:
    return bool(event.unicode and event.unicode.isprintable())


class Keyboard:
    def __init__(self) -> None:
        self._down: set[int] = set()
        self._tapped: set[int] = set()
        self._presses: list[Press] = []
        self._attraction = ""
        self._typed = ""

    def press(self, scancode: int, *, in_menu: bool) -> None:
        if press := (MENU_KEYS.get(scancode) if in_menu else None) or PRESSES.get(scancode):
            self._presses.append(press)
        # The Space that chooses Continue must not go on to land the helicopter.
        if press != Press.SELECT:
            self._down.add(scancode)
            self._tapped.add(scancode)
        self._attraction = ATTRACTION_KEYS.get(scancode, self._attraction)

    def release(self, scancode: int) -> None:
        self._down.discard(scancode)

    def stand_in(self, presses: tuple[Press, ...]) -> None:
        """For keys that the mouse has pressed."""
        self._presses += presses

    def type(self, text: str) -> None:
        self._typed += text

    def change_focus(self, *, gained: bool) -> None:
        """A key that goes up in another window is never heard of, so all are let go."""
        self._presses.append(Press.FOCUS_GAINED if gained else Press.FOCUS_LOST)
        if not gained:
            self._down.clear()
            self._tapped.clear()

    def read(self) -> Controls:
        """What is held, and what was pressed since the last reading."""
        down = self._down | self._tapped
        controls = Controls(
            throttle=down.isdisjoint(BACKWARD) - down.isdisjoint(FORWARD),
            steer=down.isdisjoint(LEFT) - down.isdisjoint(RIGHT),
            handbrake=pygame.KSCAN_SPACE in down,
            horn=pygame.KSCAN_H in down,
            fire=pygame.KSCAN_F in down,
            presses=tuple(self._presses),
            attraction=self._attraction,
            typed=self._typed,
        )
        self._tapped.clear()
        self._presses.clear()
        self._attraction = self._typed = ""
        return controls
