"""What stands about the city in free play, and where the number keys take the player. In blocks."""

from __future__ import annotations

import math
from typing import TYPE_CHECKING, NamedTuple

from sandbox.scenes import city_map
from sandbox.scenes.city_map import BLOCK_PIXELS
from sandbox.scenes.crane import BAY_REACH, Crane
from sandbox.scenes.helicopter import Helicopter
from sandbox.scenes.models import MODELS
from sandbox.scenes.ride import Ride
from sandbox.scenes.terrain import pixels
from sandbox.scenes.train import STOPS, Train
from sandbox.scenes.vehicle import Vehicle
from sandbox.scenes.weapons import Crate

if TYPE_CHECKING:
    from sandbox.scenes.city import City

EAST, SOUTH, WEST, NORTH = (quarter * math.pi / 2 for quarter in range(4))
APPEAR_WITHIN = 30 * BLOCK_PIXELS
_HELIPAD = pixels(city_map.HELIPAD.x, city_map.HELIPAD.y)


class Berth(NamedTuple):
    model: str
    x: float
    y: float
    heading: float


_ROAD_MODELS = [name for name, model in MODELS.items() if not model.floats]
_SHOW = tuple(Berth(name, *city_map.SHOW_BAYS[n], (EAST, WEST)[n % 2]) for n, name in enumerate(_ROAD_MODELS))
_CRANE_LOADS = tuple(Berth("banger", c.x + BAY_REACH / BLOCK_PIXELS, c.y, NORTH) for c in city_map.CRANES)
_BERTHS = (
    *_SHOW,
    *_CRANE_LOADS,
    Berth("boat", 60.5, 110.5, SOUTH),
    Berth("speedboat", 67.5, 110.5, SOUTH),
    Berth("boat", 99.6, 62, NORTH),
    Berth("police", 78, 62, WEST),
    Berth("ambulance", 82, 67, SOUTH),
    Berth("fire_engine", 102.5, 23.5, WEST),
    Berth("tank", 80, 85, NORTH),
    Berth("truck", 96.5, 77, SOUTH),
    Berth("van", 97.5, 87.5, EAST),
    Berth("muscle_car", 59, 55.6, EAST),
    Berth("taxi", 9.45, 57, NORTH),
    Berth("cabriolet", 114.55, 64, SOUTH),
    Berth("jeep", 107.2, 22.8, SOUTH),
    Berth("roadster", 65, 49.45, WEST),
    Berth("buggy", 64, 103.5, EAST),
    Berth("bike", 80.5, 29.45, EAST),
    Berth("model_car", 44, 42, WEST),
)
_CRATES = (
    ("pistol", 59.5, 59.5), ("machine_gun", 64.5, 59.5), ("flamethrower", 64.5, 64.5),
    ("shotgun", 59.5, 64.5), ("rockets", 87, 77), ("frenzy", 41.5, 117.5), ("frenzy", 106, 26.5),
    ("repair", 82, 65), ("repair", 22, 62), ("repair", 52, 25),
    ("bonus", 61.5, 95.5), ("bonus", 82, 42), ("bonus", 42, 61.5), ("bonus", 75, 115),
)  # fmt: skip
_STARTS = {
    "cars": Berth("sports_car", 61.5, 75.8, SOUTH),
    "boat": Berth("speedboat", 57.2, 110, WEST),
    "police": Berth("police", 20, 12, EAST),
    "tank": Berth("tank", 62, 72, EAST),
    "ramp": Berth("bike", 75.6, 26.5, EAST),
    "bus": Berth("bus", 37, 53.5, EAST),
}
_SQUARE = 57.6, 55.0


class Landmarks:
    """Parked vehicles exist only near the player, so each is back in its berth on the next visit."""

    def __init__(self, city: City, *, present: bool) -> None:
        self._city = city
        self._parked: dict[Berth, Vehicle | None] = dict.fromkeys(_BERTHS if present else ())
        if present:
            city.train = Train(city, STOPS[0])
            city.heli = Helicopter(city, *_HELIPAD, landed=True)
            city.cranes = [Crane(city, n, *pixels(c.x, c.y)) for n, c in enumerate(city_map.CRANES)]
            city.weapons.crates += [Crate(*pixels(x, y), contents) for contents, x, y in _CRATES]

    def park(self, nearest: float) -> None:
        """Fill the empty berths that are near the player, but no nearer than `nearest`."""
        for berth, car in self._parked.items():
            if car is None or car.gone:
                due = nearest <= self._city.distance(*pixels(berth.x, berth.y)) < APPEAR_WITHIN
                if due and not self._in_the_way(berth):
                    self._parked[berth] = self._deliver(berth)

    def _in_the_way(self, berth: Berth) -> list[Vehicle]:
        (x, y), room = pixels(berth.x, berth.y), MODELS[berth.model].width
        return [car for car in self._city.grid.near(x, y) if not car.gone and car.gap_to(x, y) < room]

    def _deliver(self, berth: Berth) -> Vehicle:
        return self._city.add_vehicle(MODELS[berth.model], *pixels(berth.x, berth.y), berth.heading)

    def visit(self, attraction: str) -> None:
        """Put the player at the controls. A scene that lacks the attraction gains it."""
        city, left = self._city, self._city.player.ride
        city.police.stand_down()
        city.player.cut_to(pixels(*_SQUARE) if attraction == "square" else self._ready(attraction))
        if isinstance(left, Vehicle) and not left.named:
            city.remove(left)
        city.banner.show(next(a.title for a in city_map.ATTRACTIONS if a.name == attraction), 2)
        city.errands.start_afresh()
        city.settle()
        if isinstance(city.player.ride, Crane):
            city.player.ride.stand_over_a_car()

    def _ready(self, attraction: str) -> Ride:
        city = self._city
        if attraction == "train":
            city.train = Train(city, STOPS[0])
            return city.train
        if attraction == "helicopter":
            city.heli = Helicopter(city, *_HELIPAD, landed=True)
            return city.heli
        if attraction == "crane":
            if not city.cranes:
                city.cranes = [Crane(city, 0, *pixels(city_map.CRANES[0].x, city_map.CRANES[0].y))]
                self._parked[_CRANE_LOADS[0]] = None
            return city.cranes[0]
        if attraction == "cars":
            self._parked |= {berth: self._parked.get(berth) for berth in _SHOW}
        for car in self._in_the_way(_STARTS[attraction]):
            if car is not city.player.ride:
                city.remove(car)
        return self._deliver(_STARTS[attraction])
