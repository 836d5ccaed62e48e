"""Cutscene speech: one of six WAVs, streamed over paused music (0x4732f0)."""

from sandbox.engine.catalogue import try_open
from sandbox.engine.data import CUTSCENES
from sandbox.engine.desk import Desk
from sandbox.engine.levels import Levels
from sandbox.engine.music import Music
from sandbox.engine.players.handle import Owner, Room, Status
from sandbox.engine.players.stream import Stream

CUTSCENE = Owner("cutscene")
NOT_STARTED, NOT_PLAYING = -2, -1


class Cutscene:
    def __init__(self, desk: Desk, levels: Levels, music: Music) -> None:
        self._desk = desk
        self._levels = levels
        self._music = music
        self._reported: set[str] = set()
        self.started = False
        self.number = 0
        self.stream: Stream | None = None

    def play(self, number: int) -> None:
        """Snd_PlayCutsceneVoice. A missing file still pauses the music, and counts as started."""
        if not (self._levels.gate_open and 0 <= number < CUTSCENES):
            return
        self._music.pause()
        # Deviation: the original lets two of them overlap.
        self.close()
        self.started, self.number = True, number
        driver = self._desk.driver
        source = try_open(self._desk.data.cutscene, number, self._reported)
        self.stream = driver.open_stream(source) if source else None
        if self.stream:
            self.stream.owner = CUTSCENE
            driver.set_stream_volume(self.stream, self._levels.sfx)
            driver.set_stream_room(self.stream, Room.SMALL_ROOM)
            driver.start_stream(self.stream)

    def stop(self) -> None:
        """Snd_StopCutsceneVoice."""
        if self._levels.gate_open:
            self.close()
            self.started = False

    def status(self) -> int:
        """Snd_GetCutsceneVoiceStatus: milliseconds played, if the file is 16-bit stereo at 22050 Hz."""
        if not (self._levels.gate_open and self.started):
            return NOT_STARTED
        if self.stream is None or self._desk.driver.stream_status(self.stream) is not Status.PLAYING:
            return NOT_PLAYING
        return self._desk.driver.stream_position(self.stream) * 250 // 22050

    def close(self) -> None:
        if self.stream:
            self._desk.driver.close_stream(self.stream)
            self.stream = None
