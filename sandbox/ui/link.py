"""The window's hold on the audio process, which runs the game and feeds the Sound queue."""

import subprocess
import sys
from typing import TYPE_CHECKING, Self

from sandbox.errors import SandboxError
from sandbox.ui.pipe import Pipe

if TYPE_CHECKING:
    from sandbox.ui.messages import Loading, Request, Snapshot, Start

EXIT_SECONDS = 5.0
"""How long the audio process may take over the files that it is saving, before it is taken for stuck."""
# Ctrl-C is left to the window, whose exit closes the pipe. Unlike multiprocessing's spawn, this does
# not run the caller's main module again, nor leave a resource tracker behind.
BOOTSTRAP = """\
import signal, sys
signal.signal(signal.SIGINT, signal.SIG_IGN)
sys.path[:] = sys.argv[1:]
from sandbox.ui.audio_process import main
main()
"""


class AudioLink:
    """Create it before importing anything heavy, so that both processes start up side by side."""

    def __init__(self) -> None:
        command = [sys.executable, "-P", "-c", BOOTSTRAP, *sys.path]
        self._process = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE)
        assert self._process.stdin and self._process.stdout
        self._pipe = Pipe(self._process.stdout, self._process.stdin)
        self._snapshot: Snapshot | None = None
        self._error = ""
        self.loading: Loading | None = None
        """How far the built-in sounds have come, until the first snapshot."""
        self.alive = True
        """False once the run has ended. `latest` brings it up to date."""

    def send(self, message: "Start | Request") -> None:
        self._pipe.send(message)

    def latest(self) -> "Snapshot | None":
        """The newest snapshot: the same object until another arrives, and None before the first."""
        from sandbox.ui.messages import Ended, Loading, Snapshot

        was_open = self._pipe.open
        for message in self._pipe.receive():
            if isinstance(message, Snapshot):
                self._snapshot, self.loading = message, None
            elif isinstance(message, Loading):
                self.loading = message
            elif isinstance(message, Ended):
                self.alive, self._error = False, message.error
        if self.alive and not was_open:
            self.alive, self._error = False, f"the audio process died (exit status {self._process.wait()})"
        return self._snapshot

    def __enter__(self) -> Self:
        return self

    def __exit__(self, kind: type[BaseException] | None, *_: object) -> None:
        """Ends the audio process. Raises `SandboxError` if it had failed."""
        self._pipe.close(EXIT_SECONDS)
        try:
            self._process.wait(EXIT_SECONDS if self._snapshot else 0.1)
        except subprocess.TimeoutExpired:
            self._process.kill()
            self._process.wait()
        else:
            self._pipe.drain(EXIT_SECONDS)
            if self._snapshot:
                self.latest()
        if self._error and kind is None:
            raise SandboxError(self._error)
