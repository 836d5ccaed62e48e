"""The things that make sounds: what they are called, where they are, and how they stand."""

from collections.abc import Iterator
from enum import Enum
from typing import NamedTuple

from sandbox.engine.observer import Why
from sandbox.engine.players.handle import Owner
from sandbox.scenes.models import MODELS
from sandbox.scenes.view import View
from sandbox.ui.draw.style import AMBER, GREEN, MUTED
from sandbox.ui.inspector.report import Inspection, Position

NAMES = {
    "heli": "helicopter",
    "leader": "procession",
    "effect": "the street",
    "voice": "a voice",
    "talk": "the cabin",
    "music": "the radio",
    "scanner": "the scanner",
    "menu": "the menu",
    "alarm": "the pager",
}
NUMBERED = ("car", "crane")


class Standing(Enum):
    """Its value is its colour."""

    SOUNDING = GREEN
    LEFT_OUT = AMBER
    SILENT = MUTED


class Mark(NamedTuple):
    standing: Standing
    label: str
    position: Position | None = None
    """That of its sound, for a thing which the view lacks."""


def names_of(view: View) -> dict[Owner, str]:
    """The vehicles' names. `name_of` knows the rest."""
    return {
        car.owner: f"your {MODELS[car.model].label}"
        if car.owner == view.ride
        else f"{MODELS[car.model].label} {car.owner.number}"
        for car in view.vehicles
    }


def name_of(owner: Owner, names: dict[Owner, str]) -> str:
    return names.get(owner) or (str(owner) if owner.kind in NUMBERED else NAMES.get(owner.kind, owner.kind))


def marks_of(inspection: Inspection) -> dict[Owner, Mark]:
    """One for each thing within earshot: the best that can be said of any of its sounds."""
    marks: dict[Owner, Mark] = {}
    for loop in sorted((loop for loop in inspection.loops if loop.playing), key=lambda loop: loop.rank):
        if loop.owner:
            marks.setdefault(loop.owner, Mark(Standing.SOUNDING, str(loop.rank), loop.position))
    for channel in inspection.others:
        if channel.playing and channel.owner:
            marks.setdefault(channel.owner, Mark(Standing.SOUNDING, "", channel.position))
    for silence in inspection.silences:
        if silence.rank:
            marks.setdefault(silence.owner, Mark(Standing.LEFT_OUT, str(silence.rank)))
        elif not silence.times and silence.why != Why.OUT_OF_RANGE.value:
            marks.setdefault(silence.owner, Mark(Standing.SILENT, silence.why))
    return marks


def placed(marks: dict[Owner, Mark], view: View) -> Iterator[tuple[Owner, Mark, Position, float]]:
    """The marks that have a place, with that place in `view` and its height."""
    places = {thing.owner: (thing.x, thing.y, thing.altitude) for thing in view.vehicles}
    places |= {crane.owner: (crane.x, crane.y, 0.0) for crane in view.cranes}
    places |= {rocket.owner: (rocket.x, rocket.y, 0.0) for rocket in view.rockets}
    places |= {train.owner: (*train.carriages[0][:2], 0.0) for train in view.trains}
    if leader := view.leader:
        places[leader.owner] = leader.x, leader.y, 0.0
    if heli := view.heli:
        places[heli.owner] = heli.x, heli.y, heli.altitude
    for owner, mark in marks.items():
        if place := places.get(owner) or (mark.position and (*mark.position, 0.0)):
            yield owner, mark, place[:2], place[2]
