"""The engine as a game sees it: modes, the update of each game frame, and rendering."""

from sandbox.engine.car_loops import CarLoops
from sandbox.engine.channel import Channel, Loop
from sandbox.engine.city_loops import CityLoops
from sandbox.engine.cutscene import Cutscene
from sandbox.engine.data import SoundData, Tables
from sandbox.engine.desk import Desk
from sandbox.engine.drain import Drain
from sandbox.engine.effects import Effects
from sandbox.engine.emitters import Emitters
from sandbox.engine.formats.bank import VOICE_BANK, level_bank
from sandbox.engine.formats.pcm import Pcm
from sandbox.engine.levels import Levels
from sandbox.engine.loops import update_loops
from sandbox.engine.modes import Mode
from sandbox.engine.music import Music
from sandbox.engine.observer import Observer
from sandbox.engine.players.driver import Driver
from sandbox.engine.players.miles import MilesPlayer
from sandbox.engine.samples import Sample
from sandbox.engine.scanner import Scanner
from sandbox.engine.timer import Timer
from sandbox.engine.voices import Voices
from sandbox.engine.world import SndHost, SndWorld

GAME_TABLES = Tables()


class Engine:
    """GTA 1's sound and music code. Two engines share nothing.

    `sound=False` is the game's option to run without sound, and `music=False` its demo without music.
    Deviation: a missing or oversized bank raises `DataError` and leaves the engine usable, where the
    original ends the program.
    """

    def __init__(
        self,
        data: SoundData,
        host: SndHost | None = None,
        *,
        tables: Tables = GAME_TABLES,
        driver: Driver | None = None,
        sound: bool = True,
        music: bool = True,
    ) -> None:
        self.host = host or SndHost()
        self._desk = desk = Desk(data, self.host, tables, driver or MilesPlayer())
        self._has_sound, self._has_music = sound, music
        self.mode = Mode.NONE
        """The mode entered last, whether or not it still runs (Audio_Mode)."""
        self.bank_number = -1
        """The level bank loaded last (Snd_LevelBank)."""
        self.timer = Timer(desk.driver.rate_hz, available=sound)
        self.levels = Levels(desk)
        self.effects = Effects(desk, self.levels)
        self.voices = Voices(desk, self.levels)
        self.scanner = Scanner(desk, self.levels)
        self.emitters = Emitters()
        self.music = Music(desk, self.levels, self.effects)
        self.cutscene = Cutscene(desk, self.levels, self.music)
        self._car_loops = CarLoops(desk, self.levels, self.effects, self.music)
        self._city_loops = CityLoops(desk, self.emitters)
        self._drain = Drain(desk)

    @property
    def running(self) -> bool:
        return self._desk.running is not Mode.NONE

    @property
    def driver(self) -> Driver:
        return self._desk.driver

    @property
    def tables(self) -> Tables:
        return self._desk.tables

    @property
    def world(self) -> SndWorld:
        return self._desk.world

    @property
    def observer(self) -> Observer | None:
        return self._desk.observer

    @observer.setter
    def observer(self, observer: Observer | None) -> None:
        self._desk.observer = observer

    @property
    def loops(self) -> list[Loop]:
        """The channel table; empty outside game mode."""
        return self._desk.loops

    @property
    def handles(self) -> list[Channel]:
        """The running mode's other handles, playing or not."""
        return [
            channel for channel in self._desk.game_channels + self._desk.frontend_channels if channel.voice
        ]

    def one_shots(self) -> list[Channel]:
        """Those of `handles` that are playing."""
        return list(filter(self._desk.is_playing, self.handles))

    def sounding(self) -> list[Channel]:
        """Every sample that is playing: loops, one-shots, and what the frontend left to drain."""
        playing = self._desk.is_playing
        return [*filter(playing, self.loops), *self.one_shots(), *filter(playing, self._drain.channels)]

    def set_world(self, world: SndWorld) -> None:
        self._desk.world = world

    def render(self, frames: int) -> Pcm:
        """Mix the next frames, shaped (frames, channels). This is all that moves the clock and the timer."""
        self.timer.advance(frames)
        return self._desk.driver.render(frames)

    def update(self) -> None:
        """Audio_Update: once in each game frame."""
        desk, levels = self._desk, self.levels
        if desk.running is Mode.GAME:
            frozen = self.host.frozen
            if levels.sfx_on and not frozen:
                self._update_effects()
            if levels.music_wanted:
                (self.music.update_frozen if frozen else self.music.update_radio)()
        elif desk.running is Mode.FRONTEND and not self.cutscene.started:
            self.music.update_frontend()

    def enter_game(self) -> None:
        """Audio_EnterGame."""
        if not self._has_sound:
            return
        self._desk.chance.restart()
        if self._desk.running is Mode.GAME:
            return
        self._leave(jingle=True)
        self._desk.voice_bank.load(VOICE_BANK, self._desk.data.bank(VOICE_BANK))
        self._enter(Mode.GAME, bank=1)
        self.emitters.start_game()
        self.levels.apply()
        self.levels.set_radio_volume(self.levels.music)

    def enter_frontend(self) -> None:
        """Audio_EnterFrontend. Quirk: it does not apply the volume levels."""
        if self._has_sound and self._desk.running is not Mode.FRONTEND:
            self._leave(jingle=False)
            self._enter(Mode.FRONTEND, bank=0)
            self.cutscene.started = False

    def shutdown(self) -> None:
        """Audio_Shutdown. It closes the files that the engine has open."""
        self._leave(jingle=False)

    def frontend_draining(self) -> bool:
        """Snd_FrontendDraining: whether the original would still be waiting after leaving the frontend."""
        return self._drain.is_draining()

    def frontend_playing(self) -> bool:
        """Snd_AnySfxPlaying."""
        return any(map(self._desk.is_playing, self._desk.frontend_channels))

    def reset(self, bank: int) -> None:
        """Snd_Reset: load city `bank`, 1..3. The old loops sound until the next update."""
        if self.running:
            self.scanner.silence()
            for loop in self.loops:
                loop.offer = None
            self._load_level_bank(bank)

    def stop_all(self) -> None:
        """Snd_StopAll. Quirk: the channel table stays, so a loop that is still wanted stays silent."""
        if self.running:
            desk = self._desk
            desk.stop(*desk.loops, *desk.shots, desk.menu, desk.voice)
            self.music.stop()

    def pause(self) -> None:
        """Snd_Pause. Set `host.frozen` too, or the next update undoes it."""
        if self.levels.gate_open:
            self.effects.start_noise(Sample.PAUSE)
        self._hush()

    def resume(self) -> None:
        """Snd_Resume. Quirk: it restores volumes that nothing saved, so only loops come back."""
        self._hush()

    def change_driver(self, driver: Driver) -> None:
        """Go on with another player, and close the old one. The music keeps its place."""
        old = self._desk.driver
        self._desk.change_driver(driver)
        self.timer.set_rate(driver.rate_hz)
        old.close()

    def reload_data(self, tables: Tables | None = None) -> None:
        """Take the banks and the playing track anew. Only the loops whose sample changed start again."""
        desk = self._desk
        desk.tables = tables or desk.tables
        if not self.running:
            return
        before = [desk.level_bank.content(loop.sample) for loop in self.loops]
        self._load_level_bank(self.bank_number)
        desk.voice_bank.load(VOICE_BANK, desk.data.bank(VOICE_BANK))
        for loop, content in zip(self.loops, before, strict=True):
            if content != desk.level_bank.content(loop.sample):
                loop.offer = None
        self.music.reload()

    def _update_effects(self) -> None:
        """Snd_UpdateGame (0x405510)."""
        desk = self._desk
        update_loops(desk, self._car_loops.gather(desk.chance.draw()) + self._city_loops.gather())
        desk.placement.place_loops(desk.world, desk.loops, self.levels.sfx)
        desk.placement.place_shots(desk.world, desk.game_channels)
        self.scanner.update()

    def _hush(self) -> None:
        desk = self._desk
        if self.levels.gate_open:
            for channel in (*desk.loops, *desk.shots, desk.pos3d, desk.menu, desk.voice):
                if channel.voice:
                    desk.driver.set_sample_volume(channel.voice, 0)
        if self.running:
            self.music.stop()

    def _enter(self, mode: Mode, bank: int) -> None:
        self._load_level_bank(bank)
        self._desk.open(mode)
        self.mode = mode
        self.levels.sfx_on = True
        if self._has_music:
            self.music.start_up()

    def _leave(self, *, jingle: bool) -> None:
        self.music.shut_down()
        self.cutscene.close()
        if self._desk.running is Mode.FRONTEND:
            self.cutscene.started = False
            # Quirk: the jingle is an effect, but it is the music switch that silences it.
            if jingle and self.levels.music_wanted:
                self.effects.start_frontend(Sample.EXIT_JINGLE)
            self._drain.take_frontend_sounds()
        self._desk.close()

    def _load_level_bank(self, number: int) -> None:
        name = level_bank(number)
        self._desk.level_bank.load(name, self._desk.data.bank(name))
        self.bank_number = number
