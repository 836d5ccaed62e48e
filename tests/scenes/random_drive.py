"""Driving the city with random controls, and looking after every step for anything that has gone wrong."""

import random
from collections.abc import Iterator

from sandbox.engine.data import SoundData
from sandbox.engine.engine import Engine
from sandbox.engine.world import FRAMES_PER_SECOND
from sandbox.scenes import Simulation, load_scene
from sandbox.scenes.city_map import ATTRACTIONS, BLOCK_PIXELS
from sandbox.scenes.controls import Controls, Press
from sandbox.scenes.terrain import HEIGHT, WALLS, WIDTH, ground_at
from sandbox.scenes.view import View

FRAMES_IN_A_STEP = 945
STANDSTILL_SECONDS = 20
"""Longer than any red light."""
STREET_PRESSES = (Press.USE,) * 6 + (Press.NEXT_WEAPON, Press.NEXT_STATION, Press.NEXT_TRACK, Press.RESET)
MENU_PRESSES = (Press.UP, Press.DOWN, Press.LEFT, Press.RIGHT, Press.SELECT, Press.BACK, Press.FOCUS_GAINED)


def random_controls(chance: random.Random, simulation: Simulation) -> Iterator[Controls]:
    """Keys held for a moment at a time. It never chooses Quit."""
    while True:
        if menu := simulation.view().menu:
            press = chance.choice(MENU_PRESSES)
            if not (press == Press.SELECT and menu.items and menu.items[menu.selected].label == "Quit"):
                yield Controls(presses=(press,), typed=chance.choice(("", "a", "é")))
            continue
        press = chance.choice(STREET_PRESSES) if chance.random() < 0.98 else Press.PAUSE
        controls = Controls(
            throttle=chance.choice((1, 1, 1, 0.5, 0, -1)),
            steer=chance.choice((0, 0, -1, 1, chance.uniform(-1, 1))),
            handbrake=chance.random() < 0.12,
            horn=chance.random() < 0.1,
            fire=chance.random() < 0.08,
            presses=(press,) if chance.random() < 0.2 else (),
            attraction=chance.choice(ATTRACTIONS).name if chance.random() < 0.025 else "",
        )
        yield controls
        yield from [controls.held()] * chance.randrange(1, 30)


def misplaced(view: View) -> Iterator[str]:
    grounded = [("a vehicle", car.x, car.y) for car in view.vehicles]
    grounded += [(f"a {person.role}", person.x, person.y) for person in view.people]
    for what, x, y in grounded:
        if ground_at(x, y) in WALLS:
            yield f"{what} is in a building or off the map, at {x:.0f}, {y:.0f}"
    places = [(view.x, view.y), *((rocket.x, rocket.y) for rocket in view.rockets)]
    for x, y in places + ([(view.heli.x, view.heli.y)] if view.heli else []):
        if not (0 <= x < WIDTH and 0 <= y < HEIGHT):
            yield f"something is off the map, at {x:.0f}, {y:.0f}"


def orphans(view: View, engine: Engine) -> Iterator[str]:
    """Loops that are sounding although the view shows nothing in earshot that could make them."""
    things = [*view.vehicles, *view.cranes, *view.ringing, view.heli, view.leader]
    places = [(thing.owner, thing.x, thing.y) for thing in things if thing]
    places += [(train.owner, *train.carriages[0][:2]) for train in view.trains if train.speed]
    near = {owner for owner, x, y in places if abs(x - view.x) + abs(y - view.y) <= 16 * BLOCK_PIXELS}
    kinds = {owner.kind for owner in near} | ({"alarm"} if view.countdown is not None else set())
    for loop in engine.loops:
        if loop in engine.sounding():
            owner = loop.offer.owner if loop.offer else None
            if not owner or not (owner.kind in kinds if owner.kind in ("phone", "alarm") else owner in near):
                yield f"sample {loop.sample} of {owner} loops without its source"


def drive(data: SoundData, seed: int, seconds: float) -> Iterator[str]:
    """Yields what went wrong."""
    engine = Engine(data)
    simulation = Simulation(load_scene("city"), engine, seed=seed)
    controls = random_controls(random.Random(seed), simulation)
    still_for = 0
    for step in range(round(seconds * FRAMES_PER_SECOND)):
        frame = simulation.city.frame
        simulation.step(next(controls), step / FRAMES_PER_SECOND)
        engine.render(FRAMES_IN_A_STEP)
        if simulation.city.frame == frame:
            continue
        view, traffic = simulation.view(), simulation.city.traffic.cars
        faults = [*misplaced(view), *(orphans(view, engine) if engine.levels.sfx_on else ())]
        still_for = still_for + 1 if len(traffic) >= 8 and all(car.speed < 1 for car in traffic) else 0
        if still_for == round(STANDSTILL_SECONDS * FRAMES_PER_SECOND):
            faults.append("the traffic has stopped")
        yield from (f"seed {seed}, {view.seconds:.2f} s: {fault}" for fault in faults)
    engine.shutdown()
