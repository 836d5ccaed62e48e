"""The ground as a sheet: grass, paving, yards and water, and what is painted on them."""

import math
from collections.abc import Iterator
from functools import cache
from itertools import groupby, product
from random import Random

import numpy as np
from numpy.typing import NDArray

from sandbox.scenes import city_map
from sandbox.scenes.city_map import BLOCK_PIXELS, HEIGHT, WIDTH, Ground, Rect
from sandbox.scenes.models import JIB_LENGTH
from sandbox.scenes.terrain import Point
from sandbox.scenes.view import Colour
from sandbox.ui.draw.roads import ASPHALT, KERB, PAINT, PAVING, YELLOW, Course, lay_railway, paint_roads
from sandbox.ui.draw.sheet import Box, Sheet
from sandbox.ui.draw.style import darker, lighter, mix

GRASS, CONCRETE, WATER, PLANKS = (112, 162, 88), (150, 149, 146), (48, 124, 164), (170, 130, 88)
COLOURS = {
    Ground.GRASS: GRASS,
    Ground.PAVEMENT: PAVING,
    Ground.ROAD: ASPHALT,
    Ground.YARD: CONCRETE,
    Ground.RAIL: GRASS,
    Ground.PLATFORM: (206, 190, 164),
    Ground.JETTY: PLANKS,
    Ground.WATER: WATER,
    Ground.BUILDING: darker(PAVING, 0.3),
}
FLOWERS = ((250, 240, 220), (250, 214, 90), (240, 150, 176))
CROPS = ((186, 168, 92), (96, 138, 76), (138, 110, 78), (132, 158, 80))
BEYOND = 80
"""How many blocks of country and sea lie round the map."""

Mask = NDArray[np.bool_]


def _mask(*kinds: Ground) -> Mask:
    return np.isin(np.frombuffer(b"".join(city_map.GROUND), np.uint8).reshape(HEIGHT, WIDTH), kinds)


def _rects(mask: Mask) -> list[Rect]:
    """Rectangles that cover the mask: the runs of each row, joined to the same runs below."""
    rows, columns = np.nonzero(np.diff(mask, prepend=False, append=False))
    runs = sorted(zip(columns[::2].tolist(), columns[1::2].tolist(), rows[::2].tolist(), strict=True))
    stacks = (
        [run for _, run in stack]
        for _, stack in groupby(enumerate(runs), lambda item: (*item[1][:2], item[1][2] - item[0]))
    )
    return [Rect(stack[0][0], stack[0][2], stack[0][1], stack[-1][2] + 1) for stack in stacks]


def _rims(inside: Mask, outside: Mask, width: float) -> Iterator[Box]:
    """Strips within `inside`, wherever it touches `outside`."""
    around = np.pad(outside, 1)
    yield from ((x0, y0, x1, y0 + width) for x0, y0, x1, _ in _rects(inside & around[:-2, 1:-1]))
    yield from ((x0, y1 - width, x1, y1) for x0, _, x1, y1 in _rects(inside & around[2:, 1:-1]))
    yield from ((x0, y0, x0 + width, y1) for x0, y0, _, y1 in _rects(inside & around[1:-1, :-2]))
    yield from ((x1 - width, y0, x1, y1) for _, y0, x1, y1 in _rects(inside & around[1:-1, 2:]))


def _scatter(mask: Mask, per_block: float, chance: Random) -> Iterator[tuple[float, float]]:
    """Points in random blocks of the mask, clear of the blocks' far edges."""
    blocks = np.argwhere(mask).tolist()
    for y, x in chance.choices(blocks, k=round(per_block * len(blocks))):
        yield x + 0.1 + 0.6 * chance.random(), y + 0.1 + 0.6 * chance.random()


def _joints(sheet: Sheet, mask: Mask, pitch: int, colour: Colour) -> None:
    for x0, y0, x1, y1 in _rects(mask):
        for x in range(x0 + -x0 % pitch, x1, pitch):
            sheet.box(x, y0, x + 0.02, y1, colour)
        for y in range(y0 + -y0 % pitch, y1, pitch):
            sheet.box(x0, y, x1, y + 0.02, colour)


def _sow_grass(sheet: Sheet, chance: Random) -> None:
    grass, mown, tuft = _mask(Ground.GRASS), lighter(GRASS, 0.05), darker(GRASS, 0.14)
    for stripe in _rects(grass & (np.arange(WIDTH) % 2 == 0)):
        sheet.box(*stripe, mown)
    for x, y in _scatter(grass, 0.55, chance):
        sheet.box(x, y, x + 0.11, y + 0.04, tuft)
    for x, y in _scatter(grass, 0.1, chance):
        colour = chance.choice(FLOWERS)
        for dx, dy in ((0, 0), (0.16, 0.07), (0.04, 0.19)):
            sheet.box(x + dx, y + dy, x + dx + 0.05, y + dy + 0.05, colour)
    for rim in _rims(grass, _mask(Ground.PAVEMENT, Ground.YARD), 0.1):
        sheet.box(*rim, darker(GRASS, 0.22))


def _pave(sheet: Sheet, chance: Random) -> None:
    paving, yard, platform = _mask(Ground.PAVEMENT), _mask(Ground.YARD), _mask(Ground.PLATFORM)
    for mask, colour in ((paving, PAVING), (yard, CONCRETE)):
        shades = (lighter(colour, 0.07), darker(colour, 0.04))
        for x, y in _scatter(mask, 0.22, chance):
            sheet.box(int(x), int(y), int(x) + 1, int(y) + 1, chance.choice(shades))
    _joints(sheet, paving | platform, 1, darker(PAVING, 0.11))
    _joints(sheet, yard, 2, darker(CONCRETE, 0.13))
    for x, y in _scatter(yard, 0.03, chance):
        sheet.disc(x, y, 0.16, darker(CONCRETE, 0.14))
        sheet.disc(x + 0.17, y + 0.1, 0.09, darker(CONCRETE, 0.14))
    for rim in _rims(paving, _mask(Ground.ROAD), 0.1):
        sheet.box(*rim, KERB)
    for rim in _rims(platform, _mask(Ground.RAIL), 0.16):
        sheet.box(*rim, YELLOW)
    for x0, y0, x1, y1 in _rects(_mask(Ground.JETTY)):
        for y in np.arange(y0, y1, 0.25).tolist():
            sheet.box(x0, y, x1, y + 0.03, darker(PLANKS, 0.25))
        for x, y in product((x0 + 0.12, x1 - 0.12), range(y0 + 1, y1 + 1)):
            sheet.disc(x, y - 0.15, 0.1, darker(PLANKS, 0.55))


def _line_shores(sheet: Sheet) -> None:
    water = _mask(Ground.WATER)
    for width, shallow in ((0.9, 0.12), (0.45, 0.26), (0.07, 0.7)):
        for rim in _rims(water, ~water, width):
            sheet.box(*rim, mix(WATER, (170, 232, 226), shallow))
    for rim in _rims(_mask(Ground.GRASS), water, 0.35):
        sheet.box(*rim, (222, 204, 150))
    for rim in _rims(_mask(Ground.YARD, Ground.PAVEMENT), water, 0.22):
        sheet.box(*rim, KERB)
    for x0, y0, x1, _ in _rims(_mask(Ground.YARD), water, 0.4):
        for x in range(int(x0) + 1, int(x1), 3):
            sheet.disc(x, y0, 0.11, (52, 54, 62))


def _mark_airfield(sheet: Sheet) -> None:
    x0, y0, x1, y1 = city_map.RUNWAY
    tarmac = _mask(Ground.YARD)
    for part in _rects(tarmac[y0:y1, x0:x1]):
        sheet.box(x0 + part.x0, y0 + part.y0, x0 + part.x1, y0 + part.y1, lighter(ASPHALT, 0.05))
    middle = (y0 + y1) / 2
    for x in range(x0 + 3, x1 - 3, 2):
        if tarmac[int(middle), x]:
            sheet.box(x, middle - 0.05, x + 1, middle + 0.05, PAINT)
    for end, n in product((x0 + 0.4, x1 - 2), range(6)):
        sheet.box(end, y0 + 0.25 + 0.45 * n, end + 1.6, y0 + 0.5 + 0.45 * n, PAINT)


def _mark_helipad(sheet: Sheet) -> None:
    _, x, y = city_map.HELIPAD
    for inset, colour in ((0.0, ASPHALT), (0.2, YELLOW), (0.36, ASPHALT)):
        sheet.disc(x, y, city_map.HELIPAD_RADIUS - inset, colour)
    for left, top, right, bottom in (
        (-0.65, -0.85, -0.4, 0.85),
        (0.4, -0.85, 0.65, 0.85),
        (-0.4, -0.12, 0.4, 0.12),
    ):
        sheet.box(x + left, y + top, x + right, y + bottom, PAINT)


def _mark_ramps(sheet: Sheet) -> None:
    for (x0, y0, x1, y1), (dx, dy) in city_map.RAMPS:
        middle_x, middle_y = (x0 + x1) / 2, (y0 + y1) / 2
        half_x, half_y = (x1 - x0) / 2, (y1 - y0) / 2
        sheet.box(x0 + 0.15, y0 + 0.15, x1 + 0.3, y1 + 0.3, darker(ASPHALT, 0.3))
        bands: list[list[Point]] = [
            [(u, -1), (1, -1), (1, 1), (u, 1)] for u in np.linspace(-1, 0.8, 10).tolist()
        ]
        colours = [mix((112, 84, 44), (250, 196, 60), n / 9) for n in range(10)]
        for u in (-0.8, -0.1):
            bands.append(
                [(u, -0.7), (u + 0.25, -0.7), (u + 0.75, 0), (u + 0.25, 0.7), (u, 0.7), (u + 0.5, 0)]
            )
            colours.append((36, 36, 44))
        for band, colour in zip(bands, colours, strict=True):
            corners = [
                (middle_x + half_x * (u * dx - v * dy), middle_y + half_y * (u * dy + v * dx))
                for u, v in band
            ]
            sheet.polygon(corners, colour)


def _decorate_square(sheet: Sheet) -> None:
    """A compass rose round the clock tower, inside the procession's route."""
    (x0, y0), _, (x1, y1), _ = city_map.PROCESSION_ROUTE
    x, y, brick = (x0 + x1) / 2, (y0 + y1) / 2, (196, 140, 112)
    sheet.outline(x0 - 0.5, y0 - 0.5, x1 + 0.5, y1 + 0.5, 1, mix(PAVING, brick, 0.5))
    for radius, colour in ((4.0, brick), (3.75, lighter(PAVING, 0.3))):
        sheet.disc(x, y, radius, colour)
    for n in (1, 3, 5, 7, 0, 2, 4, 6):
        angle, reach = n * math.tau / 8, 2.9 if n % 2 else 3.7
        for side, colour in ((-1, brick), (1, darker(brick, 0.25))):
            corners = ((0.0, 0.0), (angle, reach), (angle + side * 0.4, 1.7))
            sheet.polygon([(x + r * math.cos(a), y + r * math.sin(a)) for a, r in corners], colour)


def _mark_yards(sheet: Sheet) -> None:
    """The reach of each crane, and parking bays at the motor show."""
    faded = mix(CONCRETE, YELLOW, 0.7)
    for (_, x, y), n in product(city_map.CRANES, range(48)):
        reach, angles = JIB_LENGTH / BLOCK_PIXELS, (n * math.tau / 48, (n + 0.55) * math.tau / 48)
        start, end = ((x + reach * math.cos(a), y + reach * math.sin(a)) for a in angles)
        if city_map.GROUND[int(start[1])][int(start[0])] == Ground.YARD:
            dash = Course(sheet, start, end)
            dash.strip(0, dash.length, 0, 0.08, faded)
    for _, x, y in city_map.CRANES:
        sheet.box(x - 0.9, y - 0.9, x + 0.9, y + 0.9, YELLOW)
        for across, down in product(range(9), repeat=2):
            if (across + down) % 2:
                left, top = x - 0.9 + 0.2 * across, y - 0.9 + 0.2 * down
                sheet.box(left, top, left + 0.2, top + 0.2, ASPHALT)
        sheet.box(x - 0.7, y - 0.7, x + 0.7, y + 0.7, darker(CONCRETE, 0.15))
    half_x, half_y = (side / 2 for side in city_map.SHOW_BAY_SIZE)
    for x, y in city_map.SHOW_BAYS:
        sheet.box(x - half_x, y - half_y, x + half_x, y + half_y, (58, 76, 118))
        for edge in (y - half_y, y + half_y):
            sheet.box(x - half_x, edge - 0.02, x + half_x, edge + 0.02, PAINT)


def _mark_bank_door(sheet: Sheet) -> None:
    """A red carpet from the wall to the kerb."""
    _, x, y = city_map.BANK_DOOR
    for half, colour in ((0.5, YELLOW), (0.43, (170, 40, 48))):
        sheet.box(x - half, int(y), x + half, int(y) + 0.4 + half, colour)


def _plant_fields(sheet: Sheet, shore: int, chance: Random) -> None:
    """Farmland round the map, as far as the camera can see."""
    beside = product((*range(-25, -6, 6), *range(WIDTH + 1, WIDTH + 25, 6)), range(-1, shore - 6, 6))
    for x, y in (*beside, *product(range(-25, WIDTH + 25, 6), range(-19, -6, 6))):
        crop = chance.choice(CROPS)
        sheet.box(x + 0.2, y + 0.2, x + 5.8, y + 5.8, crop)
        for along in np.arange(0.85, 5.6, 0.7).tolist():
            if crop in CROPS[::2]:
                sheet.box(x + along, y + 0.2, x + along + 0.1, y + 5.8, darker(crop, 0.12))
            else:
                sheet.box(x + 0.2, y + along, x + 5.8, y + along + 0.1, darker(crop, 0.12))


@cache
def ground_sheet() -> Sheet:
    sheet, chance = Sheet(), Random(1)
    shore = min(y for y in range(HEIGHT) if city_map.GROUND[y][0] == Ground.WATER)
    for top, bottom, colour in (
        (-BEYOND, shore, darker(GRASS, 0.3)),
        (shore, HEIGHT + BEYOND, darker(WATER, 0.2)),
    ):
        sheet.box(-BEYOND, top, 0, bottom, colour)
        sheet.box(WIDTH, top, WIDTH + BEYOND, bottom, colour)
        sheet.box(0, top if top < 0 else HEIGHT, WIDTH, 0 if top < 0 else bottom, colour)
    _plant_fields(sheet, shore, chance)
    for kind, colour in COLOURS.items():
        for rect in _rects(_mask(kind)):
            sheet.box(*rect, colour)
    _sow_grass(sheet, chance)
    _pave(sheet, chance)
    _line_shores(sheet)
    paint_roads(sheet, chance)
    lay_railway(sheet)
    _mark_airfield(sheet)
    _mark_helipad(sheet)
    _mark_yards(sheet)
    _mark_ramps(sheet)
    _mark_bank_door(sheet)
    _decorate_square(sheet)
    # The edge of the map: a hedge on land, and buoys at sea.
    for x0, x1, y1 in ((-0.5, 0.0, shore), (WIDTH, WIDTH + 0.5, shore), (0.0, WIDTH, 0)):
        sheet.box(x0, -0.5, x1, y1, darker(GRASS, 0.55))
    for x, y in (
        *product(range(0, WIDTH, 2), [HEIGHT]),
        *product((0, WIDTH), range(shore + 2, HEIGHT + 1, 2)),
    ):
        sheet.disc(x, y, 0.16, (240, 110, 70))
    return sheet


@cache
def wave_sheets() -> tuple[Sheet, ...]:
    """Glints on the water. Each sheet sways to its own rhythm."""
    water, chance = _mask(Ground.WATER), Random(2)
    open_water = water & np.roll(water, 1, axis=1) & np.roll(water, -1, axis=1)
    sheets = (Sheet(), Sheet())
    for sheet, colour in zip(sheets, (lighter(WATER, 0.22), darker(WATER, 0.1)), strict=True):
        for x, y in _scatter(open_water, 0.4, chance):
            sheet.box(x, y, x + 0.2 + 0.4 * chance.random(), y + 0.045, colour)
    return sheets
