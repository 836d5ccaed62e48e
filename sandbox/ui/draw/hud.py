"""What is written over the street: the radio, the player in use, keys, messages and the dials."""

import math
import re

from pygame import Rect, draw

from sandbox.scenes.view import Colour
from sandbox.ui.draw.dials import draw_minimap, draw_speedometer
from sandbox.ui.draw.style import AMBER, CYAN, GREEN, INK, MUTED, RED, RULE, TEXT, Style
from sandbox.ui.messages import Radio
from sandbox.ui.panel import PANELS, Frame

MARGIN = 14
CARD_WIDTH = 270
BANNER_WIDTH = 170
"""The least room between the two cards in which the banner goes there."""
MOST_WANTED = 3

_RIDE_KEYS = {
    "foot": (("Arrows", "walk"), ("Enter", "get in"), ("F", "fire"), ("X", "weapon")),
    "car": (("Arrows", "drive"), ("Space", "handbrake"), ("H", "horn"), ("Enter", "get out")),
    "boat": (("Arrows", "steer"), ("H", "horn"), ("Enter", "get out")),
    "train": (("Arrows", "drive"), ("Space", "doors"), ("Enter", "get out")),
    "crane": (("Arrows", "swing, reach"), ("Space", "hook"), ("Enter", "get out")),
    "heli": (("Arrows", "fly"), ("Space", "take off, land"), ("Enter", "get out")),
}


def draw_hud(frame: Frame) -> None:
    style, view = frame.style, frame.view
    area = frame.free.inflate(-2 * style.px(MARGIN), -2 * style.px(MARGIN))
    gap = style.px(8)
    width = min(style.px(CARD_WIDTH), (area.width - gap) // 2)
    radio = _draw_radio(frame, Rect(area.topleft, (width, style.px(84))))
    player = _draw_player(frame, Rect(area.right - width, area.top, width, style.px(56)))
    _draw_record(frame, player.right, player.bottom + gap)
    below_radio = _draw_pager(frame, Rect(radio.left, radio.bottom + gap, width, 0))
    between_cards = player.left - radio.right > style.px(420)
    below_notices = draw_notices(
        frame, area.top if between_cards else max(below_radio, radio.bottom + style.px(40)) + gap
    )

    keys = _draw_keys(frame, area)
    left = draw_minimap(frame, (area.left, keys.top - gap)).right
    right = draw_speedometer(frame, (area.right, keys.top - gap)).left
    middle = Rect(left + gap, area.top, right - left - 2 * gap, keys.top - gap - area.top)
    hint = view.hint or ("A script is playing. Touch a control to take over" if view.scripted else "")
    bottom = _draw_hint(style, hint, middle)
    draw_caption(style, view.subtitle, (middle.centerx, bottom), min(middle.width, style.px(640)), CYAN)
    room = player.left - radio.right - 2 * gap
    if room > style.px(BANNER_WIDTH):
        _draw_banner(style, view.banner, (area.centerx, below_notices if between_cards else area.top), room)
    else:
        _draw_banner(style, view.banner, (area.centerx, below_notices), area.width)


def _draw_banner(style: Style, text: str, midtop: tuple[int, int], room: int) -> None:
    """It stays high, since the camera puts a fast car well above the middle."""
    if not text:
        return
    margin = style.px(32)
    size = next((size for size in (32, 22) if style.width(text, size) + margin < room), 17)
    lines, pitch = style.wrap(text, size, room - margin), style.px(size + 5)
    plate = Rect(0, 0, max(style.width(line, size) for line in lines) + margin, pitch * len(lines))
    plate.height += style.px(18)
    plate.midtop = midtop
    style.plate(plate, radius=14)
    for n, line in enumerate(lines):
        style.write(
            line, (plate.centerx, plate.top + style.px(10) + (n + 0.5) * pitch), size, AMBER, "center"
        )


def radio_lines(radio: Radio, note: str) -> tuple[str, str]:
    """The heading and the line under it."""
    titles = {
        "off": "Radio off",
        "on foot": "Street music",
        "sequential": "All tracks in turn",
        "paused": "Paused",
    }
    title = radio.station if radio.state == "station" else titles[radio.state]
    return title, "tuning…" if radio.tuning else radio.track or note


def _draw_radio(frame: Frame, card: Rect) -> Rect:
    style, radio, note = frame.style, frame.snapshot.radio, frame.view.radio_note
    px = style.px
    title, line = radio_lines(radio, note)
    notes = style.wrap(note, 12, card.width - px(24)) if note != line or not radio.track else ()
    line = "" if line == note else line
    tunable = radio.state == "station"
    top = card.top + px(56 if line else 44)
    card.height = top - card.top + px(16) * len(notes) + (px(28) if tunable else px(6) * bool(notes))
    style.plate(card)

    playing = bool(radio.track) and not radio.tuning
    for n in range(4):
        height = (
            px(5 + 19 * abs(math.sin(frame.view.seconds * (3.1 + 1.3 * n) + 2 * n))) if playing else px(3)
        )
        bar = (card.left + px(13) + n * px(7), card.top + px(40 if line else 28) - height, px(5), height)
        draw.rect(style.surface, AMBER if playing else MUTED, bar)
    left, room = card.left + px(50), card.width - px(60)
    style.write(style.fit(title, 18, room), (left, card.top + px(11)), 18, AMBER if tunable else TEXT)
    style.write(style.fit(line, 13, room), (left, card.top + px(34)), 13, CYAN if radio.tuning else TEXT)
    for n, text in enumerate(notes):
        style.write(text, (card.left + px(12), top + n * px(16) - px(2)), 12, MUTED)
    if tunable:
        keys = (("Q E", "station"), *([] if note else [("T", "track")]))
        draw_key_row(style, keys, card.left + px(12), card.bottom - px(18))
    return card


def _draw_player(frame: Frame, card: Rect) -> Rect:
    style, output = frame.style, frame.snapshot.output
    px = style.px
    if not output.device:
        card.height += px(18)
    style.plate(card)
    left, line = card.left + px(12), card.top + px(20)
    name = style.write(output.player, (left, line), 18, CYAN, "midleft")
    room = card.right - px(12) - name.right
    switch = (
        (("Tab", "next player"),)
        if key_row_width(style, (("Tab", "next player"),)) < room
        else (("Tab", ""),)
    )
    draw_key_row(style, switch, card.right - px(12) - key_row_width(style, switch), line)
    style.write(style.fit(output.description, 12, card.width - px(24)), (left, card.top + px(35)), 12, MUTED)
    if not output.device:
        style.write("silent: no audio device", (left, card.top + px(53)), 12, RED)
    return card


def _draw_record(frame: Frame, right: int, top: int) -> None:
    """The wanted level, the score, and whether the drive is being recorded."""
    style, view = frame.style, frame.view
    if view.wanted:
        plate = Rect(right - style.px(102), top, style.px(102), style.px(36))
        style.plate(plate)
        lit = AMBER if view.seconds % 0.6 < 0.4 else TEXT
        for n in range(MOST_WANTED):
            x, y = plate.left + style.px(21 + 30 * n), plate.centery + 1
            radii = [style.px(5.4 if point % 2 else 13) for point in range(10)]
            star = [
                (x + r * math.sin(k * math.pi / 5), y - r * math.cos(k * math.pi / 5))
                for k, r in enumerate(radii)
            ]
            draw.polygon(style.surface, lit if n < view.wanted else RULE, star)
            draw.aalines(style.surface, lit if n < view.wanted else RULE, True, star)
        right = plate.left - style.px(8)
    for text, colour in (
        (f"{view.score:,}" * bool(view.score), GREEN),
        ("REC" * frame.snapshot.recording, RED),
    ):
        if text:
            plate = Rect(0, top, style.width(text, 15) + style.px(22), style.px(36))
            plate.right = right
            style.plate(plate)
            style.write(text, plate.center, 15, colour, "center")
            right = plate.left - style.px(8)


def _draw_pager(frame: Frame, card: Rect) -> int:
    style, view = frame.style, frame.view
    lines = list(style.wrap(view.pager, 13, card.width - style.px(32)))
    if view.countdown is not None:
        lines.append("{}:{:02} left".format(*divmod(max(0, math.ceil(view.countdown)), 60)))
    if lines:
        card.height = style.px(26) + style.px(17) * len(lines)
        style.plate(card)
        style.plate(card.inflate(-style.px(14), -style.px(14)), (156, 186, 128), 255, 5)
        for n, line in enumerate(lines):
            style.write(line, (card.left + style.px(16), card.top + style.px(15) + n * style.px(17)), 13, INK)
    return card.bottom


def draw_notices(frame: Frame, top: int) -> int:
    """Returns the top for whatever goes below them."""
    style = frame.style
    beside_cards = frame.free.width - 2 * style.px(CARD_WIDTH + MARGIN + 8)
    width = beside_cards if beside_cards > style.px(400) else frame.free.width - style.px(2 * MARGIN)
    for notice in frame.snapshot.notices:
        colour = RED if notice.problem else TEXT
        height = _caption_height(style, len(style.wrap(notice.text, 14, width - style.px(28))))
        draw_caption(style, notice.text, (frame.free.centerx, top + height), width, colour)
        top += height + style.px(6)
    return top


def _caption_height(style: Style, lines: int) -> int:
    return style.px(14) + style.px(19) * lines


def draw_caption(style: Style, text: str, midbottom: tuple[int, int], width: int, colour: Colour) -> int:
    """Centred lines on a plate. Returns the bottom for a caption above it."""
    lines = style.wrap(text, 14, width - style.px(28))
    if not lines:
        return midbottom[1]
    plate = Rect(
        0, 0, max(style.width(line, 14) for line in lines) + style.px(28), _caption_height(style, len(lines))
    )
    plate.midbottom = midbottom
    style.plate(plate)
    for n, line in enumerate(lines):
        style.write(line, (plate.centerx, plate.top + style.px(17) + n * style.px(19)), 14, colour, "center")
    return plate.top - style.px(6)


def _draw_hint(style: Style, hint: str, room: Rect) -> int:
    """Shows the keys of "Space: doors    Enter: get out" as key caps, if that fits on a line."""
    parts = [part.rpartition(": ") for part in re.split(r"\s{2,}|(?<=!) ", hint)]
    row = tuple((keys.replace(",", "").title(), text) for keys, _, text in parts)
    width = key_row_width(style, row, 15) + style.px(24)
    if ": " not in hint or width > room.width:
        return draw_caption(style, re.sub(r"\s{2,}", " · ", hint), room.midbottom, room.width, AMBER)
    plate = Rect(room.centerx - width // 2, room.bottom - style.px(36), width, style.px(36))
    style.plate(plate)
    draw_key_row(style, row, plate.left + style.px(12), plate.centery, 15, AMBER)
    return plate.top - style.px(6)


KeyRow = tuple[tuple[str, str], ...]
"""(keys with spaces between them, what they do), from left to right."""


def key_row_width(style: Style, row: KeyRow, size: int = 12) -> int:
    caps = sum(style.key_width(key) + style.px(3) for keys, _ in row for key in keys.split())
    return caps + sum(style.width(text, size) + style.px(3) + style.px(14) for _, text in row) - style.px(14)


def draw_key_row(style: Style, row: KeyRow, x: int, y: int, size: int = 12, colour: Colour = MUTED) -> None:
    for keys, text in row:
        for key in keys.split():
            x = style.key(key, (x, y)).right + style.px(3)
        x = style.write(text, (x + style.px(3), y + 1), size, colour, "midleft").right + style.px(14)


def _draw_keys(frame: Frame, area: Rect) -> Rect:
    style = frame.style
    panels = tuple((key.labels[0], key.title.lower()) for key in PANELS)
    row: KeyRow = (*_RIDE_KEYS[frame.view.riding], ("1–0", "attractions"), ("R", "reset"), *panels)
    while row and key_row_width(style, (*row, ("F1", "help"))) > area.width - style.px(20):
        row = row[:-1]
    row = (*row, ("F1", "help"))
    plate = Rect(0, 0, key_row_width(style, row) + style.px(20), style.px(31))
    plate.midbottom = area.midbottom
    style.plate(plate)
    draw_key_row(style, row, plate.left + style.px(10), plate.centery, colour=TEXT)
    return plate
