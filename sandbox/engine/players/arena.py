"""The clips in use, decoded into one array, so that a single `take` fetches all voices' samples."""

from collections.abc import Iterable

import numpy as np

from sandbox.engine.formats.pcm import Clip, signed

SILENCE = 0
"""The index of a zero."""
MIN_SAMPLES = 1_000_000
"""About a level bank. It is also just under the size at which numpy asks for huge pages, which stall."""

_Key = tuple[int, int, int, int, int]


class Arena:
    """Samples at their own scale. A stereo clip lies as all of its left channel, then all of its right.

    Each clip is decoded when it is first wanted: a whole bank at once takes long enough to be heard.
    """

    def __init__(self) -> None:
        self.samples = np.zeros(MIN_SAMPLES, np.float32)
        self._used = SILENCE + 1
        # Holding the buffer keeps its id, which is part of the key, from being reused.
        self._starts: dict[_Key, tuple[bytes, int]] = {}

    def has_room_for(self, clip: Clip) -> bool:
        return _key(clip) in self._starts or self._used + clip.frames * clip.channels <= len(self.samples)

    def clear_for(self, clips: Iterable[Clip]) -> None:
        """Make room for `clips` and as much again. Every index given out before is void."""
        self._starts.clear()
        self._used = SILENCE + 1
        needed = self._used + sum({_key(clip): clip.frames * clip.channels for clip in clips}.values())
        if 2 * needed > len(self.samples):
            self.samples = np.zeros(2 * needed, np.float32)

    def locate(self, clip: Clip) -> tuple[int, int, int]:
        """The index of the clip's first left sample, how much further on its right one is, and its frames."""
        key, frames = _key(clip), clip.frames
        if key not in self._starts:
            count = frames * clip.channels
            values = signed(memoryview(clip.buffer)[clip.offset :][: clip.length], clip.bits)[:count]
            self.samples[self._used :][:count] = values.reshape(frames, clip.channels).T.ravel()
            self._starts[key] = clip.buffer, self._used
            self._used += count
        return self._starts[key][1], frames * (clip.channels - 1), frames


def _key(clip: Clip) -> _Key:
    return id(clip.buffer), clip.offset, clip.length, clip.channels, clip.bits
