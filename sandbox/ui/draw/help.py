"""The sheet of keys."""

from functools import lru_cache

import pygame
from pygame import Rect, Surface

from sandbox.scenes.city_map import ATTRACTIONS
from sandbox.ui.draw.hud import KeyRow, draw_key_row
from sandbox.ui.draw.style import AMBER, MUTED, TEXT, Style
from sandbox.ui.panel import PANELS

SHEET_SIZE = (1160, 590)
COLUMNS = (30, 440, 780)

DRIVING = (
    ("Arrows WASD", "Drive, fly or walk"),
    ("Enter", "Get in or out, answer a phone"),
    ("Space", "Handbrake; doors, hook, take-off"),
    ("H", "Horn or siren"),
    ("F", "Fire"),
    ("X", "Next weapon"),
    ("R", "Back on the road"),
    ("Esc P", "Pause menu"),
    ("F11", "Full screen"),
)
LISTENING = (
    ("Q E", "Previous or next station"),
    ("T", "Next track"),
    ("Tab N", "Next player: miles, soft, openal"),
    *((" ".join(key.labels), key.title) for key in PANELS),
    ("F9 K", "Save the drive as a scene"),
    ("F10 L", "Save the last 30 s as a WAV"),
)
GAMEPAD = (
    (("Stick", "Steer or walk"), ("RT LT", "Throttle, brake"), ("Y", "Get in or out"), ("A", "Handbrake")),
    (("B", "Horn"), ("X", "Fire"), ("RB", "Next weapon"), ("LB", "Back on the road")),
    (
        ("D-pad", "Radio; down for the next attraction"),
        ("R3", "Next player"),
        ("Start", "Pause"),
        ("Back", "Help"),
    ),
)


def _column(style: Style, title: str, rows: KeyRow, x: int, y: int, indent: int) -> None:
    px = style.px
    style.write(title, (px(x), px(y)), 13, AMBER)
    for n, (keys, text) in enumerate(rows):
        line = px(y + 36 + 27 * n)
        draw_key_row(style, ((keys, ""),), px(x), line)
        style.write(text, (px(x + indent), line + 1), 14, TEXT, "midleft")


@lru_cache(maxsize=1)
def _sheet(scale: float) -> Surface:
    sheet = Surface([round(side * scale) for side in SHEET_SIZE], pygame.SRCALPHA)
    style = Style(sheet, scale)
    px = style.px
    style.plate(sheet.get_rect(), alpha=255, radius=16)
    style.write("Keys", (px(30), px(24)), 26)
    draw_key_row(style, (("F1 /", "close"),), sheet.width - px(130), px(38))
    _column(style, "GETTING ABOUT", DRIVING, COLUMNS[0], 76, 116)
    _column(style, "LISTENING", LISTENING, COLUMNS[1], 76, 70)
    _column(style, "JUMP TO", tuple((place.key, place.title) for place in ATTRACTIONS), COLUMNS[2], 76, 30)
    for rows, x, indent in zip(GAMEPAD, COLUMNS, (116, 70, 56), strict=True):
        _column(style, "GAMEPAD" if rows is GAMEPAD[0] else "", rows, x, 388, indent)
    note = (
        "Keys go by position, and are named as on a US keyboard. Drop a music file on the window to hear it."
    )
    style.write(note, (px(30), sheet.height - px(40)), 13, MUTED)
    return sheet


def draw_help(style: Style) -> None:
    screen: Rect = style.surface.get_rect()
    sheet = _sheet(
        min(style.scale, 0.98 * screen.width / SHEET_SIZE[0], 0.98 * screen.height / SHEET_SIZE[1])
    )
    style.surface.blit(sheet, sheet.get_rect(center=screen.center))
