"""Keeping the MP3 decoder's own remarks off the terminal. libsndfile has no switch for them."""

import os
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager

STDERR = 2

_lock = threading.Lock()
_saved: list[int] = []
"""A copy of the descriptor for each thread that is decoding. The first is the real one."""


@contextmanager
def muted_stderr() -> Iterator[None]:
    """Threads may overlap here without waiting for each other: the last one out unmutes."""
    if sys.__stderr__ is None:
        # The program began without one, so that descriptor may be any file's.
        yield
        return
    with _lock:
        _saved.append(os.dup(STDERR))
        with open(os.devnull, "wb") as nowhere:  # noqa: PTH123
            os.dup2(nowhere.fileno(), STDERR)
    try:
        yield
    finally:
        with _lock:
            descriptor = _saved.pop()
            os.dup2(descriptor, STDERR)
            os.close(descriptor)
