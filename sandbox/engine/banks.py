"""A loaded bank: the record table that the game keeps, over the bytes that it loaded last."""

from sandbox.engine.formats.bank import Bank, Record
from sandbox.engine.formats.pcm import Clip

NO_RECORD = Record(0, 0, 0)


class LoadedBank:
    def __init__(self, size: int) -> None:
        self.name = ""
        self.records = [NO_RECORD] * size
        self._raw = b""

    def load(self, name: str, bank: Bank) -> None:
        # Quirk: a short table leaves the later records as they were, pointing into the new bytes.
        fresh = bank.records[: len(self.records)]
        self.records[: len(fresh)] = fresh
        # Deviation: sounds that are playing keep the old bytes, where the original overwrites them.
        self.name, self._raw = name, bank.raw

    def record(self, number: int) -> Record:
        return self.records[number] if 0 <= number < len(self.records) else NO_RECORD

    def rate(self, number: int) -> int:
        """In Hz; 0 for a sample that the bank does not have."""
        return self.records[number].rate_hz if 0 <= number < len(self.records) else 0

    def content(self, number: int) -> tuple[bytes, int]:
        """A sample's bytes and rate, to tell whether it has changed."""
        offset, length, rate_hz = self.record(number)
        return self._raw[offset : offset + length], rate_hz

    def clip(self, number: int, *, length: int | None = None, channels: int = 1, bits: int = 8) -> Clip:
        """A sample, or `length` bytes from its start. Deviation: it stops at the end of the bank."""
        offset, own_length, _ = self.record(number)
        offset = min(offset, len(self._raw))
        size = max(0, min(own_length if length is None else length, len(self._raw) - offset))
        return Clip(self._raw, offset, size, channels, bits)
