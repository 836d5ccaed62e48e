"""The title and pause menus, cutscenes, and the screen shown while the sounds are being made."""

import math
from typing import NamedTuple

import pygame
from pygame import Rect

from sandbox.scenes.controls import Press
from sandbox.scenes.view import MenuView
from sandbox.ui.draw.hud import KeyRow, draw_caption, draw_key_row, key_row_width, radio_lines
from sandbox.ui.draw.style import AMBER, CYAN, INK, MUTED, TEXT, Style, mix, tint
from sandbox.ui.messages import Loading
from sandbox.ui.panel import Frame

MENU_WIDTH = 520


class Button(NamedTuple):
    """A click there stands for these keys."""

    area: Rect
    presses: tuple[Press, ...]


def _draw_wave(style: Style, midbottom: tuple[float, float], seconds: float, height: int, bars: int) -> None:
    """The emblem: a row of moving bars."""
    pitch = style.px(11)
    for n in range(bars):
        swell = math.sin(math.pi * (n + 0.5) / bars) * abs(
            math.sin(seconds * (2.0 + n * 7 % 5 * 0.6) + n * n)
        )
        bar = Rect(0, 0, style.px(7), style.px(7) + round(height * swell))
        bar.center = (midbottom[0] + (n - (bars - 1) / 2) * pitch, midbottom[1] - height / 2)
        style.plate(bar, mix(CYAN, AMBER, n / (bars - 1)), 255, 3)


def draw_loading(style: Style, loading: Loading | None) -> None:
    style.surface.fill(INK)
    x, y = style.surface.get_rect().center
    _draw_wave(style, (x, y - style.px(60)), loading.done / 3 if loading else 0.0, style.px(60), 15)
    style.write("Sound Sandbox", (x, y - style.px(16)), 44, TEXT, "center")
    if loading:
        bar = Rect(x - style.px(170), y + style.px(34), style.px(340), style.px(8))
        style.bar(bar, loading.done / max(1, loading.total))
        style.write(
            f"Making the sounds: {loading.done} of {loading.total}", (x, y + style.px(66)), 15, TEXT, "center"
        )
        style.write("They are kept, so the next start is quick.", (x, y + style.px(90)), 13, MUTED, "center")


def draw_menu(frame: Frame, menu: MenuView) -> list[Button]:
    style, free = frame.style, frame.free
    px = style.px
    style.surface.fill((128, 134, 166), free, pygame.BLEND_RGB_MULT)
    footer = Rect(free.left, free.bottom - px(40), free.width, px(40))
    tint(style.surface, footer, INK, 216)
    room = Rect(free.topleft, (free.width, footer.top))
    if menu.screen in ("cutscene", "goodbye"):
        _draw_speech(frame, menu, room)
        buttons = []
    else:
        buttons = _draw_items(frame, menu, room)

    keys: KeyRow = (("Arrows", "choose"), ("Enter", "select"), ("Esc", "back"), ("F1", "help"))
    if menu.screen == "title":
        keys = tuple(pair for pair in keys if pair[0] != "Esc")
    elif menu.typing:
        keys = (("A–Z", "type"), ("Backspace", "delete"), ("Enter", "done"))
    elif menu.screen in ("cutscene", "goodbye"):
        keys = (("Esc", "back"),) if menu.screen == "cutscene" else ()
    draw_key_row(style, keys, footer.left + px(16), footer.centery, colour=TEXT)
    snapshot = frame.snapshot
    status, colour = radio_lines(snapshot.radio, "")[1], MUTED
    if not snapshot.output.device:
        status, colour = "silent: no audio device", AMBER
    status = style.fit(status, 13, footer.width - key_row_width(style, keys) - px(48))
    style.write(status, (footer.right - px(16), footer.centery), 13, colour, "midright")
    return buttons


def _draw_speech(frame: Frame, menu: MenuView, room: Rect) -> None:
    style = frame.style
    _draw_wave(style, (room.centerx, room.centery - style.px(20)), 3 * menu.progress, style.px(100), 31)
    title = style.fit(menu.title, 34, room.width)
    style.write(title, (room.centerx, room.centery + style.px(24)), 34, TEXT, "center", shadow=True)
    width = min(room.width - style.px(32), style.px(720))
    draw_caption(style, frame.view.subtitle, (room.centerx, room.bottom - style.px(24)), width, CYAN)


def _draw_items(frame: Frame, menu: MenuView, room: Rect) -> list[Button]:
    style = frame.style
    px = style.px
    width = min(px(MENU_WIDTH), room.width - px(24))
    notes = [style.wrap(item.note, 12, width - px(60)) for item in menu.items]
    notes_height = px(16) * sum(map(len, notes))
    heading = px(150 if menu.screen == "title" and room.height > px(560) else 64)
    row = min(px(44), (room.height - heading - notes_height - px(36)) // max(1, len(menu.items)))
    card = Rect(0, 0, width, row * len(menu.items) + notes_height + px(24))
    card.center = (room.centerx, room.centery + heading // 2)
    style.plate(card.union(card.move(0, -heading)), alpha=236, radius=16)
    size = 44 if heading > px(64) else 34
    title = style.fit(menu.title, size, card.width)
    written = style.write(title, (card.centerx, card.top - px(4)), size, TEXT, "midbottom")
    if heading > px(64):
        _draw_wave(style, (card.centerx, written.top - px(12)), frame.view.seconds, px(50), 15)
    top, buttons = card.top + px(12), []
    for n, (item, note) in enumerate(zip(menu.items, notes, strict=True)):
        chosen = n == menu.selected
        box = Rect(card.left + px(12), top, width - px(24), row + px(16) * len(note))
        if chosen:
            style.plate(box, AMBER, 255, 8)
        line = top + row // 2 + 1
        text = item.label + "_" * menu.typing
        label = style.write(text, (box.left + px(16), line), 19, INK if chosen else TEXT, "midleft")
        value = style.fit(item.value, 17, box.right - label.right - px(70))
        if chosen and value:
            value = f"«  {value}  »"
        arrows = style.write(value, (box.right - px(16), line), 17, INK if chosen else CYAN, "midright")
        if chosen and value:
            for end, way in ((arrows.left, Press.LEFT), (arrows.right, Press.RIGHT)):
                buttons.append(Button(Rect(end - px(20), top, px(40), row), (way,)))
        moves = (Press.DOWN if n > menu.selected else Press.UP,) * abs(n - menu.selected)
        buttons.append(Button(box, moves if value and not chosen else (*moves, Press.SELECT)))
        for k, text in enumerate(note):
            style.write(text, (label.left, line + px(13) + k * px(16)), 12, INK if chosen else MUTED)
        top = box.bottom
    return buttons
