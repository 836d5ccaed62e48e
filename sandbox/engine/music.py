"""Music (0x40c300..0x40d620): the radio's stations, the track heard on foot, and sequential mode."""

from collections import Counter
from enum import IntEnum

from sandbox.engine.arithmetic import mod
from sandbox.engine.catalogue import Catalogue
from sandbox.engine.data import GAME_TRACKS
from sandbox.engine.desk import Desk
from sandbox.engine.effects import Effects
from sandbox.engine.levels import Levels
from sandbox.engine.players.handle import FOREVER, Owner, Status
from sandbox.engine.players.stream import Stream
from sandbox.engine.world import Kind

MUSIC = Owner("music")
FIRST_STATION = 5
OVERRUN_STATION = 9
ON_FOOT_STATION = 10
FIXED_STATIONS = (6, 7, 8, ON_FOOT_STATION)
ON_FOOT_TRACK = 8
SEQUENTIAL_TRACKS = 9
SERVICE_FRAMES = 25
NO_STREAM, STREAM_OK, STREAM_FAILED = 0, 1, 3


class MusicState(IntEnum):
    OFF = 0
    STOPPED = 1
    STATION = 2
    PAUSED = 3
    ON_FOOT = 4


SOUNDING = (MusicState.STATION, MusicState.ON_FOOT)


class Music:
    def __init__(self, desk: Desk, levels: Levels, effects: Effects) -> None:
        self._desk = desk
        self._levels = levels
        self._effects = effects
        self._catalogue = Catalogue(desk.data)
        self.state = MusicState.OFF
        self.station = FIRST_STATION
        self.track = 0
        """Quirk: in sequential mode it has moved on to the next one while a track plays."""
        self.playing_track: int | None = None
        self.sequential = False
        self._rotations: Counter[int] = Counter()
        self._countdown = SERVICE_FRAMES
        self._before_first_shutdown = True

    @property
    def stream(self) -> Stream | None:
        return self._levels.radio_stream

    @property
    def tuning(self) -> bool:
        """Whether a track is in its silent first second."""
        return self.stream is not None and self.stream.volume == 0 and self._levels.radio_volume > 0

    def status(self) -> int:
        """Music_GetStatus."""
        return NO_STREAM if self.stream is None else STREAM_FAILED if self._failed() else STREAM_OK

    def set_sequential(self, on: bool) -> None:
        """Music_SetSequential."""
        self.sequential = on

    def start_up(self) -> None:
        if self.state is MusicState.OFF:
            self.track, self.station = 0, FIRST_STATION
            self._levels.music_available = self._catalogue.scan(self._desk.host.time)
            if self._levels.music_available:
                self.state = MusicState.STOPPED

    def shut_down(self) -> None:
        if self.state is not MusicState.OFF:
            self.stop()
            self.state, self._before_first_shutdown = MusicState.OFF, False
        self._close()

    def stop(self) -> None:
        """Music_Stop: it remembers the position."""
        if self.state in SOUNDING:
            if self.stream and (self.sequential or self.track != ON_FOOT_TRACK):
                self._positions()[self.track] = self._desk.driver.stream_position(self.stream)
            self._close()
        if self.state is not MusicState.OFF:
            self.state = MusicState.STOPPED

    def pause(self) -> None:
        """Music_Pause. Quirk: it forgets the position."""
        if self.state in SOUNDING:
            self._close()
            self.state = MusicState.PAUSED

    def next_station(self) -> None:
        """Music_NextStation (0x40d140). In spite of its name, it moves to the station's next track."""
        if self.state is MusicState.OFF or self._desk.host.frozen:
            return
        if self.sequential:
            self._rewind_last()
            self.stop()
            self._advance()
            self._play_and_advance()
        elif self.station in FIXED_STATIONS:
            return
        else:
            self.stop()
            self._effects.play_tuning()
            self._rotate()
        self._service()

    def request(self, track: int) -> None:
        """Play a track from its start, at once. The original has no such call."""
        if self.state is not MusicState.OFF:
            self.stop()
            self.track, self._positions()[track] = track, 0
            if self._play_and_advance() if self.sequential else self._play():
                self._levels.set_radio_volume(self._levels.radio_volume)

    def reload(self) -> None:
        """Take the tracks anew, and go on with the one that is playing at the same moment."""
        self._catalogue.measure()
        if (old := self.stream) and self.playing_track is not None:
            seconds, countdown = old.position / old.frame_bytes / old.rate_hz, self._countdown
            if new := self._open(self.playing_track):
                frame = round(seconds * new.rate_hz) % max(1, new.source.length // new.frame_bytes)
                self._desk.driver.set_stream_position(new, frame * new.frame_bytes)
                self._desk.driver.set_stream_volume(new, old.volume)
                self._countdown = countdown

    def update_radio(self) -> None:
        """Music_UpdateRadio (0x40cde0)."""
        world = self._desk.world
        if self.sequential:
            if self.state in (MusicState.STOPPED, MusicState.PAUSED):
                self._play_and_advance()
        elif world.view_kind == Kind.CAR:
            # Quirk: the station is read only while none is playing.
            if self.state is not MusicState.STATION and 0 <= world.view_id < len(world.cars):
                car = world.cars[world.view_id]
                if car and not car.enter_delay:
                    self.station = car.radio
                    self._tune(self._station_track())
        elif self.state is not MusicState.ON_FOOT:
            self.station = ON_FOOT_STATION
            self._tune(ON_FOOT_TRACK)
        self._service()

    def update_frozen(self) -> None:
        if self._failed():
            self._open(0)

    def update_frontend(self) -> None:
        if self._failed() and self._open(0 if self._before_first_shutdown else 1):
            self.state = MusicState.STATION

    def _tune(self, track: int) -> None:
        if self.state is not MusicState.OFF:
            self.stop()
            self.track = track
            self._play()

    def _station_track(self) -> int:
        stations = self._desk.tables.stations
        if self.station == OVERRUN_STATION:
            # Quirk: the original reads the three variables that follow its table.
            tracks = [int(self._before_first_shutdown), self.station, self._countdown]
        else:
            tracks = list(stations[self.station]) if 0 <= self.station < len(stations) else []
        return tracks[self._rotations[self.station] % len(tracks)] if tracks else 0

    def _rotate(self) -> bool:
        self._rotations[self.station] += 1
        self.track = self._station_track()
        return self._play()

    def _service(self) -> None:
        self._countdown -= 1
        if self.stream and self._desk.driver.stream_status(self.stream) is Status.DONE:
            self._follow_on()
        if self._countdown >= -1:
            return
        self._countdown = SERVICE_FRAMES
        if self.state not in SOUNDING:
            return
        self._levels.set_radio_volume(self._levels.radio_volume)
        if self._failed() and self.sequential:
            self._rewind_last()
            self._advance()
            self._play_and_advance()
        elif self._failed():
            self._positions()[self.track] = 0
            self._play()

    def _follow_on(self) -> None:
        """Tracks beyond the game's ten do not loop: their station goes on to the next, with no silence."""
        self.stop()
        self._positions()[self.track] = 0
        if self._rotate():
            self._levels.set_radio_volume(self._levels.radio_volume)

    def _play(self) -> bool:
        """Music_PlayTrack: the current track, from where it was left."""
        known = 0 <= self.track < self._desk.data.track_count
        stream = self._open(self.track if known else 0)
        if stream is None:
            return False
        if known:
            position = self._catalogue.entry(self.track, self._positions()[self.track], stream.source.length)
            self._desk.driver.set_stream_position(stream, position)
        self.state = MusicState.ON_FOOT if self.station == ON_FOOT_STATION else MusicState.STATION
        return True

    def _play_and_advance(self) -> bool:
        if played := self._play():
            self._advance()
        return played

    def _open(self, track: int) -> Stream | None:
        driver = self._desk.driver
        # Deviation: the original leaves the last stream open, and in time runs out of channels.
        self._close()
        source = self._catalogue.open(track)
        stream = driver.open_stream(source) if source else None
        if stream:
            stream.owner = MUSIC
            # Quirk: it stays silent until the countdown has run out, 26 game frames later.
            driver.set_stream_volume(stream, 0)
            driver.set_stream_loop_count(stream, FOREVER if track < GAME_TRACKS else 1)
            driver.start_stream(stream)
            self._levels.radio_stream, self.playing_track, self._countdown = stream, track, SERVICE_FRAMES
        return stream

    def _close(self) -> None:
        if self.stream:
            self._desk.driver.close_stream(self.stream)
            self._levels.radio_stream = self.playing_track = None

    def _failed(self) -> bool:
        return self.stream is not None and self._desk.driver.stream_status(self.stream) is None

    def _positions(self) -> Counter[int]:
        return self._catalogue.sequential_positions if self.sequential else self._catalogue.radio_positions

    def _advance(self) -> None:
        self.track = mod(self.track + 1, SEQUENTIAL_TRACKS)

    def _rewind_last(self) -> None:
        self._catalogue.sequential_positions[self.track - 1] = 0
