"""Set Sound Sandbox up in .venv and run it. `run.py` plays, `run.py test` tests, and anything else is a
`sound-sandbox` command line. It needs only Python."""

from __future__ import annotations  # So that an old Python gets as far as being told.

import os
import signal
import subprocess
import sys
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")


def set_up(extra: str) -> None:
    """Install the project with that extra, unless this pyproject.toml has been installed here already."""
    stamp = VENV / f"installed-{extra}"
    wanted = os.fsencode(ROOT) + (ROOT / "pyproject.toml").read_bytes()
    if PYTHON.exists() and stamp.exists() and stamp.read_bytes() == wanted:
        return
    print(f"Setting up in {VENV}. This happens once.", file=sys.stderr)
    if not (PYTHON.exists() and list(VENV.glob("installed-*"))):
        venv.create(VENV, clear=True, symlinks=os.name != "nt", with_pip=True)
    pip = [str(PYTHON), "-m", "pip", "install", "--quiet", "--disable-pip-version-check"]
    if subprocess.call([*pip, "--editable", f".[{extra}]"], cwd=ROOT, stdout=sys.stderr):
        sys.exit("Setting up failed: pip's message is above.")
    stamp.write_bytes(wanted)


def main(words: list[str]) -> None:
    if sys.version_info < (3, 11):  # noqa: UP036
        sys.exit(f"Sound Sandbox needs Python 3.11 or newer, and this is {sys.version.split()[0]}.")
    if words[:1] == ["test"]:
        set_up("test")
        os.chdir(ROOT)
        command = [str(PYTHON), "-m", "pytest", "-n", "auto", "--maxprocesses", "4", *words[1:]]
    else:
        set_up("plot")
        command = [str(PYTHON), "-P", "-m", "sandbox", *words]
    if os.name == "nt":
        # There exec returns to the shell at once. Ctrl-C reaches the program too, which needs time to end.
        signal.signal(signal.SIGINT, lambda *_: None)
        sys.exit(subprocess.call(command))
    os.execv(PYTHON, command)


if __name__ == "__main__":
    try:
        main(sys.argv[1:])
    except KeyboardInterrupt:
        sys.exit(128 + signal.SIGINT)
