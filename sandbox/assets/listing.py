"""Looking into folders that users name."""

import os
from itertools import islice
from pathlib import Path

from sandbox.errors import DataError

MAX_FOLDER_ENTRIES = 5000


def require_folder(path: Path, wanted: str) -> None:
    try:
        # Through its ".", because a folder may let its names be listed and not its files be opened.
        os.scandir(f"{path}{os.sep}.").close()
    except NotADirectoryError as error:
        raise DataError(f"{path}: this is a file; give {wanted}") from error
    except FileNotFoundError as error:
        raise DataError(f"{path}: there is no such folder; give {wanted}") from error
    except OSError as error:
        raise DataError(f"{path}: cannot be read: {error.strerror}") from error


def list_folder(folder: Path) -> list[Path]:
    """What a folder holds, by name, without hidden files; nothing if it cannot be read."""
    try:
        with os.scandir(folder) as entries:
            names = [entry.name for entry in islice(entries, MAX_FOLDER_ENTRIES + 1)]
    except OSError:
        return []
    if len(names) > MAX_FOLDER_ENTRIES:
        raise DataError(f"{folder}: it holds more than the limit of {MAX_FOLDER_ENTRIES:,} files")
    return [folder / name for name in sorted(names) if not name.startswith(".") and name != "__MACOSX"]


def is_inside(path: Path, folder: Path) -> bool:
    """By identity, not by name: on macOS, names that differ in case can be the same folder."""
    path = Path(os.path.realpath(path))
    return any(place.exists() and place.samefile(folder) for place in (path, *path.parents))
