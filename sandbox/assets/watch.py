"""Noticing that files have been saved, by polling: it works on every file system, and needs no thread."""

import os
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import NamedTuple


class Stamp(NamedTuple):
    """Something that changes whenever a file is written or replaced."""

    saved_ns: int
    changed_ns: int
    size: int
    inode: int
    locked: bool = False


def stamp(path: Path) -> Stamp | None:
    """None if nothing is there. A link that leads nowhere has a stamp, so that it is complained of."""
    for look in (os.stat, os.lstat):
        try:
            status = look(path)
        except OSError:
            continue
        return Stamp(status.st_mtime_ns, status.st_ctime_ns, status.st_size, status.st_ino)
    return None


class Watcher:
    """Watches the files that `list_files` names at each poll."""

    def __init__(self, list_files: Callable[[], Iterable[Path]]) -> None:
        self._list_files = list_files
        self.settled: dict[Path, Stamp] = {}
        """The files as they were when each was last reported."""
        self._last = self._look()
        self._settle(self._last)

    def poll(self) -> set[Path]:
        """The files that were added, changed or removed, and have not changed again since the last poll.

        Waiting one poll skips the middle of a save, and the moment in which an editor has deleted the old
        file and not yet renamed the new one.
        """
        before, now = self._last, self._look()
        self._last = now
        differing = {path for path, _ in now.items() ^ self.settled.items()}
        return self._settle(path for path in differing if now.get(path) == before.get(path))

    def _settle(self, paths: Iterable[Path]) -> set[Path]:
        """A file that an editor keeps to itself, as on Windows, changes again when it is let go."""
        old = self.settled.copy()
        for path in paths:
            if path in self._last:
                self.settled[path] = self._last[path]._replace(locked=_is_locked(path))
            else:
                del self.settled[path]
        return {path for path, _ in old.items() ^ self.settled.items()}

    def _look(self) -> dict[Path, Stamp]:
        return {path: found for path in self._list_files() if (found := stamp(path))}


def _is_locked(path: Path) -> bool:
    try:
        if path.is_file():
            path.open("rb").close()
    except OSError:
        return True
    return False
