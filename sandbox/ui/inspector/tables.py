"""The inspector's three lists: the loops, the other channels, and what is silent."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

import pygame
from pygame import Rect
from pygame.event import Event

from sandbox.engine.players.handle import CENTRE, Owner
from sandbox.scenes.view import Colour
from sandbox.ui.draw.style import AMBER, CYAN, GREEN, MUTED, RED, RULE, TEXT, mix
from sandbox.ui.inspector.report import ChannelReport, Glide, Inspect, Inspection, Placed
from sandbox.ui.inspector.scope import decibels, draw_meter
from sandbox.ui.inspector.things import NUMBERED, name_of
from sandbox.ui.sheet import DIM, RAISED, Scroll, Sheet, take_left, take_right, take_top

ROW, HEAD, SIZE = 16, 22, 11
WIDE = 470
"""Design pixels. A narrower table leaves out the channels' names, the targets' figures and the gain."""
RATE_TARGET, VOLUME_TARGET = 41, 28
"""The room for a target, at the right of its column."""
LEAST_ROWS = 3
LOOP_ROWS = 10
"""The original's loops all get a row before the other lists grow."""


@dataclass(frozen=True, slots=True)
class Columns:
    name: Rect
    sample: Rect
    owner: Rect
    rate: Rect
    doppler: Rect
    volume: Rect
    gain: Rect
    pan: Rect
    meter: Rect


def share_rows(rows: int, loops: int, others: int) -> tuple[int, int, int]:
    """How many of `rows` go to the loops, the other channels and the silences."""
    share = rows - loops - LEAST_ROWS if loops <= LOOP_ROWS else rows * 3 // 10
    for_others = min(others, max(LEAST_ROWS, share))
    spare = rows - for_others
    for_loops = min(loops, max(min(LOOP_ROWS, spare - LEAST_ROWS), spare * 3 // 4))
    return for_loops, for_others, spare - for_loops


class Tables:
    def __init__(self, sheet: Sheet, pick: Callable[[Owner, Event], None]) -> None:
        self._sheet = sheet
        self._pick = pick
        self._scrolls = Scroll(), Scroll(), Scroll()
        self._wishes = Inspect()
        self._names: dict[Owner, str] = {}

    def draw(self, area: Rect, inspection: Inspection, wishes: Inspect, names: dict[Owner, str]) -> None:
        self._wishes, self._names = wishes, names
        px = self._sheet.style.px
        loops, others = inspection.loops, inspection.others
        counts = share_rows((area.height - 3 * px(HEAD)) // px(ROW), len(loops), len(others))
        # A channel keeps its row while all of them fit. Otherwise the busy and the near come first.
        if len(loops) > counts[0]:
            loops = tuple(sorted(loops, key=lambda loop: loop.rank or math.inf))
        if len(others) > counts[1]:
            others = tuple(sorted(others, key=lambda channel: not channel.playing))
        columns = self._columns(area, inspection.is_3d)
        for title, channels, count, scroll in zip(
            ("Loops", "One-shots and streams"), (loops, others), counts, self._scrolls, strict=False
        ):
            head = take_top(area, px(HEAD))
            self._heading(head, title, f"{sum(channel.playing for channel in channels)} of {len(channels)}")
            if channels is loops:
                self._column_titles(head, columns, inspection.is_3d)
            for channel, row in self._sheet.rows(take_top(area, count * px(ROW)), channels, px(ROW), scroll):
                self._channel(channel, row, columns)
        self._silences(area, inspection, columns)

    def _columns(self, area: Rect, is_3d: bool) -> Columns:
        px, rest = self._sheet.style.px, area.copy()
        wide = area.width >= px(WIDE)
        take_left(rest, px(6))
        name = take_left(rest, px(45) * wide)
        widths = (34, 48, 50, 38, 80) if wide else (26, 44, 22, 40, 38)
        meter, pan = (take_right(rest, px(width), px(4)) for width in widths[:2])
        gain = take_right(rest, px(18), px(4)) if wide and is_3d else Rect()
        volume, doppler, rate = (take_right(rest, px(width), px(4)) for width in widths[2:])
        sample = take_left(rest, rest.width * 54 // 100, px(4))
        return Columns(name, sample, rest, rate, doppler, volume, gain, pan, meter)

    def _heading(self, head: Rect, title: str, count: str) -> None:
        style = self._sheet.style
        y = head.bottom - style.px(9)
        place = style.write(title, (head.left, y), 12, TEXT, "midleft")
        style.write(count, (place.right + style.px(7), y), SIZE, MUTED, "midleft")
        style.surface.fill(RULE, (head.left, head.bottom - 2, head.width, 1))

    def _column_titles(self, head: Rect, columns: Columns, is_3d: bool) -> None:
        style = self._sheet.style
        wide = columns.name.width > 0
        titles = (
            (columns.rate.right - style.px(RATE_TARGET) * wide, "Hz"),
            (columns.doppler.right, "Doppler"),
            (columns.volume.right - style.px(VOLUME_TARGET) * wide, "vol"),
            (columns.gain.right, "dB" * bool(columns.gain.width)),
            (columns.pan.right, "place" if is_3d else "pan"),
            (columns.meter.right, "level"),
        )
        for right, title in titles:
            style.write(title, (right, head.bottom - style.px(9)), 10, MUTED, "midright")

    def _begin_row(self, owner: Owner, row: Rect) -> None:
        surface, wishes = self._sheet.style.surface, self._wishes
        if owner == wishes.selected:
            surface.fill(RAISED, row)
        if owner in wishes.solo | wishes.muted:
            stripe = (row.left, row.top + 1, self._sheet.style.px(3), row.height - 2)
            surface.fill(RED if owner in wishes.muted else CYAN, stripe)
        self._sheet.on_click(row, partial(self._pick, owner))

    def _text(self, text: str, column: Rect, row: Rect, colour: Colour) -> None:
        self._sheet.text(text, Rect(column.left, row.top + 1, column.width, row.height), SIZE, colour)

    def _source(
        self, sample: str, owner: Owner | None, columns: Columns, row: Rect, colours: tuple[Colour, Colour]
    ) -> None:
        """A long name takes the room that the other leaves. An owner that the sample implies makes way."""
        style, rest = self._sheet.style, columns.sample.union(columns.owner)
        name, gap = name_of(owner, self._names) if owner else "", style.px(6)
        needed, left_over = style.width(sample, SIZE), rest.width - gap - style.width(name, SIZE)
        if needed > left_over and owner and owner.kind not in NUMBERED:
            name, left_over = "", rest.width
        usual = columns.owner.left - columns.sample.left - gap
        width = min(max(usual, needed), max(left_over, min(usual, needed)))
        self._text(sample, take_left(rest, width, gap), row, colours[0])
        self._text(name, rest, row, colours[1])

    def _figure(self, text: str, right: int, row: Rect, colour: Colour) -> Rect:
        return self._sheet.style.write(text, (right, row.centery + 1), SIZE, colour, "midright")

    def _channel(self, channel: ChannelReport, row: Rect, columns: Columns) -> None:
        style, wide = self._sheet.style, columns.name.width > 0
        heard = channel.owner is not None and self._wishes.is_heard(channel.owner)
        colour = TEXT if channel.playing and heard else DIM
        if channel.owner and channel.playing:
            self._begin_row(channel.owner, row)
        if wide:
            self._text(channel.name, columns.name, row, MUTED if channel.playing else DIM)
        sample = channel.sample or ("" if wide else channel.name)
        self._source(sample, channel.owner, columns, row, (colour, MUTED if colour is TEXT else DIM))
        if not channel.playing:
            return
        placed = channel.placed
        self._glide(channel.rate_hz, columns.rate, row, colour, RATE_TARGET * wide)
        self._glide(channel.volume, columns.volume, row, colour, VOLUME_TARGET * wide)
        if placed:
            if wide:
                self._figure(f"{max(decibels(placed.gain), -99):z.0f}", columns.gain.right, row, MUTED)
            self._doppler(f"{placed.pitch - 1:+z.1%}", round(placed.pitch - 1, 3), columns.doppler, row)
            self._bearing(placed, columns.pan, row, colour)
        else:
            if channel.doppler_hz is not None:
                self._doppler(f"{channel.doppler_hz:+}", channel.doppler_hz, columns.doppler, row)
            self._pan(channel.pan, columns.pan, row, colour, wide)
        meter = Rect(columns.meter.left + style.px(2), 0, columns.meter.width - style.px(2), style.px(7))
        meter.centery = row.centery
        draw_meter(style.surface, meter, decibels(channel.peak), GREEN if heard else DIM)

    def _glide(self, glide: Glide, column: Rect, row: Rect, colour: Colour, target_room: int) -> None:
        """The value, and beside it the target that it has not reached. With no room for that it is amber."""
        style, moving = self._sheet.style, glide.now != glide.target
        if not target_room:
            self._figure(str(glide.now), column.right, row, AMBER if moving else colour)
            return
        right = column.right - style.px(target_room)
        self._figure(str(glide.now), right, row, colour)
        if moving:
            target = f"»{glide.target}" if abs(glide.target) < 100_000 else f"»{glide.target // 1000}k"
            style.write(target, (right + style.px(2), row.centery + 1), SIZE, AMBER, "midleft")

    def _doppler(self, text: str, shift: float, column: Rect, row: Rect) -> None:
        self._figure(text if shift else "0", column.right, row, CYAN if shift > 0 else RED if shift else DIM)

    def _pan(self, pan: Glide, column: Rect, row: Rect, colour: Colour, wide: bool) -> None:
        style, px = self._sheet.style, self._sheet.style.px
        track = Rect(column.left + px(4), row.centery, column.width - px(26 if wide else 6), 1)
        style.surface.fill(RULE, track)
        for value, shade, height in ((CENTRE, RULE, 5), (pan.target, AMBER, 9), (pan.now, colour, 9)):
            x = track.left + track.width * min(max(value, 0), 2 * CENTRE) // (2 * CENTRE)
            style.surface.fill(shade, (x - 1, row.centery - px(height) // 2, px(2), px(height)))
        if wide:
            self._figure(str(pan.now), column.right, row, colour)

    def _bearing(self, placed: Placed, column: Rect, row: Rect, colour: Colour) -> None:
        style, radius = self._sheet.style, self._sheet.style.px(6)
        x, y = column.left + radius + 2, row.centery
        angle = math.radians(placed.bearing_degrees)
        pygame.draw.circle(style.surface, RULE, (x, y), radius, 1)
        pygame.draw.aaline(
            style.surface, colour, (x, y), (x + radius * math.sin(angle), y - radius * math.cos(angle))
        )
        self._figure(f"{placed.metres:.0f} m", column.right, row, colour)

    def _silences(self, area: Rect, inspection: Inspection, columns: Columns) -> None:
        px, silences = self._sheet.style.px, inspection.silences
        # A car whose engine is off may still burn, or sound its alarm.
        named = {loop.owner for loop in inspection.loops} | {s.owner for s in silences if s.rank}
        self._heading(take_top(area, px(HEAD)), "Silent, and why", str(len(silences)))
        left = columns.rate.left + px(4)
        why = Rect(left, 0, area.right - left, 0)
        for silence, row in self._sheet.rows(area, silences, px(ROW), self._scrolls[2]):
            self._begin_row(silence.owner, row)
            if columns.name.width:
                self._text("shot" if silence.times else "loop", columns.name, row, DIM)
            colours = TEXT if silence.sample else DIM, MUTED
            loops = "its other loops" if silence.owner in named else "all its loops"
            self._source(silence.sample or loops, silence.owner, columns, row, colours)
            times = f" ×{silence.times}" if silence.times > 1 else ""
            colour = mix(RED, TEXT, 0.25) if silence.times else AMBER if silence.rank else MUTED
            self._text(silence.why + times, why, row, colour)
