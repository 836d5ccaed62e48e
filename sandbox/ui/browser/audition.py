"""One sample on a player of its own: raw, or by an engine of its own."""

from dataclasses import replace

import numpy as np

from sandbox.assets.manifest import MUSIC
from sandbox.assets.sounds import Sounds
from sandbox.engine.engine import Engine
from sandbox.engine.formats.pcm import Clip, Pcm
from sandbox.engine.players.choose import PlayerOptions, open_player
from sandbox.engine.players.handle import FOREVER, MAX_VOLUME, PHASE_BITS, Status
from sandbox.engine.world import FRAMES_PER_SECOND, CrtRand, SndHost
from sandbox.scenes.game_cars import vehicle_sounds
from sandbox.ui.browser.report import Browse, Playing
from sandbox.ui.browser.staging import Setting, stage
from sandbox.ui.browser.waveforms import STREAMED, played_sample


class Audition:
    """Nothing sounds before the first `render`, which has the rate and channels of `player`."""

    def __init__(self, asked: Browse, sounds: Sounds, player: PlayerOptions, rand: CrtRand) -> None:
        self.setting = Setting("As it is stored")
        self._number = asked.entry.number
        self._driver = open_player(player if asked.in_game else replace(player, name="soft", bus=False))
        self._engine: Engine | None = None
        self._frames_to_update = 0
        if asked.in_game:
            has_music = asked.entry.bank == MUSIC
            host = SndHost(rand=rand)
            self._engine = Engine(sounds, host, tables=sounds.tables, driver=self._driver, music=has_music)
            self.setting = stage(self._engine, asked.entry, asked.city, vehicle_sounds(sounds.car_sounds))
        else:
            self._start_raw(asked, sounds)
        self.set_speed(asked.speed)

    def skip(self, share: float) -> None:
        for stream in self._driver.streams:
            frames = stream.source.length // stream.frame_bytes
            self._driver.set_stream_position(stream, int(share * frames) * stream.frame_bytes)

    def set_speed(self, share: float) -> None:
        if mover := self.setting.mover:
            mover.speed = round(share * self.setting.top_speed)

    def render(self, frames: int) -> Pcm:
        if self._engine is None:
            return self._driver.render(frames)
        pieces = []
        while frames:
            if not self._frames_to_update:
                self._update(self._engine)
            pieces.append(self._engine.render(min(frames, self._frames_to_update)))
            frames -= len(pieces[-1])
            self._frames_to_update -= len(pieces[-1])
        return np.concatenate(pieces)

    def playing(self) -> Playing | None:
        for stream in self._driver.streams:
            if self._driver.stream_status(stream) is Status.PLAYING:
                return Playing(stream.position / max(stream.source.length, 1), stream.rate_hz, stream.volume)
        for voice in self._driver.voices:
            if voice.status is Status.PLAYING and voice.clip:
                share = (voice.phase >> PHASE_BITS) / max(voice.clip.frames, 1)
                return Playing(min(share, 1.0), voice.rate_hz, voice.volume)
        return None

    def close(self) -> None:
        if self._engine:
            self._engine.shutdown()
        self._driver.close()

    def _update(self, engine: Engine) -> None:
        engine.update()
        self._frames_to_update = round(self._driver.rate_hz / FRAMES_PER_SECOND)
        # A horn needs a running engine, which is not what was asked for.
        for channel in engine.sounding():
            if channel.voice and channel.sample != self._number:
                self._driver.end_sample(channel.voice)

    def _start_raw(self, asked: Browse, sounds: Sounds) -> None:
        driver, entry = self._driver, asked.entry
        loop_count = FOREVER if entry.loop else 1
        if entry.bank in STREAMED:
            if stream := driver.open_stream(sounds.stream(entry)):
                driver.set_stream_volume(stream, MAX_VOLUME)
                driver.set_stream_loop_count(stream, loop_count)
                driver.start_stream(stream)
        elif voice := driver.allocate_sample():
            data, form = played_sample(sounds, entry, asked.city)
            driver.set_sample_clip(voice, Clip(data, 0, len(data), form.channels, form.bits))
            driver.set_sample_rate(voice, form.rate_hz)
            driver.set_sample_volume(voice, MAX_VOLUME)
            driver.set_sample_loop_count(voice, loop_count)
            driver.start_sample(voice)
