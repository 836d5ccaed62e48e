"""The settings screen. The game plays on beside it, so each choice is heard at once."""

from dataclasses import replace
from functools import partial
from typing import Any, NamedTuple

import pygame
from pygame import Rect
from pygame.event import Event

from sandbox.engine.players.choose import PLAYER_NAMES
from sandbox.errors import SandboxError
from sandbox.ui.draw.hud import draw_key_row
from sandbox.ui.draw.style import AMBER, CYAN, INK, MUTED, RED, TEXT, Style, mix
from sandbox.ui.link import AudioLink
from sandbox.ui.messages import Snapshot
from sandbox.ui.panel import Frame
from sandbox.ui.settings import HRTF_CHOICES, Settings, load_settings, save_settings
from sandbox.ui.sheet import DIM, RAISED, Scroll, Sheet, beside_the_hud, take_bottom, take_top

PLAYER_NOTES = {
    "miles": "The mixer of 1997, bit for bit: a flat pan, ten loops.",
    "soft": "A float mixer with true distance and Doppler.",
    "openal": "OpenAL Soft: sound all round you, and reverb.",
}
ON_OFF = {True: "on", False: "off"}
ROW_KEYS = {pygame.KSCAN_UP: -1, pygame.KSCAN_DOWN: 1}
VALUE_KEYS = {pygame.KSCAN_LEFT: -1, pygame.KSCAN_RIGHT: 1, pygame.KSCAN_RETURN: 1}


class Row(NamedTuple):
    field: str
    """Of `Settings`."""
    title: str
    labels: dict[Any, str]
    """By value."""
    note: str
    players: tuple[str, ...] = PLAYER_NAMES
    """Those to which it makes a difference."""


def rows_of(snapshot: Snapshot) -> tuple[Row, ...]:
    settings, output = snapshot.settings, snapshot.output
    player_note = PLAYER_NOTES[settings.player]
    if settings.player != output.player:
        player_note = f"{output.player} is playing in its place."
    devices = {"": "The system's default", **{name: name for name in output.devices}}
    devices.setdefault(settings.device, f"{settings.device} (not plugged in)")
    hrtf_note = "HRTF, for headphones. Auto goes by the device's name."
    return (
        Row("player", "Player", {name: name for name in PLAYER_NAMES}, player_note),
        Row("hrtf", "3D sound", {name: name for name in HRTF_CHOICES}, hrtf_note, ("openal",)),
        Row("reverb", "Reverb", ON_OFF, "The street, the tunnel and the car's cabin.", ("openal",)),
        Row(
            "compressor",
            "Compressor",
            ON_OFF,
            "Evens out the level. The limiter stays on.",
            ("soft", "openal"),
        ),
        Row("device", "Output device", devices, f"In use: {output.device or 'none'}"),
    )


class SettingsPanel:
    def __init__(self, link: AudioLink) -> None:
        self._link = link
        self._sheet = Sheet()
        self._devices = Scroll()
        self._row = 0
        self._saved = load_settings()
        self._failure = ""
        self._unanswered: dict[str, Any] = {}
        """Choices that no snapshot shows yet. The next one must not undo them."""

    def side_width(self, style: Style) -> int:
        return beside_the_hud(style, 400, 380)

    def reach(self) -> float:
        return 0.0

    def handle(self, event: Event, frame: Frame) -> bool:
        if event.type != pygame.KEYDOWN or event.scancode not in (*ROW_KEYS, *VALUE_KEYS):
            return self._sheet.handle(event)
        rows = rows_of(frame.snapshot)
        if event.scancode in ROW_KEYS:
            self._row = (self._row + ROW_KEYS[event.scancode]) % len(rows)
        else:
            row, settings = rows[self._row], self._settings(frame.snapshot)
            values = list(row.labels)
            now = getattr(settings, row.field)
            index = ((values.index(now) if now in values else 0) + VALUE_KEYS[event.scancode]) % len(values)
            self._choose(frame.snapshot, self._row, values[index])
            if row.field == "device":
                self._devices.first = index
        self._sheet.stale = True
        return True

    def draw_on_map(self, frame: Frame) -> None:
        pass

    def draw(self, frame: Frame) -> None:
        snapshot = frame.snapshot
        self._unanswered = {
            field: value
            for field, value in self._unanswered.items()
            if getattr(snapshot.settings, field) != value
        }
        self._sheet.show(frame.style, frame.side, snapshot, partial(self._paint, snapshot))

    def close(self) -> None:
        pass

    def _settings(self, snapshot: Snapshot) -> Settings:
        return replace(snapshot.settings, **self._unanswered)

    def _choose(self, snapshot: Snapshot, row: int, value: object) -> None:
        self._row = row
        change: dict[str, Any] = {rows_of(snapshot)[row].field: value}
        self._unanswered |= change
        self._link.send(self._settings(snapshot))
        # The settings in use also hold the command line's flags and Tab's choice, which are not to be kept.
        saved = replace(load_settings(), **change)
        try:
            save_settings(saved)
        except SandboxError as error:
            self._failure = str(error)
        else:
            self._saved, self._failure = saved, ""

    def _paint(self, snapshot: Snapshot) -> None:
        sheet, style = self._sheet, self._sheet.style
        px = style.px
        area = style.surface.get_rect().inflate(-px(24), -px(16))
        sheet.text("Settings", take_top(area, px(30), px(4)), 20, AMBER)
        keys = take_bottom(area, px(26), px(2))
        draw_key_row(style, (("Arrows", "choose"), ("Esc", "close")), keys.left, keys.centery)
        remark = self._failure or "What you choose here is remembered."
        for line in reversed(style.wrap(remark, 12, area.width)[-3:]):
            sheet.text(line, take_bottom(area, px(16)), 12, RED if self._failure else MUTED)
        for index, row in enumerate(rows_of(snapshot)):
            listed = row.field == "device"
            height = min(px(62) + px(27) * len(row.labels), area.height - px(4)) if listed else px(66)
            card = take_top(area, height, px(6))
            style.plate(card, mix(INK, RAISED, 0.5), 255, 7)
            if index == self._row:
                style.surface.fill(AMBER, (card.left, card.top + px(8), px(3), card.height - px(16)))
            self._paint_row(snapshot, index, row, card.inflate(-px(24), -px(12)))

    def _paint_row(self, snapshot: Snapshot, index: int, row: Row, area: Rect) -> None:
        sheet, style = self._sheet, self._sheet.style
        px = style.px
        now, saved = getattr(self._settings(snapshot), row.field), getattr(self._saved, row.field)
        applies = snapshot.output.player in row.players
        head = take_top(area, px(28))
        title = sheet.text(row.title, head, 15, AMBER if index == self._row else TEXT if applies else MUTED)
        if now != saved:
            style.write("this run only", (title.right + px(8), title.centery + 1), 10, CYAN, "midleft")
        note = row.note if applies else f"Only with {' and '.join(row.players)}."
        sheet.text(note, take_bottom(area, px(20)), 12, MUTED if applies else DIM)
        lit = CYAN if applies else MUTED
        if row.field == "device":
            for (value, label), line in sheet.rows(area, list(row.labels.items()), px(27), self._devices):
                choose = partial(self._choose, snapshot, index, value)
                label = style.fit(label, 12, line.width - px(16))
                sheet.button(label, line.midleft, choose, lit=lit if value == now else None, width=line.width)
            return
        right = head.right
        for value, label in reversed(row.labels.items()):
            choose = partial(self._choose, snapshot, index, value)
            shade = lit if value == now else None
            right = sheet.button(
                label, (right, head.centery), choose, lit=shade, anchor="midright"
            ).left - px(3)


def open_panel(link: AudioLink) -> SettingsPanel:
    return SettingsPanel(link)
