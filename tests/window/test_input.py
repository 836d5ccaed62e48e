"""Events handed to a session, and the messages that come of them."""

import ctypes
from pathlib import Path

import pygame
import pytest
from pygame.event import Event

from sandbox.scenes.city_map import ATTRACTIONS
from sandbox.scenes.controls import Controls, Press
from sandbox.scenes.view import MenuItem, MenuView
from sandbox.ui import window
from sandbox.ui.devices import _sdl
from sandbox.ui.gamepad import Gamepads
from sandbox.ui.messages import Dropped, NextPlayer, SaveDrive, SaveRecent, Snapshot
from sandbox.ui.panel import PanelKey
from tests.window.rig import view

GAME_CONTROLLER = 1


class Player:
    """Stands in for the link too."""

    loading = None

    def __init__(self, **changes):
        self.sent = []
        self.send = self.sent.append
        self.session = window.Session(self)
        self.session.draw(pygame.Surface((640, 400), depth=32), Snapshot(view=view(**changes)), 0)

    def does(self, *events):
        """What one frame with these events sends."""
        self.sent.clear()
        for event in events:
            self.session.handle(event)
        self.session.send_controls()
        return list(self.sent)


def down(key, text="", mod=0):
    return Event(pygame.KEYDOWN, scancode=getattr(pygame, f"KSCAN_{key}"), unicode=text, mod=mod)


def up(key):
    return Event(pygame.KEYUP, scancode=getattr(pygame, f"KSCAN_{key}"))


def button(name, kind=pygame.CONTROLLERBUTTONDOWN):
    return Event(kind, button=getattr(pygame, f"CONTROLLER_BUTTON_{name}"))


def axis(name, value):
    return Event(pygame.CONTROLLERAXISMOTION, axis=getattr(pygame, f"CONTROLLER_AXIS_{name}"), value=value)


def test_controls_are_sent_only_when_they_change():
    player = Player()
    assert player.does() == []
    assert player.does(down("UP"), down("A")) == [Controls(throttle=1, steer=-1)]
    assert player.does() == player.does(down("W"), up("UP")) == []
    assert player.does(up("W"), up("A")) == [Controls()]


def test_a_tap_within_one_frame_is_not_lost_and_a_press_is_not_repeated():
    player = Player()
    assert player.does(down("H"), up("H")) == [Controls(horn=True, presses=(Press.HORN,))]
    assert player.does() == [Controls()]
    assert (
        player.does(down("E")) == player.does(up("E"), down("E")) == [Controls(presses=(Press.NEXT_STATION,))]
    )
    assert player.does() == []


def test_space_in_a_menu_only_selects():
    assert Player(menu=MenuView("pause", "Paused")).does(down("SPACE")) == [Controls(presses=(Press.SELECT,))]


def test_keys_go_by_position_and_not_by_letter():
    assert Player().does(down("W", text="z")) == [Controls(throttle=1)]


def test_each_digit_jumps_to_its_attraction():
    player = Player()
    for place in ATTRACTIONS:
        assert player.does(down(place.key, text="&")) == [Controls(attraction=place.name)]


def test_losing_the_focus_lets_go_of_everything():
    player = Player()
    player.does(down("UP"), down("SPACE"), axis("LEFTX", 32767))
    assert player.does(Event(pygame.WINDOWFOCUSLOST)) == [Controls(presses=(Press.FOCUS_LOST,))]
    assert player.does(Event(pygame.WINDOWFOCUSGAINED)) == [Controls(presses=(Press.FOCUS_GAINED,))]


def test_each_request_has_a_letter_too_and_alt_tab_is_not_one():
    player = Player()
    sent = player.does(*map(down, ("TAB", "N", "F9", "K", "F10", "L")))
    assert list(map(type, sent)) == [NextPlayer, NextPlayer, SaveDrive, SaveDrive, SaveRecent, SaveRecent]
    assert player.does(down("TAB", mod=pygame.KMOD_LALT)) == []


def test_a_dropped_file_is_passed_on():
    assert Player().does(Event(pygame.DROPFILE, file="my song.ogg")) == [Dropped(Path("my song.ogg"))]


def test_letters_are_only_text_while_a_name_is_typed():
    player = Player(menu=MenuView("name", "Name", typing=True))
    keys = (down("N", "N"), down("W", "w"), down("1", "1"), down("BACKSPACE", "\b"), down("RETURN", "\r"))
    assert player.does(*keys) == [Controls(typed="Nw1", presses=(Press.DELETE, Press.USE))]


def test_a_click_on_a_menu_stands_for_the_keys_that_lead_there():
    items = (MenuItem("Drive"), MenuItem("Level", "7"), MenuItem("Mode", "radio"), MenuItem("Quit"))
    player = Player(menu=MenuView("options", "Options", items, selected=1))

    def clicks(x):
        events = (Event(pygame.MOUSEBUTTONDOWN, button=1, pos=(x, y)) for y in range(0, 400, 5))
        return list(dict.fromkeys(sent.presses for event in events for sent in player.does(event)))

    assert clicks(5) == []
    assert clicks(320) == [("up", "select"), ("select",), ("down",), ("down", "down", "select")]
    assert [clicks(x)[1] for x in (450, 485)] == [("left",), ("right",)]


def test_escape_closes_the_help_before_it_pauses():
    player = Player()
    assert player.does(down("F1"), down("ESCAPE")) == []
    assert player.does(down("ESCAPE")) == [Controls(presses=(Press.PAUSE,))]


def test_a_panel_has_first_refusal_but_cannot_leave_a_key_held(monkeypatch):
    class Greedy:
        def handle(self, event, frame):
            return event.scancode != pygame.KSCAN_F2

        def close(self):
            player.send("closed")

    monkeypatch.setattr(window, "PANELS", (PanelKey("Greedy", ("F2",), (pygame.KSCAN_F2,), ""),))
    monkeypatch.setattr(PanelKey, "open", lambda key, link: Greedy())
    player = Player()
    player.does(down("UP"), down("F2"))
    assert player.does(down("H"), up("UP")) == [Controls()]
    assert player.does(down("F2"), down("UP")) == ["closed", Controls(throttle=1)]


def test_a_gamepad_drives_by_degrees_and_a_resting_stick_does_nothing():
    player = Player()
    assert player.does(axis("LEFTX", 4000), axis("LEFTY", -32768)) == []
    (controls,) = player.does(axis("TRIGGERRIGHT", 19000), axis("LEFTX", -32768), button("A"))
    assert (controls.throttle, controls.steer, controls.handbrake) == (pytest.approx(0.5, abs=0.07), -1, True)
    assert player.does(Event(pygame.CONTROLLERDEVICEREMOVED)) == [Controls()]


def test_the_same_buttons_work_the_radio_in_the_street_and_move_through_a_menu():
    assert Player().does(button("DPAD_RIGHT")) == [Controls(presses=(Press.NEXT_STATION,))]
    in_menu = Player(menu=MenuView("pause", "Paused")).does(button("DPAD_RIGHT"), button("A"))
    assert in_menu == [Controls(presses=(Press.RIGHT, Press.SELECT))]


def test_a_gamepad_plugged_in_while_playing_works_until_it_is_pulled_out(monkeypatch):
    """SDL's own virtual device, so that the events and the mapping are the real ones."""
    monkeypatch.setenv("SDL_VIDEODRIVER", "dummy")
    monkeypatch.setenv("SDL_JOYSTICK_ALLOW_BACKGROUND_EVENTS", "1")
    sdl, player = _sdl(), Player()
    sdl.SDL_JoystickOpen.restype = ctypes.c_void_p
    pygame.display.init()
    try:
        Gamepads.start()
        index = sdl.SDL_JoystickAttachVirtual(GAME_CONTROLLER, 6, 15, 0)
        assert player.does(*pygame.event.get()) == []
        pad = ctypes.c_void_p(sdl.SDL_JoystickOpen(index))
        sdl.SDL_JoystickSetVirtualAxis(pad, pygame.CONTROLLER_AXIS_LEFTX, 32767)
        sdl.SDL_JoystickSetVirtualButton(pad, pygame.CONTROLLER_BUTTON_B, 1)
        assert player.does(*pygame.event.get()) == [Controls(steer=1, horn=True, presses=(Press.HORN,))]
        sdl.SDL_JoystickDetachVirtual(index)
        assert player.does(*pygame.event.get()) == [Controls()]
    finally:
        pygame.display.quit()
