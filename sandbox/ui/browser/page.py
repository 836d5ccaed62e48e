"""Drawing the sample browser: the list on the left, and the selected sample on the right."""

from functools import lru_cache, partial

import numpy as np
import pygame
from pygame import Rect, Surface
from pygame.event import Event

from sandbox.assets.manifest import CITY_BANKS, LEVEL, all_entries
from sandbox.scenes.view import Colour
from sandbox.ui.browser.choices import Choices
from sandbox.ui.browser.report import Browsing, Waveform
from sandbox.ui.browser.shelves import GROUPS
from sandbox.ui.browser.waveforms import STREAMED
from sandbox.ui.draw.hud import KeyRow, draw_key_row, key_row_width
from sandbox.ui.draw.style import AMBER, CYAN, GREEN, INK, MUTED, RED, RULE, TEXT, mix
from sandbox.ui.messages import Snapshot
from sandbox.ui.sheet import (
    DIM,
    RAISED,
    WELL,
    Scroll,
    Sheet,
    minutes_text,
    take_bottom,
    take_left,
    take_right,
    take_top,
)

ROW = 26
KEYS: KeyRow = (
    ("Esc", "close"),
    ("Up Down", "choose"),
    ("Q E", "group"),
    ("Tab", "next player"),
    ("Del", "undo a drop"),
)


def _picture(waveform: Waveform, size: tuple[int, int], colour: Colour, *, filling: bool = False) -> Surface:
    """The height is full scale, or with `filling` the waveform's own peak."""
    width, height = size
    picture = Surface(size, pygame.SRCALPHA)
    picture.fill((*colour, 0))
    if waveform.lows:
        lows, highs = (np.frombuffer(edge, np.int8).astype(float) for edge in (waveform.lows, waveform.highs))
        starts = np.arange(width) * len(lows) // width
        scale = height / 2 / (max(highs.max(), -lows.min(), 1) if filling else 128)
        top, bottom = np.maximum.reduceat(highs, starts) * scale, np.minimum.reduceat(lows, starts) * scale
        levels = (height - 1) / 2 - np.arange(height)
        cover = np.minimum(top[:, None] - levels, levels - bottom[:, None]) + 1
        pygame.surfarray.pixels_alpha(picture)[:] = cover.clip(0, 1) * 255
    return picture


thumbnail_of = lru_cache(maxsize=128)(partial(_picture, filling=True))
picture_of = lru_cache(maxsize=4)(_picture)
"""Few are kept, since each can take megabytes."""


def length_text(seconds: float) -> str:
    return f"{seconds:.2f} s" if seconds < 60 else minutes_text(seconds)


class Page:
    def __init__(self, sheet: Sheet, choices: Choices) -> None:
        self._sheet = sheet
        self._choices = choices
        self._scroll = Scroll()
        self._revealed: object = None
        self._dragged: Rect | None = None
        """The speed slider's track, while the mouse holds it."""

    def drag(self, event: Event) -> bool:
        if event.type == pygame.MOUSEBUTTONUP:
            self._dragged = None
        if self._dragged and event.type == pygame.MOUSEMOTION:
            self._slide(self._dragged, event)
            return True
        return False

    def paint(self, snapshot: Snapshot) -> None:
        sheet, style = self._sheet, self._sheet.style
        px = style.px
        area = style.surface.get_rect().inflate(-px(32), -px(20))
        head = take_top(area, px(30), px(6))
        take_left(head, sheet.text("Samples", head, 20, AMBER).width, px(20))
        self._paint_search(take_left(head, px(250), px(16)))
        playing_on = style.fit(f"The game is paused · {snapshot.output.description}", 12, head.width)
        style.write(playing_on, head.midright, 12, MUTED, "midright")
        self._paint_groups(take_top(area, px(24), px(10)))
        foot, keys = take_bottom(area, px(22), px(8)), KEYS
        while key_row_width(style, keys) > foot.width:
            keys = keys[:-1]
        draw_key_row(style, keys, foot.left, foot.centery)
        if browsing := snapshot.browsing:
            self._paint_list(take_left(area, min(px(430), area.width * 2 // 5), px(24)), browsing)
            self._paint_notices(area, snapshot)
            self._paint_sample(area, browsing)

    def _paint_search(self, box: Rect) -> None:
        sheet, style, choices = self._sheet, self._sheet.style, self._choices
        style.plate(box, AMBER if choices.typing else RULE, 255, 6)
        style.plate(box.inflate(-2, -2), WELL, 255, 5)
        sheet.on_click(box.copy(), lambda _: choices.begin_search())
        take_left(box, style.key("F", (box.left + style.px(6), box.centery)).width + style.px(14))
        box.width -= style.px(8)
        prompt = "" if choices.typing else "Find a name, number or word"
        text = sheet.text(choices.search or prompt, box, 13, TEXT if choices.search else DIM)
        if choices.typing:
            style.surface.fill(AMBER, (text.right + 1, box.centery - style.px(8), style.px(2), style.px(16)))

    def _paint_groups(self, row: Rect) -> None:
        sheet, choices = self._sheet, self._choices
        for group in GROUPS:
            lit = AMBER if group == choices.group else None
            button = sheet.button(group, row.midleft, partial(choices.show_group, group), lit=lit)
            take_left(row, button.width, sheet.style.px(4))

    def _paint_list(self, area: Rect, browsing: Browsing) -> None:
        sheet, style, choices = self._sheet, self._sheet.style, self._choices
        px, listed, selected = style.px, choices.listed, choices.index
        style.surface.fill(WELL, area)
        if not listed:
            style.write("Nothing here", area.center, 14, DIM, "center")
        if self._revealed != (selected, listed) and selected in listed:
            row, rows = listed.index(selected), area.height // px(ROW)
            if self._revealed is None:
                self._scroll.first = row - rows // 3
            self._scroll.reveal(row, rows)
        self._revealed = selected, listed
        for index, line in sheet.rows(area, listed, px(ROW), self._scroll):
            entry, replaced = all_entries()[index], index in browsing.replaced
            if index == selected:
                style.surface.fill(RAISED, line)
                style.surface.fill(AMBER, (line.topleft, (px(3), line.height)))
            sheet.on_click(line.copy(), partial(self._click_row, index))
            line.inflate_ip(-px(20), 0)
            style.write(f"{entry.number:03}", take_left(line, px(32)).midleft, 11, DIM, "midleft")
            length, shape = (
                take_right(line, px(44), px(6)),
                take_right(line, min(px(80), line.width // 4), px(6)),
            )
            sheet.text(entry.name, line, 13, GREEN if replaced else TEXT)
            if browsing.thumbnails:
                thumbnail, shape = browsing.thumbnails[index], shape.inflate(0, -px(8))
                colour = GREEN if replaced else CYAN if index == selected else mix(CYAN, WELL, 0.45)
                style.surface.blit(thumbnail_of(thumbnail, shape.size, colour), shape)
                style.write(length_text(thumbnail.seconds), length.midright, 11, MUTED, "midright")

    def _click_row(self, index: int, _: Event) -> None:
        self._choices.typing = False
        self._choices.select(index)

    def _paint_notices(self, area: Rect, snapshot: Snapshot) -> None:
        """In a fixed place, so that nothing moves when one comes."""
        style = self._sheet.style
        place = take_bottom(area, style.px(16) * 3, style.px(4))
        lines = [
            (line, RED if notice.problem else GREEN)
            for notice in snapshot.notices
            for line in style.wrap(notice.text, 12, place.width)
        ]
        hint = "Drop an audio file on the window to replace this sample. It is heard again at each save."
        for line, colour in lines[-3:] or [(line, DIM) for line in style.wrap(hint, 12, place.width)]:
            self._sheet.text(line, take_top(place, style.px(16)), 12, colour)

    def _paint_sample(self, area: Rect, browsing: Browsing) -> None:
        sheet, style, asked = self._sheet, self._sheet.style, self._choices.asked
        px, entry = style.px, asked.entry
        head = take_top(area, px(28))
        bank = CITY_BANKS[asked.city - 1] if entry.bank == LEVEL else entry.bank
        kind = f"{bank} · {entry.number} · {'loop' if entry.loop else 'one-shot'}"
        take_right(head, style.write(kind, head.midright, 12, MUTED, "midright").width, px(10))
        sheet.text(entry.name, head, 22)
        words = take_top(area, px(17) * 2, px(6))
        about = f"{entry.description}: “{entry.caption}”" if entry.words else entry.description
        first, *rest = style.wrap(about, 13, words.width)
        for line in (first, " ".join(rest)):
            sheet.text(line, take_top(words, px(17)), 13, MUTED)

        self._paint_speed(take_bottom(area, px(26), px(4)), browsing)
        playing = browsing.playing
        heard = f" · {playing.rate_hz} Hz · volume {playing.volume}" if playing else ""
        sheet.text(browsing.setting + heard, take_bottom(area, px(20), px(6)), 13, TEXT if playing else MUTED)
        self._paint_buttons(take_bottom(area, px(24), px(10)))
        detail = browsing.detail
        if not detail or detail.entry != entry:
            style.surface.fill(WELL, area)
        elif detail.replacement is None:
            self._paint_waveform(area, "Original", detail.original, CYAN, browsing, chosen=True)
        else:
            upper = take_top(area, (area.height - px(6)) // 2, px(6))
            self._paint_waveform(upper, "Original", detail.original, CYAN, browsing, chosen=asked.original)
            self._paint_waveform(
                area, detail.file, detail.replacement, GREEN, browsing, chosen=not asked.original
            )

    def _paint_waveform(
        self, area: Rect, title: str, waveform: Waveform, colour: Colour, browsing: Browsing, *, chosen: bool
    ) -> None:
        sheet, style, choices = self._sheet, self._sheet.style, self._choices
        px, form = style.px, waveform.format
        style.surface.fill(WELL, area)
        area = area.inflate(-px(16), -px(6))
        head = take_top(area, px(20))
        layout = "mono" if form.channels == 1 else "stereo"
        facts = f"{length_text(waveform.seconds)} · {form.rate_hz} Hz · {form.bits}-bit {layout}"
        take_right(head, style.write(facts, head.midright, 11, MUTED, "midright").width, px(10))
        sheet.text(title, head, 12, colour if chosen else DIM)
        style.surface.fill(RAISED, (area.left, area.centery, area.width, 1))
        style.surface.blit(picture_of(waveform, area.size, colour if chosen else mix(colour, INK, 0.7)), area)
        if not chosen:
            sheet.on_click(area, lambda _: choices.compare())
            return
        seekable = choices.asked.entry.bank in STREAMED
        sheet.on_click(area, lambda click: choices.play(seekable * (click.pos[0] - area.left) / area.width))
        if browsing.playing:
            x = area.left + round(browsing.playing.share * (area.width - 1))
            style.surface.fill(AMBER, (x, area.top, px(2), area.height))

    def _paint_buttons(self, row: Rect) -> None:
        choices, asked = self._choices, self._choices.asked
        replaced = choices.is_replaced
        version = "Replacement" if replaced and not asked.original else "Original"
        for label, widest, key, act in (
            ("Stop" if choices.is_playing else "Play", "Stop", "Space", choices.play_or_stop),
            ("In game" if asked.in_game else "Raw", "In game", "G", choices.switch_rules),
            (version, "Replacement", "C", choices.compare if replaced else None),
            (f"City {asked.city}", "City 3", "Y", choices.next_city if asked.entry.bank == LEVEL else None),
        ):
            place = take_left(row, self._sheet.button_width(widest, key), self._sheet.style.px(6))
            self._sheet.button(label, place.midleft, act, key=key, width=place.width)

    def _paint_speed(self, row: Rect, browsing: Browsing) -> None:
        if not (top := browsing.top_speed):
            return
        style, px = self._sheet.style, self._sheet.style.px
        keys = (("Left Right", "speed"),)
        draw_key_row(style, keys, take_left(row, key_row_width(style, keys), px(16)).left, row.centery)
        speed = round(self._choices.asked.speed * top)
        style.write(f"{speed} of {top}", take_right(row, px(58), px(10)).midright, 13, TEXT, "midright")
        track = Rect(row.left, row.centery - px(3), row.width, px(6))
        style.bar(track, speed / top)
        pygame.draw.aacircle(
            style.surface, TEXT, (track.left + track.width * speed // top, track.centery), px(8)
        )
        self._sheet.on_click(row.inflate(px(16), 0), partial(self._slide, track))

    def _slide(self, track: Rect, event: Event) -> None:
        self._dragged = track
        self._choices.set_speed((event.pos[0] - track.left) / track.width)
