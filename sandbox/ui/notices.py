"""The lines that the window shows for a few seconds. Any thread may add one."""

import logging
import sys
import time
from collections import deque
from contextlib import suppress

from sandbox.ui.messages import Notice

SHOWN = 4
SECONDS = 5.0
PROBLEM_SECONDS = 10.0


class Notices(logging.Handler):
    """As a logging handler it also shows the warnings of the engine and the players."""

    def __init__(self) -> None:
        super().__init__()
        self._recent: deque[tuple[float, Notice]] = deque(maxlen=SHOWN)

    def say(self, text: str, *, problem: bool = False) -> None:
        # The terminal may have gone, and under pythonw there never was one.
        with suppress(OSError):
            print(text, file=sys.stderr, flush=True)
        self._recent.append(
            (time.monotonic() + (PROBLEM_SECONDS if problem else SECONDS), Notice(text, problem))
        )

    def complain(self, text: str) -> None:
        self.say(text, problem=True)

    def emit(self, record: logging.LogRecord) -> None:
        self.complain(record.getMessage())

    def current(self) -> tuple[Notice, ...]:
        now = time.monotonic()
        return tuple(notice for until, notice in self._recent.copy() if until > now)
