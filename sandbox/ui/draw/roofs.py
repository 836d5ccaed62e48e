"""What is on top of each building, and of the tunnel, the bridges and the platforms' canopies."""

from functools import cache
from itertools import product
from random import Random

import numpy as np

from sandbox.scenes.city_map import Building, Roof
from sandbox.scenes.view import Colour
from sandbox.ui.draw.ground import FLOWERS, GRASS, PLANKS
from sandbox.ui.draw.roads import KERB, PAINT, Course
from sandbox.ui.draw.sheet import Box, Sheet
from sandbox.ui.draw.style import darker, lighter, mix

METAL, GLASS, SOLAR = (200, 206, 214), (136, 192, 218), (40, 62, 112)
TILES = ((190, 96, 70), (98, 108, 130), (170, 84, 72), (206, 128, 82))
SHEDS = ("IRON WORKS", "COAL", "HANGAR", "FISH", "CARGO")


def _steps(start: float, end: float, pitch: float) -> list[float]:
    return list(map(float, np.arange(start, end - 1e-6, pitch)))


def _block(sheet: Sheet, box: Box, colour: Colour, under: Colour, height: float = 0.12) -> None:
    """Something that stands on a roof, with its shadow."""
    x0, y0, x1, y1 = box
    shadow = [
        (x0, y1),
        (x1, y0),
        (x1 + height, y0 + height),
        (x1 + height, y1 + height),
        (x0 + height, y1 + height),
    ]
    sheet.polygon(shadow, darker(under, 0.28))
    sheet.box(*box, darker(colour, 0.18))
    sheet.box(x0, y0, x1 - 0.05, y1 - 0.05, colour)


def _fan(sheet: Sheet, x: float, y: float, radius: float) -> None:
    sheet.disc(x, y, radius, darker(METAL, 0.6))
    sheet.disc(x, y, radius * 0.35, darker(METAL, 0.15))


def _fitting(sheet: Sheet, x: float, y: float, felt: Colour, chance: Random) -> None:
    """One of the things found on flat roofs, within 1.4 blocks of (x, y)."""
    match chance.randrange(7):
        case 0:
            _block(sheet, (x, y + 0.2, x + 1.15, y + 0.85), METAL, felt)
            _fan(sheet, x + 0.3, y + 0.5, 0.21)
            _fan(sheet, x + 0.8, y + 0.5, 0.21)
        case 1:
            _block(sheet, (x, y, x + 1.25, y + 0.9), PAINT, felt, 0.06)
            for n in range(3):
                sheet.box(
                    x + 0.07 + 0.38 * n, y + 0.07, x + 0.39 + 0.38 * n, y + 0.78, lighter(GLASS, 0.12 * n)
                )
        case 2:
            for top in (y, y + 0.65):
                _block(sheet, (x, top, x + 1.3, top + 0.48), SOLAR, felt, 0.07)
                for left in _steps(x + 0.31, x + 1.2, 0.31):
                    sheet.box(left, top, left + 0.02, top + 0.44, lighter(SOLAR, 0.35))
        case 3:
            sheet.disc(x + 0.8, y + 0.8, 0.5, darker(felt, 0.28))
            for radius, share in ((0.5, 0.35), (0.43, 0.0), (0.08, 0.35)):
                sheet.disc(x + 0.6, y + 0.6, radius, darker(PLANKS, share))
        case 4:
            _block(sheet, (x + 0.1, y + 0.1, x + 1.0, y + 1.1), lighter(felt, 0.3), felt, 0.25)
        case 5:
            _block(sheet, (x, y, x + 1.3, y + 1.2), PLANKS, felt, 0.05)
            sheet.box(x + 0.08, y + 0.08, x + 1.18, y + 1.08, GRASS)
            for _ in range(4):
                sheet.disc(
                    x + chance.uniform(0.3, 1),
                    y + chance.uniform(0.3, 0.9),
                    0.18,
                    darker(GRASS, chance.uniform(0.15, 0.35)),
                )
        case _:
            for n in range(3):
                _block(sheet, (x + 0.4 * n, y + 0.5, x + 0.4 * n + 0.22, y + 0.72), METAL, felt, 0.08)


def _flat_roof(sheet: Sheet, building: Building, chance: Random) -> None:
    (x0, y0, x1, y1), _, colour, sign = building
    felt = mix(colour, (124, 126, 134), 0.4)
    sheet.box(x0, y0, x1, y1, lighter(colour, 0.35))
    sheet.box(x0 + 0.16, y0 + 0.16, x1 - 0.16, y1 - 0.16, darker(felt, 0.28))
    sheet.box(x0 + 0.28, y0 + 0.28, x1 - 0.16, y1 - 0.16, felt)
    for seam in range(x0 + 1, x1):
        sheet.box(seam, y0 + 0.28, seam + 0.02, y1 - 0.16, darker(felt, 0.07))
    middle_x, middle_y = (x0 + x1) / 2, (y0 + y1) / 2
    for x, y in product(_steps(x0 + 0.5, x1 - 1.6, 1.6), _steps(y0 + 0.5, y1 - 1.6, 1.6)):
        clear_of_sign = not sign or abs(y + 0.65 - middle_y) > 1.15
        if clear_of_sign and (sign not in ("HOSPITAL", "HOTEL") or y > middle_y) and chance.random() < 0.82:
            _fitting(sheet, x, y, felt, chance)
    if sign == "HOSPITAL":
        sheet.disc(middle_x, y0 + 1.4, 0.9, PAINT)
        for across, down in ((0.6, 0.2), (0.2, 0.6)):
            sheet.box(middle_x - across, y0 + 1.4 - down, middle_x + across, y0 + 1.4 + down, (60, 164, 100))
    elif sign == "HOTEL":
        for inset, paint in ((0.0, KERB), (0.18, (52, 160, 196)), (0.3, (96, 206, 226))):
            sheet.box(x0 + 0.8 + inset, y0 + 0.55 + inset, x1 - 0.8 - inset, y0 + 2.2 - inset, paint)


def _hipped_roof(sheet: Sheet, building: Building, tile: Colour) -> None:
    x0, y0, x1, y1 = building.rect
    run = min(x1 - x0, y1 - y0) / 2
    left, top, right, bottom = x0 + run, y0 + run, x1 - run, y1 - run
    north, west, east, south = lighter(tile, 0.2), lighter(tile, 0.08), darker(tile, 0.16), darker(tile, 0.3)
    sheet.polygon([(x0, y0), (x1, y0), (right, top), (left, top)], north)
    sheet.polygon([(x0, y0), (left, top), (left, bottom), (x0, y1)], west)
    sheet.polygon([(x1, y0), (x1, y1), (right, bottom), (right, top)], east)
    sheet.polygon([(x0, y1), (left, bottom), (right, bottom), (x1, y1)], south)
    for d in _steps(0.0, run, 0.28):
        sheet.box(x0 + d, y0 + d, x1 - d, y0 + d + 0.025, darker(north, 0.13))
        sheet.box(x0 + d, y0 + d, x0 + d + 0.025, y1 - d, darker(west, 0.13))
        sheet.box(x1 - d - 0.025, y0 + d, x1 - d, y1 - d, darker(east, 0.15))
        sheet.box(x0 + d, y1 - d - 0.025, x1 - d, y1 - d, darker(south, 0.15))
    if run > 1:
        _block(sheet, (right + 0.4, top + 0.1, right + 0.8, top + 0.55), (196, 176, 156), east, 0.2)
        sheet.disc(right + 0.58, top + 0.3, 0.1, (50, 44, 46))
        _block(sheet, (x0 + 0.4, bottom - 0.3, x0 + 0.85, bottom + 0.3), GLASS, west, 0.03)


def _shed_roof(sheet: Sheet, building: Building) -> None:
    """Saw-toothed, with a strip of glass to each tooth."""
    (x0, y0, x1, y1), _, colour, _ = building
    sheet.box(x0, y0, x1, y1, darker(colour, 0.3))
    for x in range(x0, x1):
        for start, end, paint in (
            (0.05, 0.4, lighter(colour, 0.14)),
            (0.4, 0.75, colour),
            (0.75, 0.92, darker(GLASS, 0.25)),
        ):
            sheet.box(x + start, y0 + 0.08, x + end, y1 - 0.08, paint)


@cache
def roof_sheet(building: Building) -> Sheet:
    (x0, y0, x1, y1), storeys, colour, sign = building
    sheet, chance = Sheet(), Random(x0 * 1000 + y0)
    narrow, long = sorted((x1 - x0, y1 - y0))
    if long == 1:  # the lighthouse
        sheet.box(x0, y0, x1, y1, colour)
        for radius, paint in (
            (0.62, (60, 62, 72)),
            (0.54, colour),
            (0.4, (208, 60, 52)),
            (0.1, (255, 220, 120)),
        ):
            sheet.disc(x0 + 0.5, y0 + 0.5, radius, paint)
    elif narrow == 1:
        sheet.box(x0, y0, x1, y1, darker(colour, 0.3))
    elif sign in SHEDS:
        _shed_roof(sheet, building)
    elif narrow == 2:
        _hipped_roof(sheet, building, (92, 168, 148))
    elif storeys <= 2 or (sign and narrow <= 4):
        _hipped_roof(sheet, building, chance.choice(TILES))
    else:
        _flat_roof(sheet, building, chance)
    return sheet


def _tunnel_top(sheet: Sheet, box: Box, chance: Random) -> None:
    """A park, with the vents along its path."""
    x0, y0, x1, y1 = box
    middle = (y0 + y1) / 2
    sheet.box(*box, GRASS)
    for x in _steps(x0, x1, 2):
        sheet.box(x, y0, x + 1, y1, lighter(GRASS, 0.05))
    for _ in range(120):
        x, y = chance.uniform(x0, x1 - 0.1), chance.uniform(y0, y1 - 0.1)
        sheet.box(x, y, x + 0.06, y + 0.06, chance.choice(FLOWERS))
    sheet.box(x0, middle - 0.35, x1, middle + 0.35, (214, 196, 152))
    for x in _steps(x0 + 4, x1 - 2, 6):
        _block(sheet, (x - 0.8, middle - 0.8, x + 0.8, middle + 0.8), KERB, GRASS, 0.25)
        _fan(sheet, x, middle, 0.6)
    for x, side in product(_steps(x0 + 1.6, x1 - 1.5, 1.3), (-1, 1)):
        y, radius = middle + side * chance.uniform(1.6, 3), chance.uniform(0.25, 0.5)
        for shift, share, shade in ((0.3, 1, 0.38), (0, 1, 0.26), (-0.2, 0.65, 0.14)):
            sheet.disc(x + shift * radius, y + shift * radius, share * radius, darker(GRASS, shade))
    sheet.outline(*box, 0.3, KERB)
    for x in (x0, x1 - 0.7):
        sheet.box(x, y0, x + 0.7, y1, KERB)
        for n, y in enumerate(_steps(y0 + 1, y1 - 1, 0.5)):
            sheet.box(x + 0.2, y, x + 0.5, y + 0.5, (40, 40, 48) if n % 2 else (244, 196, 60))


def _footbridge(sheet: Sheet, box: Box, chance: Random) -> None:
    x0, y0, x1, y1 = box
    length, width = max(x1 - x0, y1 - y0), min(x1 - x0, y1 - y0)
    deck = Course(sheet, (x0, (y0 + y1) / 2), (x1, (y0 + y1) / 2))
    if y1 - y0 > x1 - x0:
        deck = Course(sheet, ((x0 + x1) / 2, y0), ((x0 + x1) / 2, y1))
    sheet.box(*box, darker(PLANKS, 0.15))
    for along in _steps(0, length, 0.25):
        deck.strip(along, along + 0.21, 0, width, lighter(PLANKS, chance.uniform(0.04, 0.2)))
    for side, (thickness, paint) in product((-1, 1), ((0.3, (140, 48, 46)), (0.16, (212, 82, 66)))):
        deck.strip(0, length, side * (width / 2 - 0.15), thickness, paint)


def _canopy(sheet: Sheet, box: Box, chance: Random) -> None:
    x0, y0, x1, y1 = box
    sheet.box(*box, (44, 92, 84))
    for x, y in product(_steps(x0, x1, 1), _steps(y0, y1, 0.75)):
        sunny = 0.25 if x + 0.5 < (x0 + x1) / 2 else 0.0
        sheet.box(x + 0.05, y + 0.05, x + 0.95, y + 0.7, lighter(GLASS, sunny + chance.uniform(0, 0.12)))


@cache
def cover_sheet(cover: Roof) -> Sheet:
    sheet = Sheet()
    {"tunnel": _tunnel_top, "bridge": _footbridge, "canopy": _canopy}[cover.kind](
        sheet, cover.rect, Random(0)
    )
    return sheet
