"""Every bank in use, decoded into one array, so that a single `take` fetches all voices' samples."""

from collections.abc import Iterable

import numpy as np

from sandbox.engine.formats.pcm import Clip, signed

SILENCE = 0
"""The index of a zero."""

_Layout = tuple[int, int, int, int]


class Arena:
    """Samples at their own scale. A stereo bank lies as all of its left channel, then all of its right."""

    def __init__(self) -> None:
        self.samples = np.zeros(1, np.float32)
        # Holding the buffer keeps its id, which is part of the key, from being reused.
        self._banks: dict[_Layout, tuple[bytes, int, int]] = {}

    def holds(self, clip: Clip) -> bool:
        return _layout(clip) in self._banks

    def refill(self, clips: Iterable[Clip]) -> None:
        """Hold the banks of `clips` and no others. Every index given out before is void."""
        self._banks.clear()
        planes = [np.zeros(1, np.int16)]
        start = 1
        for layout, clip in {_layout(clip): clip for clip in clips}.items():
            values = signed(memoryview(clip.buffer)[layout[3] :], clip.bits)
            frames = len(values) // clip.channels
            planes += [values[side :: clip.channels][:frames] for side in range(clip.channels)]
            self._banks[layout] = (clip.buffer, start, frames)
            start += frames * clip.channels
        self.samples = np.concatenate(planes, dtype=np.float32)

    def locate(self, clip: Clip) -> tuple[int, int, int]:
        """The index of the clip's first left sample, how much further on its right one is, and its frames."""
        _, start, frames = self._banks[_layout(clip)]
        return (
            start + clip.offset * 8 // (clip.channels * clip.bits),
            frames * (clip.channels - 1),
            clip.frames,
        )


def _layout(clip: Clip) -> _Layout:
    return id(clip.buffer), clip.channels, clip.bits, clip.offset % (clip.channels * clip.bits // 8)
