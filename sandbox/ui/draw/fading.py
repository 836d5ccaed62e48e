"""Traffic is added and removed far from the player. At speed the camera sees that far, so it fades."""

from dataclasses import replace

from sandbox.scenes.view import VehicleView, View

FADE_SECONDS = 0.35
NEAR_PIXELS = 600
"""What comes or goes nearer than this, such as a car that has sunk, does so for a reason and at once."""


def _is_near(car: VehicleView, view: View) -> bool:
    return abs(car.x - view.x) + abs(car.y - view.y) < NEAR_PIXELS


class Fading:
    def __init__(self) -> None:
        self._cuts: int | None = None
        self._known: dict[int, tuple[VehicleView, float]] = {}

    def split(self, view: View, elapsed: float) -> tuple[View, list[tuple[VehicleView, float]]]:
        """`view` with only its solid vehicles, and the others with their opacity."""
        cut, self._cuts = view.cuts != self._cuts or not view.in_street, view.cuts
        change, before = elapsed / FADE_SECONDS, {} if cut else self._known
        self._known = {}
        for car in view.vehicles:
            _, opacity = before.pop(car.id, (car, 0.0))
            self._known[car.id] = car, 1.0 if cut or _is_near(car, view) else min(1.0, opacity + change)
        for car, opacity in before.values():
            if opacity > change and not _is_near(car, view):
                self._known[car.id] = car, min(opacity - change, 0.99)
        solid = tuple(car for car, opacity in self._known.values() if opacity == 1)
        return replace(view, vehicles=solid), [entry for entry in self._known.values() if entry[1] < 1]
