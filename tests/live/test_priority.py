import platform
import re
import subprocess
import sys

from sandbox.ui.priority import SCHED_SETATTR, SLICE_NS

ASKING = """
import pathlib, threading
from sandbox.ui.priority import ask_for_priority
ask_for_priority()
facts = pathlib.Path("/proc/thread-self/sched")
threading.Thread(target=lambda: print(facts.read_text() if facts.exists() else "")).start()
"""


def test_asking_never_fails_and_later_threads_get_the_short_slice():
    asked = subprocess.run([sys.executable, "-c", ASKING], capture_output=True, text=True)
    assert (asked.returncode, asked.stderr) == (0, "")
    release = tuple(map(int, re.findall(r"\d+", platform.release())[:2]))
    if "se.slice" in asked.stdout and release >= (6, 12) and platform.machine() in SCHED_SETATTR:
        assert re.search(rf"se\.slice +: +{SLICE_NS}\n", asked.stdout)
