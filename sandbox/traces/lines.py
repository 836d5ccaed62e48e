"""Reading JSON Lines, gzipped or plain."""

import gzip
import io
import json
import zlib
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from typing import Any

from sandbox.errors import TraceError

MAX_LINE_CHARACTERS = 1 << 22
GZIP_MAGIC = b"\x1f\x8b"


def _whole_if_it_is(text: str) -> float:
    """Some languages write every number with a point."""
    number = float(text)
    return int(number) if number.is_integer() else number


_DECODER = json.JSONDecoder(parse_float=_whole_if_it_is)


def json_lines(path: Path) -> Iterator[tuple[int, dict[str, Any]]]:
    """Each line's number, from 1, and its object. Blank lines are counted and skipped."""
    number = 0
    try:
        with path.open("rb") as raw:
            stream = gzip.GzipFile(fileobj=raw) if raw.peek(2).startswith(GZIP_MAGIC) else raw
            text = io.TextIOWrapper(stream, encoding="utf-8-sig")
            for number, line in enumerate(iter(partial(text.readline, MAX_LINE_CHARACTERS), ""), 1):
                if len(line) == MAX_LINE_CHARACTERS:
                    raise ValueError(f"it reaches the limit of {MAX_LINE_CHARACTERS:,} characters")
                if line.isspace():
                    continue
                value = _DECODER.decode(line)
                if not isinstance(value, dict):
                    raise ValueError("it is not a JSON object")
                yield number, value
    except json.JSONDecodeError as error:
        raise TraceError(f"{path}: line {number}: not JSON: {error.msg} at column {error.colno}") from error
    except UnicodeDecodeError as error:
        raise TraceError(f"{path}: it is not UTF-8 text") from error
    except (ValueError, RecursionError) as error:
        raise TraceError(f"{path}: line {number}: {error}") from error
    except (EOFError, zlib.error, gzip.BadGzipFile) as error:
        raise TraceError(f"{path}: after line {number}: the gzip data is damaged or cut short") from error
    except OSError as error:
        raise TraceError(f"{path}: cannot be read: {error.strerror or error}") from error
