"""What cars, boats, the train, cranes and the helicopter have in common: someone can get in and work them."""

from __future__ import annotations

import math
from abc import ABC, abstractmethod
from typing import TYPE_CHECKING

from sandbox.engine.players.handle import Owner
from sandbox.engine.world import PIXEL, Body
from sandbox.scenes.controls import Controls, Press
from sandbox.scenes.terrain import Point, footing_near
from sandbox.scenes.view import Riding

if TYPE_CHECKING:
    from sandbox.scenes.city import City


class Ride(ABC):
    riding: Riding
    label: str
    verb = "drive"

    def __init__(self, city: City, owner: Owner, x: float, y: float, heading: float, radius: float) -> None:
        self.id = city.new_id()
        self.owner = owner
        self.x, self.y, self.heading = x, y, heading
        self.radius = radius
        self.vx = self.vy = self.speed = self.altitude = 0.0
        self.controls: Controls | None = None
        """Set while the player or a script works it; otherwise it looks after itself."""
        self._handbrake_held = False

    @abstractmethod
    def step(self, city: City) -> None: ...

    @abstractmethod
    def hint(self) -> str:
        """What to tell the player who is in it."""

    def set_speed(self, speed: float) -> None:
        self.speed, self.vx, self.vy = speed, math.cos(self.heading) * speed, math.sin(self.heading) * speed

    def gap_to(self, x: float, y: float) -> float:
        """How far someone on foot is from being able to touch it."""
        return math.hypot(x - self.x, y - self.y) - self.radius + abs(self.altitude) * 4

    def exit_spot(self) -> Point | None:
        """Where its driver would step out; None if that cannot be done now."""
        if abs(self.altitude) > 1:
            return None
        return footing_near(self.x, self.y, self.heading, self.radius + 12, self.radius + 90)

    def handbrake_pulled(self, controls: Controls) -> bool:
        """True in the one step in which the key goes down."""
        pulled = Press.HANDBRAKE in controls.presses or (controls.handbrake and not self._handbrake_held)
        self._handbrake_held = controls.handbrake
        return pulled

    def place(self, body: Body) -> None:
        """Tell the sound code where it is."""
        body.x, body.y = int(self.x * PIXEL), int(self.y * PIXEL)
        body.vx, body.vy, body.heading, body.altitude = self.vx, self.vy, self.heading, self.altitude
