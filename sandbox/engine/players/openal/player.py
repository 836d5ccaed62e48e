"""The `Driver` calls, played with OpenAL Soft."""

import math

from sandbox.engine.formats.pcm import Pcm
from sandbox.engine.players.acoustics import cone_gain, pitch_in_still_air
from sandbox.engine.players.bus import Mix
from sandbox.engine.players.choose import PlayerOptions
from sandbox.engine.players.handle import CENTRE, MAX_VOLUME, Place, Room, Voice
from sandbox.engine.players.modern import ModernPlayer
from sandbox.engine.players.openal import constants as c
from sandbox.engine.players.openal.buffers import Buffers
from sandbox.engine.players.openal.device import Device, Output
from sandbox.engine.players.openal.rooms import Rooms, make_subwoofer
from sandbox.engine.players.openal.source import NO_SEND, SampleSource, Source, StreamSource
from sandbox.engine.players.speakers import LAYOUTS, Speaker
from sandbox.engine.players.stream import Stream

BSINC24 = "23rd order Sinc"
SURROUND = {4: Output.QUAD, 6: Output.SURROUND_51, 8: Output.SURROUND_71}
MAKE_UP_DB = {Output.HRTF: 2.0, Output.UHJ: 0.5}
"""What brings a mono source to the loudness that it has with `soft`, measured with pink noise."""
HRTF_RATE_HZ = 48000
"""OpenAL resamples its HRTF from this rate without scaling it, so its gain grows with the output's rate."""
FLAT_GAIN = math.sqrt(2)
"""With `soft`, a flat sample in the middle has full volume in both ears, and a placed one half power."""
PAN_PLACES = [
    Place((math.sin(angle), 0.0, math.cos(angle)))
    for angle in ((pan - CENTRE) / CENTRE * math.pi / 2 for pan in range(MAX_VOLUME + 1))
]


class Stage:
    """A device with its buffers and effects."""

    def __init__(self, rate_hz: int, output: Output, resampler: str) -> None:
        self.device = device = Device(rate_hz, output)
        self.buffers, self.rooms = Buffers(device), Rooms(device)
        with device.current():
            self.version: str = device.al.alGetString(c.AL_VERSION).decode().split()[-1]
            self.resampler = device.resampler(resampler)
            has_subwoofer = Speaker.SUBWOOFER in LAYOUTS[device.channels]
            self.subwoofer = make_subwoofer(device) if has_subwoofer else NO_SEND


class OpenALPlayer(ModernPlayer[Source]):
    """Raises PlayerError, saying why, if OpenAL Soft cannot start."""

    name = "openal"
    pool_3d = 64
    max_pitch = 10

    def __init__(self, options: PlayerOptions | None = None, *, resampler: str = BSINC24) -> None:
        super().__init__(options or PlayerOptions(self.name))
        self.output = SURROUND.get(self.channels, Output.HRTF if self.options.hrtf else Output.UHJ)
        self._make_up = 10 ** (MAKE_UP_DB.get(self.output, 0.0) / 20)
        if self.output is Output.HRTF:
            self._make_up *= HRTF_RATE_HZ / self.rate_hz
        self._main = self._direct = Stage(self.rate_hz, self.output, resampler)
        if self.output is Output.UHJ:
            # OpenAL has no way past its UHJ encoder, which would narrow the music to 7 dB between the sides.
            self._direct = Stage(self.rate_hz, Output.STEREO, resampler)
        self.version = self._main.version

    def objects_held(self) -> int:
        """How many buffers, sources and effects it has in OpenAL."""
        devices = {self._main.device, self._direct.device}
        return sum(len(names) for device in devices for names in device.objects.values())

    def close(self) -> None:
        super().close()
        self._main.device.close()
        self._direct.device.close()

    def _mix(self, frames: int) -> Pcm:
        with self._main.device.current():
            return super()._mix(frames)

    def _begin(self, handle: Voice | Stream) -> Source:
        direct = isinstance(handle, Stream) or bool(
            handle.clip and handle.clip.channels == 2 and not handle.place
        )
        stage = self._direct if direct else self._main
        with stage.device.current():
            if isinstance(handle, Stream):
                return StreamSource(handle, stage.device, stage.resampler)
            return SampleSource(handle, stage.device, stage.resampler, stage.buffers, direct=direct)

    def _cut(self, sound: Source) -> None:
        with sound.device.current():
            sound.cut()

    def doppler(self, place: Place) -> float:
        # Worked out here and given to OpenAL as pitch, so that the handle's phase keeps in step with it.
        return pitch_in_still_air(place, self.listener_velocity, self.options.doppler_factor)

    def _steer(self, sound: Source, gain: float) -> None:
        handle, main = sound.handle, self._main
        room = self.surroundings if handle.room is Room.SURROUNDINGS else handle.room
        if not self.options.reverb:
            room = Room.DRY
        if sound.direct:
            with sound.device.current():
                sound.steer(gain, PAN_PLACES[CENTRE], self._direct.rooms.slot(room))
        elif isinstance(handle, Voice) and (place := handle.place):
            # OpenAL's own cone can jump to full volume when a source faces exactly away.
            gain *= self._make_up * cone_gain(place, math.hypot(*place.position))
            sound.steer(gain, place, main.rooms.slot(room), main.subwoofer)
        else:
            place = PAN_PLACES[min(max(handle.pan, 0), MAX_VOLUME)]
            sound.steer(gain * self._make_up * FLAT_GAIN, place, main.rooms.slot(room))

    def _mix_sounds(self, sounds: list[Source], frames: int) -> Mix:
        with self._direct.device.current():
            for sound in sounds:
                if isinstance(sound, StreamSource):
                    sound.feed(frames)
            mix = self._direct.device.render(frames)
        if self._main is not self._direct:
            mix += self._main.device.render(frames)
        return mix
