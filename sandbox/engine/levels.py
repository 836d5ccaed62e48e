"""The two volume levels and the switches that gate the sound code."""

from sandbox.engine.arithmetic import float32
from sandbox.engine.desk import Desk
from sandbox.engine.modes import Mode
from sandbox.engine.players.handle import MAX_VOLUME
from sandbox.engine.players.stream import Stream

GAME_MASTER_VOLUME = 108
MUSIC_ONLY_MASTER = float32(0.8)
TOP_LEVEL = 7


class Levels:
    def __init__(self, desk: Desk) -> None:
        self._desk = desk
        self.sfx = MAX_VOLUME
        self.music = MAX_VOLUME
        self.handle_volume = 64
        """The handle layer's copy of `sfx`, which only `apply` brings up to date."""
        self.radio_volume = 50
        self.radio_stream: Stream | None = None
        """The open music stream, which follows the radio volume."""
        self.sfx_on = True
        self.music_on = True
        self.music_available = True
        self._saved_sfx_on = False

    @property
    def gate_open(self) -> bool:
        """Whether the Snd_Play… calls do anything."""
        return self.sfx_on and self._desk.running is not Mode.NONE

    @property
    def music_wanted(self) -> bool:
        return self.music_on and self.music_available

    def set_sfx_level(self, level: int) -> None:
        """Snd_SetSfxVolume: 0..7."""
        self.sfx = self._volume_of(level)
        self.apply()

    def set_music_level(self, level: int) -> None:
        """Snd_SetMusicVolume: 0..7."""
        self.music = self._volume_of(level)
        self.set_radio_volume(self.music)

    def set_radio_volume(self, volume: int) -> None:
        self.radio_volume = volume
        if self.radio_stream:
            self._desk.driver.set_stream_volume(self.radio_stream, volume)

    def apply(self) -> None:
        """Snd_SetMasterVolume."""
        if self._desk.running is Mode.NONE:
            return
        if self.sfx == 0 and self.music > 0 and self._desk.placement.keeps_faults:
            # Quirk: nothing but starting a mode turns the effects on again.
            self._desk.driver.set_master_volume(int(self.music * MUSIC_ONLY_MASTER))
            self.sfx_on = False
        else:
            self._desk.driver.set_master_volume(GAME_MASTER_VOLUME)
            self.handle_volume = self.sfx

    def set_sfx_enabled(self, on: bool) -> None:
        """Snd_SetSfxEnabled. Like the other switches, it leaves what is playing as it is."""
        self.sfx_on = on

    def set_music_enabled(self, on: bool) -> None:
        """Snd_SetMusicEnabled."""
        self.music_on = on

    def set_music_available(self, on: bool) -> None:
        """Snd_SetMusicAvailable."""
        self.music_available = on

    def suspend_sfx(self) -> None:
        """Snd_SuspendSfx."""
        self._saved_sfx_on, self.sfx_on = self.sfx_on, False

    def restore_sfx(self) -> None:
        """Snd_RestoreSfx."""
        self.sfx_on = self._saved_sfx_on

    def _volume_of(self, level: int) -> int:
        return self._desk.tables.volume_levels[min(level & 255, TOP_LEVEL)]
