"""Samples as OpenAL buffers: decoded the first time that they play, and kept."""

from collections import Counter, OrderedDict
from hashlib import blake2b

from sandbox.engine.players.handle import Voice
from sandbox.engine.players.modern import voice_frames
from sandbox.engine.players.openal.device import Device

KEPT_BYTES = 32 << 20
"""Room for every bank of the game at once. Past it, the buffers unused for longest go."""
OVERHEAD_BYTES = 4096
"""Charged to each buffer, so that tiny ones cannot pile up either."""


class Buffers:
    """Keyed by a hash of the sound itself, so a reloaded bank costs only what changed in it."""

    def __init__(self, device: Device) -> None:
        self._device = device
        self._kept: OrderedDict[tuple[object, ...], tuple[int, int]] = OrderedDict()
        self._kept_bytes = 0
        self._users: Counter[int] = Counter()

    def take(self, voice: Voice) -> int:
        """The buffer with a sample's sound, which stays until it is given back."""
        clip = voice.clip
        assert clip
        digest = blake2b(memoryview(clip.buffer)[clip.offset : clip.offset + clip.length]).digest()
        key = digest, clip.bits, clip.channels, 1 if voice.place else clip.channels
        if key not in self._kept:
            frames = voice_frames(voice)
            size = frames.nbytes + OVERHEAD_BYTES
            self._make_room(size)
            self._kept[key] = self._device.make_buffer(frames), size
            self._kept_bytes += size
        self._kept.move_to_end(key)
        buffer, _ = self._kept[key]
        self._users[buffer] += 1
        return buffer

    def give_back(self, buffer: int) -> None:
        self._users[buffer] -= 1

    def _make_room(self, wanted: int) -> None:
        for key, (buffer, size) in list(self._kept.items()):
            if self._kept_bytes + wanted <= KEPT_BYTES:
                return
            if not self._users[buffer]:
                del self._kept[key], self._users[buffer]
                self._kept_bytes -= size
                self._device.delete("Buffers", buffer)
