"""A stream handle: a position in a ring of PCM bytes, which are read from their source in pieces."""

from sandbox.engine.formats.pcm import PcmSource
from sandbox.engine.players.handle import Handle

READ_BYTES = 1 << 16


class Stream(Handle):
    """`position` is the byte offset of the next frame to be heard, and `phase` the fraction past it."""

    def __init__(self, source: PcmSource) -> None:
        super().__init__()
        self.source = source
        self.rate_hz = source.format.rate_hz
        self.frame_bytes = source.format.frame_bytes
        self.position = 0
        self.loop_start = source.loop_start if source.loop_start < source.length else 0
        self.loop_end = source.length
        self.failed = False
        self._piece = b""
        self._piece_offset = 0

    def peek(self, size: int) -> bytes:
        """The next `size` bytes round the ring; fewer where the last lap ends or the file is cut short."""
        data = b""
        offset, laps = self.position, self.loop_count
        while True:
            wanted = min(size - len(data), self._lap_end(offset, laps) - offset)
            piece = self._read(offset, wanted)
            data += piece
            if len(data) == size or len(piece) < wanted or laps == 1 or self.loop_end <= self.loop_start:
                return data
            offset, laps = self.loop_start, max(laps - 1, 0)

    def skip(self, size: int) -> None:
        """Move `size` bytes on round the ring, stopping at the end of the last lap."""
        while size >= (left := self._lap_end(self.position, self.loop_count) - self.position):
            if self.loop_count == 1 or self.loop_end <= self.loop_start:
                self.position += left
                return
            size -= left
            self.position, self.loop_count = self.loop_start, max(self.loop_count - 1, 0)
        self.position += size

    def at_end(self) -> bool:
        """Whether no whole frame is left to play. If one is, but `peek` lacks it, the stream has failed."""
        return self.loop_count == 1 and self.position + self.frame_bytes > self.source.length

    def _lap_end(self, offset: int, laps: int) -> int:
        return self.loop_end if laps != 1 and offset <= self.loop_end else self.source.length

    def _read(self, offset: int, size: int) -> bytes:
        start = offset - self._piece_offset
        if start < 0 or start + size > len(self._piece):
            self._piece = self.source.read(offset, max(size, READ_BYTES))
            self._piece_offset, start = offset, 0
        return self._piece[start : start + size]
