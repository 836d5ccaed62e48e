"""Files that take time to make, kept between runs under the key of what made them.

Every writer of a key makes the same bytes and each file appears whole, so copies that start together need
no lock.
"""

import os
import time
import zlib
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path, PurePosixPath

from sandbox.atomic import replacing
from sandbox.errors import SandboxError

APP = "sound-sandbox"
SOUNDS = "sounds-v1"
# One older version of each file stays, so that two installs can share the cache.
VERSIONS_KEPT = 2
ABANDONED_AFTER_SECONDS = 3600
CHECKED_BYTES = 1 << 16
"""Enough for a whole index or header, and to notice a file that a power cut left blank."""


def cache_folder() -> Path:
    """A folder that can be written: SANDBOX_CACHE, else the user's cache, else one among temporary files."""
    for folder in _folders():
        with suppress(OSError):
            folder.mkdir(parents=True, exist_ok=True)
            if os.access(folder, os.W_OK):
                return folder
    raise _nowhere_to_write("it is not a folder that can be written")


def find(name: str, key: str) -> Path | None:
    """The cached file, unless it is missing or has been changed since it was stored."""
    places = (_place(folder, name, key) for folder in _folders(writing=False))
    return next(filter(_intact, places), None)


def store(name: str, key: str, content: bytes) -> Path:
    """Keep `content` in the first folder that takes it."""
    causes = []
    for folder in _folders():
        path = _place(folder, name, key)
        try:
            path.parent.mkdir(parents=True, exist_ok=True)
            with replacing(path) as scratch:
                scratch.write_bytes(content)
                os.utime(scratch, (time.time(), _seal(len(content), content[:CHECKED_BYTES])))
        except (OSError, SandboxError) as error:
            # Windows will not replace a file that another copy has just made and opened.
            if _intact(path):
                return path
            causes.append(str(error))
        else:
            _sweep(path, _place(folder, name, "*").name)
            return path
    raise _nowhere_to_write(causes[0])


def _intact(path: Path) -> bool:
    with suppress(OSError), path.open("rb") as file:
        status = os.fstat(file.fileno())
        return status.st_mtime == _seal(status.st_size, file.read(CHECKED_BYTES))
    return False


def _seal(size: int, start: bytes) -> int:
    """The modification time of an intact file: a checksum of its size and start, which any write undoes.

    It lies in 2001 to 2010, and is even because FAT keeps times to two seconds.
    """
    return 1_000_000_000 + 2 * (zlib.crc32(start, size) % 2**27)


def _place(folder: Path, name: str, key: str) -> Path:
    file = PurePosixPath(name)
    return folder / SOUNDS / f"{file.stem}-{key}{file.suffix}"


def _sweep(newest: Path, versions: str) -> None:
    """Delete old versions of a file, and the scraps of a run that was killed."""
    with suppress(OSError):
        older = sorted(set(newest.parent.glob(versions)) - {newest}, key=_made_at, reverse=True)
        cutoff = time.time() - ABANDONED_AFTER_SECONDS
        scraps = [path for path in newest.parent.glob(".*.part*") if _made_at(path) < cutoff]
        for path in older[VERSIONS_KEPT - 1 :] + scraps:
            path.unlink(missing_ok=True)


def _made_at(path: Path) -> float:
    return path.stat().st_ctime


def _preferred_folder() -> Path:
    if chosen := os.environ.get("SANDBOX_CACHE"):
        return Path(chosen).expanduser().absolute()
    import platformdirs

    return platformdirs.user_cache_path(APP, appauthor=False)


def _folders(*, writing: bool = True) -> Iterator[Path]:
    """Where the cache may be, best first."""
    yield _preferred_folder()
    import tempfile

    # Windows has no user ids, and gives each user a temporary folder of their own.
    user = getattr(os, "getuid", lambda: 0)()
    try:
        spare = Path(tempfile.gettempdir(), f"{APP}-{user}")
        if writing:
            spare.mkdir(mode=0o700, exist_ok=True)
        ours = spare.lstat().st_uid == user
    except OSError:
        return
    if ours:
        yield spare


def _nowhere_to_write(cause: str) -> SandboxError:
    return SandboxError(
        f"{_preferred_folder()}: the cache cannot be kept here, nor among temporary files: {cause}. "
        "Set SANDBOX_CACHE to a folder with 100 MB free"
    )
