"""Noticing that files have been saved, by polling: it works on every file system, and needs no thread."""

from collections.abc import Callable, Iterable
from pathlib import Path

Stamp = tuple[int, int, int, int]


def stamp(path: Path) -> Stamp | None:
    """Something that changes whenever the file is written or replaced; None if it is not there."""
    try:
        status = path.stat()
    except OSError:
        return None
    return status.st_mtime_ns, status.st_ctime_ns, status.st_size, status.st_ino


class Watcher:
    """Watches the files that `list_files` names at each poll."""

    def __init__(self, list_files: Callable[[], Iterable[Path]]) -> None:
        self._list_files = list_files
        self._last = self._look()
        self.settled = dict(self._last)
        """The files as they were when each was last reported."""

    def poll(self) -> set[Path]:
        """The files that were added, changed or removed, and have not changed again since the last poll.

        Waiting one poll skips the middle of a save, and the moment in which an editor has deleted the old
        file and not yet renamed the new one.
        """
        before, now = self._last, self._look()
        self._last = now
        differing = {path for path, _ in now.items() ^ self.settled.items()}
        changed = {path for path in differing if now.get(path) == before.get(path)}
        for path in changed:
            if path in now:
                self.settled[path] = now[path]
            else:
                del self.settled[path]
        return changed

    def _look(self) -> dict[Path, Stamp]:
        return {path: found for path in self._list_files() if (found := stamp(path))}
