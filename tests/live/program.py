"""`play` as a running program, with a handle on both of its processes."""

import os
import signal
import subprocess
import sys
from contextlib import contextmanager, suppress
from pathlib import Path

ROOT = Path(__file__).parents[2]


def _status(pid):
    """The fields of /proc/PID/stat after the name: state, parent, group, ..."""
    try:
        return Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()
    except OSError:
        return ["Z", "0", "0"]


class Play(subprocess.Popen):
    def processes(self):
        """Every living process that it started, and itself."""
        pids = (int(path.name) for path in Path("/proc").iterdir() if path.name.isdigit())
        return [pid for pid in pids if (status := _status(pid))[0] != "Z" and int(status[2]) == self.pid]

    @property
    def audio_pid(self):
        (pid,) = set(self.processes()) - {self.pid}
        return pid

    def cpu_seconds(self):
        ticks = sum(int(field) for pid in self.processes() for field in _status(pid)[11:13])
        return ticks / os.sysconf("SC_CLK_TCK")

    def memory_mb(self):
        return sum(int(_status(pid)[21]) for pid in self.processes()) * os.sysconf("SC_PAGE_SIZE") / 1e6

    def signal_both(self, number):
        os.killpg(self.pid, number)

    def finish(self):
        """Its exit status and standard error, once both processes have ended."""
        _, errors = self.communicate(timeout=30)
        return self.returncode, errors


@contextmanager
def playing(*words, cwd=None, **environment):
    quiet = {"PYTHONPATH": str(ROOT), "SDL_VIDEODRIVER": "dummy", "SDL_AUDIODRIVER": "dummy"}
    command = [sys.executable, "-m", "sandbox", "play", *map(str, words)]
    with Play(
        command,
        cwd=cwd,
        env=os.environ | quiet | environment,
        stderr=subprocess.PIPE,
        text=True,
        start_new_session=True,
        # A shell's background job inherits an ignored Ctrl-C.
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as play:
        try:
            yield play
        finally:
            with suppress(ProcessLookupError):
                play.signal_both(signal.SIGKILL)
