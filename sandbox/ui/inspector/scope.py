"""The scrolling spectrogram, the output meters and the clip light."""

import math
from functools import lru_cache

import numpy as np
import pygame
from numpy.typing import NDArray
from pygame import Rect, Surface

from sandbox.scenes.terrain import clamp
from sandbox.scenes.view import Colour
from sandbox.ui.draw.style import AMBER, GREEN, INK, MUTED, RED
from sandbox.ui.inspector.report import Heard
from sandbox.ui.sheet import DIM, RAISED, WELL, Sheet, take_bottom, take_left, take_right

COLUMNS_PER_SECOND = 60
WINDOW_SECONDS = 0.085
LOWEST_HZ, HIGHEST_HZ = 50, 20_000
MARKED_HZ = {100: "100", 1000: "1k", 10_000: "10k"}
FLOOR_DB, CEILING_DB = -76, -8
METER_FLOOR_DB = -54
METER_FALL_DB_PER_SECOND = 30
CLIP_LIGHT_SECONDS = 2.0
_STOPS = np.array([WELL, (38, 24, 92), (134, 38, 128), (226, 82, 84), (255, 178, 60), (255, 250, 210)])
_PALETTE = np.stack(
    [np.interp(np.linspace(0, len(_STOPS) - 1, 256), range(len(_STOPS)), part) for part in _STOPS.T], 1
).astype(np.uint8)


def decibels(gain: float) -> float:
    return 20 * math.log10(max(gain, 1e-6))


def draw_meter(surface: Surface, area: Rect, db: float, colour: Colour = GREEN) -> None:
    surface.fill(RAISED, area)
    if width := round(area.width * clamp(1 - db / METER_FLOOR_DB)):
        surface.fill(colour, (area.topleft, (width, area.height)))


def height_share(hz: float) -> float:
    return math.log(hz / LOWEST_HZ, HIGHEST_HZ / LOWEST_HZ)


@lru_cache(maxsize=4)
def _analysis(rate_hz: int, rows: int) -> tuple[NDArray[np.float32], NDArray[np.intp]]:
    """The window, scaled so that a full sine reads 1, and the first bin of each row under half the rate."""
    size = 1 << round(math.log2(WINDOW_SECONDS * rate_hz))
    hz = np.geomspace(LOWEST_HZ, HIGHEST_HZ, rows, endpoint=False)
    window = np.hanning(size) * 4 / size / 32768
    return window.astype(np.float32), np.rint(hz[hz < rate_hz / 2] * size / rate_hz).astype(np.intp)


class Scope:
    def __init__(self) -> None:
        self.picture = Surface((1, 1))
        self.levels_db: list[float] = []
        self._seconds = 0.0
        self._columns = 0
        self._clipped = 0
        self._clipped_at = -math.inf

    @property
    def clipping(self) -> bool:
        return self._seconds - self._clipped_at < CLIP_LIGHT_SECONDS

    def draw(self, sheet: Sheet, area: Rect, heard: Heard) -> None:
        style, px = sheet.style, sheet.style.px
        meters = take_bottom(area, px(18), px(4))
        gutter = take_left(area, px(22))
        take_left(meters, gutter.width)
        self._advance(heard, area.size, style.surface)
        style.surface.blit(self.picture, area)
        for hz, label in MARKED_HZ.items():
            y = area.bottom - round(area.height * height_share(hz))
            style.surface.fill(MUTED, (gutter.right - px(3), y, px(3), 1))
            style.write(label, (gutter.right - px(5), y + 1), 9, MUTED, "midright")

        light = take_right(meters, px(36), px(4))
        style.plate(light, RED if self.clipping else RAISED, 255, 4)
        style.write("CLIP", (light.centerx, light.centery + 1), 10, INK if self.clipping else DIM, "center")
        loudest = max(self.levels_db)
        figure = f"{loudest:.0f} dB" if loudest > METER_FLOOR_DB else "quiet"
        style.write(figure, take_right(meters, px(42), px(2)).midright, 11, MUTED, "midright")
        pitch = meters.height // len(self.levels_db)
        for n, db in enumerate(self.levels_db):
            bar = Rect(meters.left, meters.top + n * pitch + 1, meters.width, max(1, pitch - 2))
            draw_meter(style.surface, bar, db, AMBER if db > -6 else GREEN)

    def _advance(self, heard: Heard, size: tuple[int, int], like: Surface) -> None:
        if self.picture.size != size:
            self.picture = (
                pygame.transform.scale(self.picture, size) if self.levels_db else Surface(size, 0, like)
            )
        if not self.levels_db:
            self.picture.fill(WELL)
        elapsed, self._seconds = heard.seconds - self._seconds, heard.seconds
        if heard.clipped > self._clipped:
            self._clipped, self._clipped_at = heard.clipped, heard.seconds
        new = heard.pcm[max(0, len(heard.pcm) - round(elapsed * heard.rate_hz)) :]
        peaks = [int(np.abs(channel, dtype=np.int32).max(initial=0)) / 32768 for channel in new.T]
        if len(peaks) != len(self.levels_db):
            self.levels_db = [decibels(0)] * len(peaks)
        fall = METER_FALL_DB_PER_SECOND * elapsed
        self.levels_db = [max(decibels(p), db - fall) for p, db in zip(peaks, self.levels_db, strict=True)]
        self._scroll(heard)

    def _scroll(self, heard: Heard) -> None:
        picture, columns = self.picture, int(heard.seconds * COLUMNS_PER_SECOND)
        due = min(columns - self._columns, picture.width)
        window, bins = _analysis(heard.rate_hz, picture.height)
        hop = heard.rate_hz // COLUMNS_PER_SECOND
        at_hand = min(due, (len(heard.pcm) - len(window)) // hop + 1)
        if at_hand <= 0:
            return
        self._columns = columns
        pcm = heard.pcm[-len(window) - (at_hand - 1) * hop :]
        mono = pcm @ np.full(pcm.shape[1], 0.5, np.float32)
        frames = np.lib.stride_tricks.sliding_window_view(mono, len(window))[::hop]
        levels = np.maximum.reduceat(np.abs(np.fft.rfft(frames * window)), bins, axis=1)
        shares = (20 * np.log10(levels + 1e-9) - FLOOR_DB) / (CEILING_DB - FLOOR_DB)
        strip = pygame.surfarray.make_surface(_PALETTE[(shares[:, ::-1].clip(0, 1) * 255).astype(np.uint8)])
        if at_hand < due:
            # After a change of rate or a stalled window. Black columns would look like a gap in the sound.
            strip = pygame.transform.scale(strip, (due, strip.height))
        picture.scroll(-due)
        picture.fill(WELL, (picture.width - due, 0, due, picture.height))
        picture.blit(strip, strip.get_rect(bottomright=picture.size))
