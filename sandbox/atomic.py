"""Writing a file so that it appears whole or not at all."""

import itertools
import os
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path

from sandbox.errors import SandboxError


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """Yield a scratch path beside `path`, which takes its place if the block succeeds."""
    if str(path) == os.devnull:
        yield path
        return
    with _scratch(path) as (scratch, target):
        yield scratch
        try:
            scratch.replace(target)
        except PermissionError as error:
            # The folder took the scratch file, so this is Windows guarding a file that is open.
            raise SandboxError(f"{path}: cannot be replaced: is it open in another program?") from error


def check_writable(path: Path) -> None:
    """Raise now what `replacing` would raise later, when the work would be lost."""
    with _scratch(path):
        pass


def refuse_clashes(outputs: Iterable[Path | None], inputs: Iterable[str | Path | None] = ()) -> None:
    taken = {os.path.realpath(path) for path in inputs if path and os.path.lexists(path)}
    for path in filter(None, outputs):
        if os.path.realpath(path) in taken:
            raise SandboxError(f"{path}: it is named twice, and one use would overwrite the other")
        taken.add(os.path.realpath(path))


@contextmanager
def _scratch(path: Path) -> Iterator[tuple[Path, Path]]:
    try:
        target = Path(os.path.realpath(path))
        if target.exists() and not (target.is_file() and os.access(target, os.W_OK)):
            cause = "it is read-only" if target.is_file() else "it is not a regular file"
            raise SandboxError(f"{path}: cannot be written: {cause}")
        scratch = target.with_name(f".{os.urandom(6).hex()}.part{target.suffix}")
        # A private file stays private.
        scratch.touch(target.stat().st_mode & 0o777 | 0o600 if target.exists() else 0o666, exist_ok=False)
        try:
            yield scratch, target
        finally:
            scratch.unlink(missing_ok=True)
    except BrokenPipeError:
        raise
    except OSError as error:
        raise SandboxError(f"{path}: cannot be written: {error.strerror or error}") from error


def unused_path(path: Path) -> Path:
    """`path`, or if that exists "name-2.wav" and so on: for a file whose name the user did not choose."""
    names = (path.with_stem(f"{path.stem}-{number}") for number in itertools.count(2))
    return next(name for name in itertools.chain([path], names) if not os.path.lexists(name))
