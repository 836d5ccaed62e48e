"""The title menu, the pause menu and cutscenes, and the changes of sound mode between them."""

from collections.abc import Callable
from typing import Literal, NamedTuple

from sandbox.engine.data import CUTSCENES
from sandbox.engine.engine import Engine
from sandbox.engine.levels import TOP_LEVEL
from sandbox.errors import DataError
from sandbox.scenes.controls import Controls, Press
from sandbox.scenes.cues import Announcer, MenuSound, Shot
from sandbox.scenes.settings import TEXT_SPEEDS, Settings
from sandbox.scenes.view import MenuItem, MenuView

Screen = Literal["title", "options", "name", "cutscene", "pause", "goodbye"]
CITY_BANKS = 3
_TITLES: dict[Screen, str] = {
    "title": "Sound Sandbox",
    "options": "Options",
    "name": "Your name",
    "cutscene": "Cutscene",
    "pause": "Paused",
    "goodbye": "Goodbye",
}
_LONGEST_NAME = 12
_STEP_SECONDS = 0.035


class Entry(NamedTuple):
    item: MenuItem
    select: Callable[[], object] | None = None
    change: Callable[[int], object] | None = None
    """Takes -1 for left and 1 for right."""


class Menus:
    """`on_restart` is called whenever game mode has started afresh."""

    def __init__(self, engine: Engine, settings: Settings, on_restart: Callable[[], object]) -> None:
        self._engine, self._settings, self._on_restart = engine, settings, on_restart
        self.screen: Screen | None = None
        self.in_street = True
        self._selected: dict[Screen, int] = {}
        self._pause_music = False
        self._cutscene_steps = 0
        self._bank_trouble = ""

    @property
    def has_quit(self) -> bool:
        return self.screen == "goodbye" and not self._engine.frontend_draining()

    # Modes

    def enter_street(self) -> None:
        self._engine.enter_game()
        if self._settings.bank != self._engine.bank_number:
            self._engine.reset(self._settings.bank)
        self.screen, self.in_street, self._engine.host.frozen = None, True, False
        self._on_restart()

    def enter_title(self) -> None:
        engine = self._engine
        self.screen, self.in_street, engine.host.frozen = "title", False, False
        engine.enter_frontend()
        if self._settings.sfx_level != TOP_LEVEL:
            engine.levels.set_sfx_level(self._settings.sfx_level)
        self._start_title_music()

    def _start_title_music(self) -> None:
        """The frontend starts no music by itself, and a new track is silent until it is given a volume."""
        if self._engine.levels.music_wanted:
            self._engine.music.next_station()
            self._engine.levels.set_music_level(self._settings.music_level)

    def _start(self) -> None:
        try:
            self.enter_street()
        except DataError as error:
            self._bank_trouble, self._settings.bank = str(error), 1
            self.enter_title()
        else:
            self._engine.voices.play(int(Announcer.TITLE))

    def _quit(self) -> None:
        """The jingle plays on the way from the frontend into the game, and drains with no mode running."""
        engine = self._engine
        self.screen, self.in_street = "goodbye", False
        engine.enter_frontend()
        engine.enter_game()
        engine.shutdown()

    def pause(self) -> None:
        self.screen, self._pause_music, self._engine.host.frozen = "pause", False, True
        self._selected["pause"] = 0
        self._engine.pause()

    def _resume(self) -> None:
        self.screen, self._engine.host.frozen = None, False
        # Snd_Resume stops the music, which would leave a second's gap in any that has already come back.
        if not self._pause_music:
            self._engine.resume()

    def _play_music_in_pause(self, *, on: bool) -> None:
        if self._pause_music and not on:
            self._engine.music.stop()
        self._pause_music, self._engine.host.frozen = on, not on

    # A step

    def step(self, controls: Controls) -> None:
        engine = self._engine
        if self.screen == "name":
            self._type(controls.typed)
        for press in controls.presses:
            if self.screen not in (None, "goodbye"):
                self._press(press)
        if self.screen == "cutscene":
            self._cutscene_steps += 1
            if engine.cutscene.status() < 0:
                self._end_cutscene()
        if self.screen and self.in_street and self._pause_music:
            # A frozen game never restarts its music, so this thaws it with the effects held back.
            engine.levels.suspend_sfx()
            engine.update()
            engine.levels.restore_sfx()
        elif self.screen:
            engine.update()

    def _press(self, press: Press) -> None:
        if press in (Press.FOCUS_GAINED, Press.FOCUS_LOST):
            if self.in_street:
                self._play_music_in_pause(on=press == Press.FOCUS_GAINED)
        elif press in (Press.BACK, Press.PAUSE):
            self._back()
        elif self.screen == "name" and press == Press.DELETE:
            self._rename(self._settings.name[:-1], MenuSound.DELETE)
        elif entries := self._entries():
            self._work(entries, press)
        elif press in (Press.SELECT, Press.USE):
            self._back()

    def _work(self, entries: list[Entry], press: Press) -> None:
        assert self.screen
        selected = self._selected.get(self.screen, 0)
        entry = entries[selected]
        if press in (Press.UP, Press.DOWN):
            self._selected[self.screen] = (selected + (1 if press == Press.DOWN else -1)) % len(entries)
            self._click(MenuSound.DOWN if press == Press.DOWN else MenuSound.UP)
        elif press in (Press.SELECT, Press.USE) and entry.select:
            self._click(MenuSound.ENTER)
            entry.select()
        elif press in (Press.LEFT, Press.RIGHT, Press.SELECT, Press.USE) and entry.change:
            entry.change(-1 if press == Press.LEFT else 1)

    def _back(self) -> None:
        if self.screen == "pause":
            self._resume()
        elif self.screen == "cutscene":
            self._end_cutscene()
        elif self.screen != "title":
            self._settings.names[self._settings.player] = self._settings.name.strip() or "Driver"
            self._click(MenuSound.BACK)
            self.screen = "pause" if self.in_street else "title"

    def _open(self, screen: Screen) -> None:
        self.screen, self._selected[screen] = screen, 0

    def _click(self, sound: MenuSound) -> None:
        """Game mode has neither the frontend's bank nor its channels, so the pause menu borrows a pickup."""
        if not self.in_street:
            self._engine.effects.play_frontend(int(sound))
        elif sound == MenuSound.VOLUME:
            self._engine.effects.play_at(*self._engine.host.listener, int(Shot.PICKUP_BONUS))

    # The entries

    def _entries(self) -> list[Entry]:
        settings = self._settings
        options = Entry(MenuItem("Options"), lambda: self._open("options"))
        leave = Entry(MenuItem("Quit"), self._quit)
        if self.screen == "pause":
            title = Entry(MenuItem("Title menu"), self.enter_title)
            return [Entry(MenuItem("Continue"), self._resume), options, title, leave]
        if self.screen == "title":
            speech = "Enter plays it" if self._engine.levels.sfx_on else "Needs sound effects above level 0"
            bank = self._bank_trouble or "Each city has its own bank of effects"
            return [
                Entry(MenuItem("Drive"), self._start),
                Entry(MenuItem("City bank", str(settings.bank), bank), None, self._change_bank),
                Entry(
                    MenuItem("Name", settings.name, "Enter renames"), lambda: self._open("name"), self._swap
                ),
                options,
                Entry(
                    MenuItem("Cutscene", str(settings.cutscene + 1), speech),
                    self._watch,
                    self._change_cutscene,
                ),
                leave,
            ]
        if self.screen == "options":
            quirk = (
                "" if self._engine.driver.pool_3d else "As in the original, engines and sirens ignore this"
            )
            mode = "sequential" if self._engine.music.sequential else "radio"
            return [
                Entry(MenuItem("Sound effects", str(settings.sfx_level), quirk), None, self._change_sfx),
                Entry(MenuItem("Music", str(settings.music_level)), None, self._change_music),
                Entry(MenuItem("Music mode", mode), None, self._change_music_mode),
                Entry(MenuItem("Text speed", settings.text_speed), None, self._change_text_speed),
                Entry(MenuItem("Back"), self._back),
            ]
        return []

    def _change_bank(self, way: int) -> None:
        self._settings.bank, self._bank_trouble = (self._settings.bank - 1 + way) % CITY_BANKS + 1, ""
        self._click(MenuSound.RIGHT if way > 0 else MenuSound.LEFT)

    def _change_cutscene(self, way: int) -> None:
        self._settings.cutscene = (self._settings.cutscene + way) % CUTSCENES
        self._click(MenuSound.RIGHT if way > 0 else MenuSound.LEFT)

    def _swap(self, way: int) -> None:
        self._settings.player = (self._settings.player + way) % len(self._settings.names)
        self._click(MenuSound.PLAYER)

    def _type(self, typed: str) -> None:
        for character in filter(str.isprintable, typed):
            if len(self._settings.name) < _LONGEST_NAME:
                self._rename(self._settings.name + character, MenuSound.TYPE)

    def _rename(self, name: str, sound: MenuSound) -> None:
        self._settings.names[self._settings.player] = name
        self._click(sound)

    def _change_sfx(self, way: int) -> None:
        self._settings.sfx_level = min(max(self._settings.sfx_level + way, 0), TOP_LEVEL)
        engine = self._engine
        engine.levels.set_sfx_level(self._settings.sfx_level)
        if self._settings.sfx_level and not engine.levels.sfx_on:
            # Level 0 switched the effects off, and only a new start of the mode switches them on.
            engine.shutdown()
            if self.in_street:
                self.enter_street()
                self._play_music_in_pause(on=self._pause_music)
            else:
                self.enter_title()
            self.screen = "options"
        self._click(MenuSound.VOLUME)

    def _change_music(self, way: int) -> None:
        self._settings.music_level = min(max(self._settings.music_level + way, 0), TOP_LEVEL)
        self._engine.levels.set_music_level(self._settings.music_level)
        if self.in_street:
            self._play_music_in_pause(on=True)

    def _change_music_mode(self, way: int) -> None:
        music = self._engine.music
        music.stop()
        music.set_sequential(not music.sequential)
        self._click(MenuSound.SEQUENTIAL if music.sequential else MenuSound.RADIO)
        if not self.in_street:
            self._start_title_music()

    def _change_text_speed(self, way: int) -> None:
        speeds = list(TEXT_SPEEDS)
        index = (speeds.index(self._settings.text_speed) + way) % len(speeds)
        self._settings.text_speed = speeds[index]
        self._click(MenuSound(MenuSound.TEXT_SLOW + index))

    def _watch(self) -> None:
        self.screen, self._cutscene_steps = "cutscene", 0
        self._engine.cutscene.play(self._settings.cutscene)

    def _end_cutscene(self) -> None:
        self.screen = "title"
        self._engine.cutscene.stop()
        self._start_title_music()

    def view(self) -> MenuView | None:
        if self.screen is None:
            return None
        items = tuple(entry.item for entry in self._entries())
        title = _TITLES[self.screen]
        if self.screen == "name":
            items = (MenuItem(self._settings.name, note="Type, then press Enter"),)
        elif self.screen == "cutscene":
            title += f" {self._settings.cutscene + 1}"
        return MenuView(
            self.screen,
            title,
            items,
            self._selected.get(self.screen, 0),
            typing=self.screen == "name",
            progress=self._cutscene_steps * _STEP_SECONDS if self.screen == "cutscene" else 0.0,
        )
