"""The inspector in the window: its layout, and what its keys and clicks ask for."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial

import pygame
from pygame import Rect
from pygame.event import Event

from sandbox.engine.players.handle import Owner
from sandbox.scenes.view import Colour, View
from sandbox.ui.draw.hud import radio_lines
from sandbox.ui.draw.style import AMBER, CYAN, INK, MUTED, RED, TEXT, Style, mix
from sandbox.ui.inspector.marks import CLICK_REACH, EARSHOT, Spots, draw_on_street, draw_radar, nearest
from sandbox.ui.inspector.refitting import DIALS
from sandbox.ui.inspector.report import Inspect, Inspection, Refit, StepOnce
from sandbox.ui.inspector.scope import Scope
from sandbox.ui.inspector.tables import Tables
from sandbox.ui.inspector.things import Mark, marks_of, name_of, names_of
from sandbox.ui.keyboard import is_shortcut
from sandbox.ui.link import AudioLink
from sandbox.ui.messages import ClosePanel, Snapshot
from sandbox.ui.panel import Frame
from sandbox.ui.sheet import (
    DIM,
    RAISED,
    Sheet,
    beside_the_hud,
    minutes_text,
    take_bottom,
    take_left,
    take_right,
    take_top,
)

Button = tuple[str, str, Callable[[], None] | None, Colour | None]
"""Its label, its key, what it does, and the colour in which it is lit."""


class Inspector:
    def __init__(self, link: AudioLink) -> None:
        self._link = link
        self._sheet = Sheet()
        self._scope = Scope()
        self._tables = Tables(self._sheet, self._pick)
        self._wishes = Inspect()
        self._snapshot = Snapshot(view=View())
        self._marks: dict[Owner, Mark] = {}
        self._spots: Spots = []
        self._pulled_back = False
        link.send(self._wishes)

    def side_width(self, style: Style) -> int:
        return beside_the_hud(style, 560, 420)

    def reach(self) -> float:
        return 1.04 * EARSHOT * self._pulled_back

    def handle(self, event: Event, frame: Frame) -> bool:
        if event.type == pygame.KEYDOWN:
            menu = frame.snapshot.view.menu
            if is_shortcut(event) or (menu and menu.typing):
                return False
            if act := self._keys(event).get(event.scancode):
                act()
            return act is not None
        if self._sheet.handle(event):
            return True
        if event.type == pygame.MOUSEBUTTONDOWN and event.button in (pygame.BUTTON_LEFT, pygame.BUTTON_RIGHT):
            if owner := nearest(self._spots, event.pos, frame.style.px(CLICK_REACH)):
                self._pick(owner, event)
            return True
        return False

    def draw_on_map(self, frame: Frame) -> None:
        self._follow(frame.snapshot)
        self._spots = draw_on_street(frame, self._marks, self._wishes)

    def draw(self, frame: Frame) -> None:
        self._follow(frame.snapshot)
        self._sheet.show(frame.style, frame.side, frame.snapshot, self._paint)

    def close(self) -> None:
        self._link.send(ClosePanel())

    def _follow(self, snapshot: Snapshot) -> None:
        if snapshot is self._snapshot:
            return
        before, self._snapshot = self._snapshot.view, snapshot
        self._marks, self._spots = marks_of(snapshot.inspection) if snapshot.inspection else {}, []
        # A car that leaves the city gives its slot to another, which must not inherit a solo or a mute.
        view, wishes = snapshot.view, self._wishes
        ids = {car.id for car in view.vehicles}
        gone = {car.owner for car in before.vehicles if car.id not in ids and car.owner != view.ride}
        follows_the_player = wishes.selected in (None, before.ride, *gone)
        selected = view.ride if follows_the_player else wishes.selected
        self._wish(replace(wishes, solo=wishes.solo - gone, muted=wishes.muted - gone, selected=selected))

    def _wish(self, wishes: Inspect) -> None:
        if wishes != self._wishes:
            self._wishes, self._sheet.stale = wishes, True
            self._link.send(wishes)

    def _keys(self, event: Event) -> dict[int, Callable[[], None]]:
        direction = -1 if event.mod & pygame.KMOD_SHIFT else 1
        return {
            pygame.KSCAN_Z: self._solo,
            pygame.KSCAN_M: self._mute,
            pygame.KSCAN_C: self._hear_all,
            pygame.KSCAN_V: partial(self._select_next, direction),
            pygame.KSCAN_Y: self._pull_back,
            pygame.KSCAN_COMMA: self._pause,
            pygame.KSCAN_PERIOD: self._step,
            **{dial.scancode: partial(self._turn, field, direction) for field, dial in DIALS.items()},
        }

    def _pick(self, owner: Owner, click: Event) -> None:
        again = owner == self._wishes.selected
        self._wish(replace(self._wishes, selected=owner))
        if click.button == pygame.BUTTON_RIGHT:
            self._mute()
        elif again:
            self._solo()

    def _select_next(self, direction: int) -> None:
        owners, selected = list(self._marks), self._wishes.selected
        if owners:
            index = owners.index(selected) + direction if selected in owners else 0
            self._wish(replace(self._wishes, selected=owners[index % len(owners)]))

    def _solo(self) -> None:
        if owner := (wishes := self._wishes).selected:
            self._wish(replace(wishes, solo=wishes.solo ^ {owner}, muted=wishes.muted - {owner}))

    def _mute(self) -> None:
        if owner := (wishes := self._wishes).selected:
            self._wish(replace(wishes, muted=wishes.muted ^ {owner}, solo=wishes.solo - {owner}))

    def _hear_all(self) -> None:
        self._wish(replace(self._wishes, solo=frozenset(), muted=frozenset()))

    def _pull_back(self) -> None:
        self._pulled_back, self._sheet.stale = not self._pulled_back, True

    def _pause(self) -> None:
        self._wish(replace(self._wishes, paused=not self._wishes.paused))

    def _step(self) -> None:
        if self._wishes.paused:
            self._link.send(StepOnce())
        else:
            self._pause()

    def _turn(self, field: str, direction: int) -> None:
        if owner := self._wishes.selected:
            self._link.send(Refit(owner, field, direction))

    def _paint(self) -> None:
        sheet, snapshot, wishes = self._sheet, self._snapshot, self._wishes
        px = sheet.style.px
        area = sheet.style.surface.get_rect().inflate(-px(20), -px(12))
        self._paint_head(take_top(area, px(26), px(6)))
        if not (inspection := snapshot.inspection):
            return
        names = names_of(snapshot.view)
        scope = take_top(area, max(px(92), min(px(170), area.height - px(556))), px(5))
        draw_radar(
            sheet, take_left(scope, scope.height, px(6)), snapshot.view, self._marks, wishes, self._pick
        )
        self._scope.draw(sheet, scope, inspection.heard)
        for title, parts, colour in _status(snapshot, inspection, _filters(wishes, names)):
            line = take_top(area, px(15))
            sheet.text(title, take_left(line, px(54)), 11, MUTED)
            sheet.series(parts, line, 11, colour)
        self._paint_selection(take_bottom(area, px(80), px(3)), inspection, names)
        self._tables.draw(area, inspection, wishes, names)

    def _paint_head(self, head: Rect) -> None:
        sheet, paused, view = self._sheet, self._wishes.paused, self._snapshot.view
        self._paint_buttons(
            head,
            ("Step", ".", self._step, None),
            ("Pause", ",", self._pause, AMBER if paused else None),
            ("Earshot", "Y", self._pull_back, CYAN if self._pulled_back else None),
        )
        take_left(head, sheet.text("Inspector", head, 18, AMBER).width, sheet.style.px(8))
        clock = f"frame {view.step}" if paused else f"{view.seconds:.0f} s"
        if sheet.style.width(clock, 11) <= head.width:
            sheet.text(clock, head.move(0, 2), 11, MUTED)

    def _paint_buttons(self, row: Rect, *buttons: Button) -> None:
        """From the right of `row`, which is left with the rest."""
        for label, key, act, lit in buttons:
            place = take_right(row, self._sheet.button_width(label, key), self._sheet.style.px(4))
            self._sheet.button(label, place.midleft, act, key=key, lit=lit)

    def _paint_selection(self, card: Rect, inspection: Inspection, names: dict[Owner, str]) -> None:
        sheet, wishes, owner = self._sheet, self._wishes, self._wishes.selected
        px = sheet.style.px
        sheet.style.plate(card, mix(INK, RAISED, 0.5), 255, 7)
        card = card.inflate(-px(12), -px(8))
        head = take_top(card, px(26), px(1))
        self._paint_buttons(
            head,
            ("All", "C", self._hear_all if wishes.solo or wishes.muted else None, None),
            ("Mute", "M", self._mute if owner else None, RED if owner in wishes.muted else None),
            ("Solo", "Z", self._solo if owner else None, CYAN if owner in wishes.solo else None),
            ("Next", "V", partial(self._select_next, 1), None),
        )
        sheet.text(name_of(owner, names) if owner else "Nothing chosen", head, 14, TEXT if owner else MUTED)
        line = take_top(card, px(17), px(2))
        sheet.series(_fate(owner, inspection) if owner else ["Click a row or a mark."], line, 11, MUTED)
        if not (inspection.selected_car and inspection.selected_car[0] == owner):
            sheet.text("A second click solos it, and a right click mutes it.", card, 11, DIM)
            return
        width = (card.width - px(8)) // len(DIALS)
        for field in DIALS:
            self._paint_dial(take_left(card, width, px(4)), field, getattr(inspection.selected_car[1], field))

    def _paint_dial(self, area: Rect, field: str, value: int) -> None:
        sheet, style, dial = self._sheet, self._sheet.style, DIALS[field]
        style.plate(area, RAISED, 255, 5)
        sheet.on_click(
            area.copy(), lambda click: self._turn(field, 1 if click.button == pygame.BUTTON_LEFT else -1)
        )
        take_left(area, style.key(dial.key, (area.left + style.px(3), area.centery)).width + style.px(8))
        area.move_ip(0, 1)
        text = f"{dial.describe(value)} ({value})"
        title = dial.title
        if style.width(f"{title} {text} ", 11) > area.width:
            text = dial.describe(value)
        if style.width(f"{title} {text} ", 11) <= area.width:
            take_left(area, sheet.text(title, area, 11, MUTED).width + style.px(4))
        sheet.text(text, area, 11, TEXT)


def _filters(wishes: Inspect, names: dict[Owner, str]) -> list[str]:
    """A thing that is solo may have lost its row, and then nothing else would explain the silence."""
    return [
        f"{name_of(min(owners), names) if len(owners) == 1 else len(owners)} {word}"
        for word, owners in (("solo", wishes.solo), ("muted", wishes.muted))
        if owners
    ]


def _status(
    snapshot: Snapshot, inspection: Inspection, filters: list[str]
) -> list[tuple[str, Sequence[str], Colour]]:
    radio = [part for part in radio_lines(snapshot.radio, "") if part]
    if inspection.radio_seconds:
        radio.append(" of ".join(map(minutes_text, inspection.radio_seconds)))
    words, output = inspection.scanner, snapshot.output
    queue = [f"{output.latency_ms:.0f} ms latency", f"{output.gaps} gap{'s' * (output.gaps != 1)}"]
    clipped = [f"{inspection.heard.clipped} clipped"] * bool(inspection.heard.clipped)
    colour = AMBER if filters else RED if output.gaps else TEXT
    return [
        ("Radio", radio, TEXT),
        ("Scanner", words or ["nothing queued"], CYAN if words else DIM),
        ("Output", [*filters, *queue, *clipped, f"{inspection.heard.rate_hz} Hz"], colour),
    ]


def _fate(owner: Owner, inspection: Inspection) -> list[str]:
    """What a thing plays, and why it does not play the rest."""
    channels = (*inspection.loops, *inspection.others)
    playing = [channel.sample for channel in channels if channel.playing and channel.owner == owner]
    if playing:
        playing[0] = f"plays {playing[0]}"
    silent = [f"{s.sample}: {s.why}" if s.sample else s.why for s in inspection.silences if s.owner == owner]
    return playing + silent or ["It has nothing to play."]


def open_panel(link: AudioLink) -> Inspector:
    return Inspector(link)
