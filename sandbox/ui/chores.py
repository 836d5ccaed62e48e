"""The audio process's slow work, such as reading and writing files, done off the thread that feeds SDL."""

import queue
import threading
from collections.abc import Callable

from sandbox.errors import SandboxError

IDLE_SECONDS = 0.1

Finish = Callable[[], object]
Chore = Callable[[], Finish | None]
"""What it returns is called on the audio thread, between two Sounds."""


class Chores:
    def __init__(self, *, when_idle: list[Chore], complain: Callable[[str], None]) -> None:
        self._when_idle = when_idle
        self._complain = complain
        self._waiting: queue.SimpleQueue[Chore | None] = queue.SimpleQueue()
        self._finishes: queue.SimpleQueue[Finish] = queue.SimpleQueue()
        self._thread = threading.Thread(target=self._work, daemon=True)
        self._thread.start()

    def add(self, chore: Chore) -> None:
        self._waiting.put(chore)

    def finish(self) -> None:
        while not self._finishes.empty():
            self._attempt(self._finishes.get())

    def close(self, timeout_seconds: float) -> None:
        """Let the chores that were asked for end, so that no file is lost."""
        self._waiting.put(None)
        self._thread.join(timeout_seconds)

    def _work(self) -> None:
        while True:
            try:
                asked = self._waiting.get(timeout=IDLE_SECONDS)
                if asked is None:
                    return
                chores = [asked]
            except queue.Empty:
                chores = self._when_idle
            for chore in chores:
                if callable(finish := self._attempt(chore)):
                    self._finishes.put(finish)

    def _attempt(self, work: Callable[[], object]) -> object:
        try:
            return work()
        except (SandboxError, OSError) as error:
            self._complain(str(error))
            return None
