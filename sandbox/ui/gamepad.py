"""Gamepads, through SDL's controller API, which gives them all one layout."""

import logging
import math
from dataclasses import replace

import pygame
from pygame._sdl2 import controller
from pygame.event import Event

from sandbox.scenes.city_map import ATTRACTIONS
from sandbox.scenes.controls import Controls, Press

DEAD_ZONE = 0.18
AXIS_RANGE = 32767
HELP_BUTTON = pygame.CONTROLLER_BUTTON_BACK
PLAYER_BUTTON = pygame.CONTROLLER_BUTTON_RIGHTSTICK

PRESSES = {
    pygame.CONTROLLER_BUTTON_Y: Press.USE,
    pygame.CONTROLLER_BUTTON_A: Press.HANDBRAKE,
    pygame.CONTROLLER_BUTTON_B: Press.HORN,
    pygame.CONTROLLER_BUTTON_X: Press.FIRE,
    pygame.CONTROLLER_BUTTON_RIGHTSHOULDER: Press.NEXT_WEAPON,
    pygame.CONTROLLER_BUTTON_LEFTSHOULDER: Press.RESET,
    pygame.CONTROLLER_BUTTON_DPAD_RIGHT: Press.NEXT_STATION,
    pygame.CONTROLLER_BUTTON_DPAD_LEFT: Press.PREVIOUS_STATION,
    pygame.CONTROLLER_BUTTON_DPAD_UP: Press.NEXT_TRACK,
    pygame.CONTROLLER_BUTTON_START: Press.PAUSE,
}
MENU_BUTTONS = {
    pygame.CONTROLLER_BUTTON_DPAD_UP: Press.UP,
    pygame.CONTROLLER_BUTTON_DPAD_DOWN: Press.DOWN,
    pygame.CONTROLLER_BUTTON_DPAD_LEFT: Press.LEFT,
    pygame.CONTROLLER_BUTTON_DPAD_RIGHT: Press.RIGHT,
    pygame.CONTROLLER_BUTTON_A: Press.SELECT,
    pygame.CONTROLLER_BUTTON_B: Press.BACK,
    pygame.CONTROLLER_BUTTON_X: Press.DELETE,
    pygame.CONTROLLER_BUTTON_START: Press.PAUSE,
}

log = logging.getLogger("sandbox")


class Gamepads:
    """All that are plugged in, as one. SDL announces those present at the start like any other."""

    def __init__(self) -> None:
        self._open: list[controller.Controller] = []
        self._axes: dict[int, float] = {}
        self._down: set[int] = set()
        self._presses: list[Press] = []
        self._attraction = ""
        self._jumps = 0

    @staticmethod
    def start() -> None:
        """Looking for devices can take a while, so the window does it after its first picture."""
        try:
            controller.init()
        except pygame.error as error:
            log.warning("gamepads are off: %s", error)

    def handle(self, event: Event, *, in_menu: bool) -> None:
        if event.type == pygame.CONTROLLERDEVICEADDED:
            try:
                self._open.append(controller.Controller(event.device_index))
            except pygame.error as error:
                log.warning("a gamepad cannot be used: %s", error)
        elif event.type == pygame.CONTROLLERDEVICEREMOVED:
            self._open = [pad for pad in self._open if pad.attached()]
            self.let_go()
        elif event.type == pygame.CONTROLLERAXISMOTION:
            value = event.value / AXIS_RANGE
            self._axes[event.axis] = math.copysign(max(0.0, abs(value) - DEAD_ZONE) / (1 - DEAD_ZONE), value)
        elif event.type == pygame.CONTROLLERBUTTONUP:
            self._down.discard(event.button)
        elif event.type == pygame.CONTROLLERBUTTONDOWN:
            if press := (MENU_BUTTONS if in_menu else PRESSES).get(event.button):
                self._presses.append(press)
            elif event.button == pygame.CONTROLLER_BUTTON_DPAD_DOWN:
                self._attraction = ATTRACTIONS[self._jumps % len(ATTRACTIONS)].name
                self._jumps += 1
            if not in_menu:
                self._down.add(event.button)

    def let_go(self) -> None:
        self._axes.clear()
        self._down.clear()

    def added_to(self, keys: Controls, *, on_foot: bool) -> Controls:
        """`keys` with what the gamepads hold, and what was pressed on them since the last call."""
        axis = self._axes.get
        throttle = axis(pygame.CONTROLLER_AXIS_TRIGGERRIGHT, 0) - axis(pygame.CONTROLLER_AXIS_TRIGGERLEFT, 0)
        if on_foot:
            throttle -= axis(pygame.CONTROLLER_AXIS_LEFTY, 0)
        controls = replace(
            keys,
            throttle=keys.throttle + throttle,
            steer=keys.steer + axis(pygame.CONTROLLER_AXIS_LEFTX, 0),
            handbrake=keys.handbrake or pygame.CONTROLLER_BUTTON_A in self._down,
            horn=keys.horn or pygame.CONTROLLER_BUTTON_B in self._down,
            fire=keys.fire or pygame.CONTROLLER_BUTTON_X in self._down,
            presses=(*keys.presses, *self._presses),
            attraction=keys.attraction or self._attraction,
        )
        self._presses.clear()
        self._attraction = ""
        return controls
