"""Writing down the calls that a game makes, as a trace that replays to the same bytes."""

import gzip
import json
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO, Any

from sandbox.atomic import replacing
from sandbox.engine.calls import CALLS
from sandbox.engine.engine import Engine
from sandbox.engine.players.miles import MilesPlayer
from sandbox.errors import TraceError
from sandbox.traces.schema import Header, write_header, write_world


class TraceRecorder:
    def __init__(self, file: IO[str], about: str) -> None:
        self._file = file
        self._about = about
        self._held: list[str] | None = []
        self._last: dict[str, object] = {"listener": (0, 0, 0), "frozen": False}
        self._inside_call = False

    def attach(self, engine: Engine) -> None:
        """Listen to a new engine, before its first call."""
        if not isinstance(engine.driver, MilesPlayer):
            raise TraceError("a trace describes the 1997 mixer, so it needs --player miles")
        self._engine, self._bits = engine, engine.driver.bits
        for name, (part, method, _) in CALLS.items():
            owner = getattr(engine, part) if part else engine
            if callable(function := getattr(owner, method)):
                setattr(owner, method, self._recording(name, function))
        setattr(engine, "render", self._recording("", engine.render))  # noqa: B010

    def flush_header(self) -> None:
        """The header waits for the first render, by when the game has set up its host."""
        if self._held is not None:
            held, self._held = self._held, None
            self._write(write_header(Header(self._engine.host, self._engine.tables, self._bits), self._about))
            self._file.writelines(held)

    def _recording(self, name: str, function: Callable[..., Any]) -> Callable[..., Any]:
        # Keywords are left out: they only name a sound's owner.
        def recorded(*arguments: Any, **keywords: Any) -> Any:
            if self._inside_call:
                return function(*arguments, **keywords)
            self._write_step(name, arguments)
            self._inside_call = True
            try:
                return function(*arguments, **keywords)
            finally:
                self._inside_call = False

        return recorded

    def _write_step(self, name: str, arguments: tuple[Any, ...]) -> None:
        if not name:
            self.flush_header()
            self._write({"render": arguments[0]})
            return
        host = self._engine.host
        state: dict[str, object] = {"listener": host.listener, "frozen": host.frozen}
        if name == "Audio_Update":
            state["world"] = write_world(self._engine.world)
        for key, value in state.items():
            if self._last.get(key) != value:
                self._last[key] = value
                self._write({key: value})
        self._write({"call": name, "args": arguments} if arguments else {"call": name})

    def _write(self, step: dict[str, Any]) -> None:
        line = json.dumps(step, separators=(",", ":")) + "\n"
        if self._held is None:
            self._file.write(line)
        else:
            self._held.append(line)


@contextmanager
def recording_trace(path: Path, about: str) -> Iterator[TraceRecorder]:
    """A recorder whose file appears when the block succeeds. A name ending in .gz is gzipped."""
    with replacing(path) as scratch:
        opener: Callable[..., IO[str]] = gzip.open if path.suffix.lower() == ".gz" else open
        with opener(scratch, "wt", encoding="utf-8", newline="\n") as file:
            recorder = TraceRecorder(file, about)
            yield recorder
            recorder.flush_header()
