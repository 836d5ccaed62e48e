"""One end of the pipes between the two processes. Neither ever waits for the other."""

import pickle
import struct
import threading
from collections import deque
from contextlib import suppress
from typing import IO

_SIZE = struct.Struct("<I?")


class Pipe:
    """Carries messages in order, and *states*, of which only the newest matters."""

    def __init__(self, incoming: IO[bytes], outgoing: IO[bytes]) -> None:
        self.open = True
        """False once the other process has closed its end or died."""
        self._inbox: deque[bytes] = deque()
        self._outbox: deque[bytes] = deque()
        self._state_in: deque[bytes] = deque(maxlen=1)
        self._state_out: deque[bytes] = deque(maxlen=1)
        self._closing = False
        self._wake = threading.Event()
        self._writer = threading.Thread(target=self._write, args=[outgoing], daemon=True)
        self._writer.start()
        self._reader = threading.Thread(target=self._read, args=[incoming], daemon=True)
        self._reader.start()

    def send(self, message: object, *, state: bool = False) -> None:
        (self._state_out if state else self._outbox).append(pickle.dumps(message, pickle.HIGHEST_PROTOCOL))
        self._wake.set()

    def receive(self) -> list[object]:
        """The newest state, if it has not been received yet, and every waiting message."""
        boxes = self._state_in, self._inbox
        return [pickle.loads(box.popleft()) for box in boxes for _ in range(len(box))]

    def close(self, timeout_seconds: float) -> None:
        """Send what is waiting, and then the end of the file."""
        self._closing = True
        self._wake.set()
        self._writer.join(timeout_seconds)

    def drain(self, timeout_seconds: float) -> None:
        """Wait until all that the other process sent before it ended can be received."""
        self._reader.join(timeout_seconds)

    def _write(self, file: IO[bytes]) -> None:
        with suppress(OSError), file:
            closing = False
            while not closing:
                self._wake.wait()
                self._wake.clear()
                closing = self._closing
                for box in (self._state_out, self._outbox):
                    while box:
                        data = box.popleft()
                        file.write(_SIZE.pack(len(data), box is self._state_out) + data)
                file.flush()

    def _read(self, file: IO[bytes]) -> None:
        with suppress(OSError, struct.error), file:
            while True:
                size, state = _SIZE.unpack(file.read(_SIZE.size))
                if len(data := file.read(size)) < size:
                    break
                (self._state_in if state else self._inbox).append(data)
        self.open = False
