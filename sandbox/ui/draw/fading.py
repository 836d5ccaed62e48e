"""Cars and people come and go far from the player. At speed the camera sees that far, so they fade."""

from typing import Generic, TypeVar

from sandbox.scenes.view import PersonView, VehicleView, View

FADE_SECONDS = 0.35
NEAR_PIXELS = 600
"""What comes or goes nearer than this, such as a car that has sunk, does so for a reason and at once."""

Thing = TypeVar("Thing", VehicleView, PersonView)


def _is_near(thing: VehicleView | PersonView, view: View) -> bool:
    return abs(thing.x - view.x) + abs(thing.y - view.y) < NEAR_PIXELS


class Fading(Generic[Thing]):
    def __init__(self) -> None:
        self._cuts: int | None = None
        self._known: dict[int, tuple[Thing, float]] = {}

    def split(
        self, things: tuple[Thing, ...], view: View, elapsed: float
    ) -> tuple[tuple[Thing, ...], list[tuple[Thing, float]]]:
        """Those that are solid, and those that are coming or going with their opacity."""
        cut, self._cuts = view.cuts != self._cuts or not view.in_street, view.cuts
        change, before = elapsed / FADE_SECONDS, {} if cut else self._known
        self._known = {}
        for thing in things:
            _, opacity = before.pop(thing.id, (thing, 0.0))
            solid = cut or opacity + change >= 1 or _is_near(thing, view)
            self._known[thing.id] = thing, 1.0 if solid else opacity + change
        for thing, opacity in before.values():
            if opacity > change and not _is_near(thing, view):
                self._known[thing.id] = thing, min(opacity - change, 0.99)
        known = self._known.values()
        return tuple(thing for thing, opacity in known if opacity == 1), [k for k in known if k[1] < 1]
