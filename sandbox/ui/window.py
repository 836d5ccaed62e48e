"""The window: its events go to the audio process, and that process's snapshots are drawn."""

import gc
import os
import sys
import time
from pathlib import Path

import pygame
from pygame.event import Event

from sandbox.errors import SandboxError
from sandbox.scenes.controls import HANDS_OFF
from sandbox.ui.draw.menus import draw_loading
from sandbox.ui.draw.picture import Picture
from sandbox.ui.draw.street import lay_out_city
from sandbox.ui.draw.style import DESIGN_SIZE, Style
from sandbox.ui.draw.vehicle_art import window_icon
from sandbox.ui.gamepad import HELP_BUTTON, PLAYER_BUTTON, Gamepads
from sandbox.ui.keyboard import HELP_KEYS, REQUESTS, Keyboard, is_character, is_shortcut
from sandbox.ui.link import AudioLink
from sandbox.ui.messages import Dropped, NextPlayer, Snapshot
from sandbox.ui.panel import PANELS, Frame, Panel, PanelKey
from sandbox.ui.playback import Playback

FRAME_SECONDS = 1 / 60
SMALLEST_SIZE = (640, 400)


def _start_video() -> None:
    # pygame has set this to the script's name, and Linux desktops would list the window as "__main__.py".
    os.environ["SDL_VIDEO_X11_WMCLASS"] = "sound-sandbox"
    if sys.platform == "linux" and os.environ.keys().isdisjoint(("XDG_RUNTIME_DIR", "WAYLAND_DISPLAY")):
        # There can be no Wayland, and its library would complain on the terminal if SDL tried it.
        os.environ.setdefault("SDL_VIDEODRIVER", "x11,kmsdrm,offscreen")
    pygame.display.init()


def has_display() -> bool:
    """False if SDL found nothing to show a window on. A driver that the user names always counts."""
    named = os.environ.get("SDL_VIDEODRIVER")
    try:
        _start_video()
    except pygame.error as error:
        if named:
            raise SandboxError(f"SDL_VIDEODRIVER={named}: {error}") from error
        return False
    return bool(named) or pygame.display.get_driver() not in ("offscreen", "dummy")


class Session:
    """Hands each event to whoever it is for, and draws the pictures."""

    def __init__(self, link: AudioLink) -> None:
        self.closed = self.minimised = False
        self._link = link
        self._keyboard = Keyboard()
        self._gamepads = Gamepads()
        self._playback = Playback()
        self._picture = Picture()
        self._sent = HANDS_OFF
        self._frame: Frame | None = None
        self._panel: Panel | None = None
        self._panel_key: PanelKey | None = None
        self._help = False

    def handle(self, event: Event) -> None:
        menu = self._frame.snapshot.view.menu if self._frame else None
        taken = bool(self._panel and self._frame and self._panel.handle(event, self._frame))
        if event.type in (pygame.QUIT, pygame.WINDOWCLOSE):
            self.closed = True
        elif event.type in (
            pygame.WINDOWMINIMIZED,
            pygame.WINDOWRESTORED,
            pygame.WINDOWMAXIMIZED,
            pygame.WINDOWEXPOSED,
        ):
            self.minimised = event.type == pygame.WINDOWMINIMIZED
        elif event.type == pygame.KEYUP:
            self._keyboard.release(event.scancode)
        elif event.type in (pygame.WINDOWFOCUSLOST, pygame.WINDOWFOCUSGAINED):
            self._keyboard.change_focus(gained=event.type == pygame.WINDOWFOCUSGAINED)
            self._gamepads.let_go()
        elif taken:
            return
        elif event.type == pygame.KEYDOWN and not is_shortcut(event):
            if menu and menu.typing and is_character(event):
                self._keyboard.type(event.unicode)
            else:
                self._press(event.scancode, in_menu=menu is not None)
        elif event.type == pygame.MOUSEBUTTONDOWN and event.button == pygame.BUTTON_LEFT:
            self._click(event.pos)
        elif event.type == pygame.DROPFILE:
            self._link.send(Dropped(Path(event.file)))
        elif event.type == pygame.CONTROLLERBUTTONDOWN and event.button == HELP_BUTTON:
            self._help = not self._help
        elif event.type == pygame.CONTROLLERBUTTONDOWN and event.button == PLAYER_BUTTON:
            self._link.send(NextPlayer())
        else:
            self._gamepads.handle(event, in_menu=menu is not None)

    def send_controls(self) -> None:
        on_foot = self._frame is not None and self._frame.view.riding == "foot"
        controls = self._gamepads.added_to(self._keyboard.read(), on_foot=on_foot)
        if controls != self._sent:
            self._link.send(controls)
            self._sent = controls.held()

    def draw(self, surface: pygame.Surface, snapshot: Snapshot | None, elapsed: float) -> None:
        if snapshot is None:
            draw_loading(Style(surface), self._link.loading)
            return
        view = self._playback.advance(snapshot.view, elapsed)
        self._frame = self._picture.draw(surface, snapshot, view, panel=self._panel, show_help=self._help)

    def _press(self, scancode: int, *, in_menu: bool) -> None:
        panel_key = next((key for key in PANELS if scancode in key.scancodes), None)
        if scancode in HELP_KEYS or (self._help and scancode == pygame.KSCAN_ESCAPE):
            self._help = not self._help
        elif panel_key or (self._panel and scancode == pygame.KSCAN_ESCAPE):
            self._show_panel(None if panel_key is self._panel_key else panel_key)
        elif scancode in REQUESTS:
            self._link.send(REQUESTS[scancode])
        else:
            self._keyboard.press(scancode, in_menu=in_menu)

    def _click(self, point: tuple[int, int]) -> None:
        hit = [button for button in self._picture.buttons if button.area.collidepoint(point)]
        if self._help:
            self._help = False
        elif hit:
            self._keyboard.stand_in(hit[0].presses)

    def _show_panel(self, key: PanelKey | None) -> None:
        if self._panel:
            self._panel.close()
        self._panel_key, self._panel = key, key.open(self._link) if key else None
        self._help = False


def _open_window(title: str) -> pygame.Window:
    if pygame.display.get_driver() == "x11":
        # Otherwise SDL loads OpenGL just to copy the picture, which costs start-up time and memory.
        os.environ.setdefault("SDL_FRAMEBUFFER_ACCELERATION", "0")
    desktop = pygame.display.get_desktop_sizes()[0]
    fit = min(1.0, desktop[0] / DESIGN_SIZE[0], 0.94 * desktop[1] / DESIGN_SIZE[1])
    try:
        window = pygame.Window(title, [round(side * fit) for side in DESIGN_SIZE], resizable=True)
    except pygame.error as error:
        raise SandboxError(f"the window cannot be opened: {error}") from error
    window.minimum_size = SMALLEST_SIZE
    window.set_icon(window_icon())
    # Or holding a letter would bring up an input method's choice of accents.
    pygame.key.stop_text_input()
    return window


def run_window(link: AudioLink, title: str) -> None:
    """Show the run until the window is closed or the run ends."""
    _start_video()
    try:
        _show(link, _open_window(title))
    finally:
        pygame.display.quit()


def _show(link: AudioLink, window: pygame.Window) -> None:
    session = Session(link)
    session.draw(window.get_surface(), None, 0.0)
    window.flip()
    # The audio process is still opening its device.
    lay_out_city()
    due = last = time.perf_counter()
    playing = fullscreen = False
    while link.alive and not session.closed:
        for event in pygame.event.get():
            if event.type == pygame.KEYDOWN and event.scancode == pygame.KSCAN_F11:
                fullscreen = not fullscreen
                window.set_fullscreen(desktop=True) if fullscreen else window.set_windowed()
            else:
                session.handle(event)
        session.send_controls()
        snapshot, now = link.latest(), time.perf_counter()
        if not session.minimised:
            session.draw(window.get_surface(), snapshot, now - last)
            window.flip()
        if snapshot and not playing:
            playing = True
            Gamepads.start()
            # Or each full collection would walk the whole map, and drop a frame.
            gc.freeze()
        # pygame's Clock counts whole milliseconds, which would make this 62.5 frames a second.
        last, due = now, max(due + FRAME_SECONDS, now)
        time.sleep(max(0.0, due - time.perf_counter()))
