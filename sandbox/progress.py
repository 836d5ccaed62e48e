"""Progress bars on standard error, for the waits that are long enough to need one."""

import sys
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from time import monotonic

from sandbox.assets.sounds import Sounds, open_sounds

PATIENCE_SECONDS = 0.5


@contextmanager
def progress_bar(label: str) -> Iterator[Callable[..., None]]:
    """A function to call with (done, total). A quick job shows nothing, and does not import tqdm."""
    due, bar = monotonic() + PATIENCE_SECONDS, None
    with ExitStack() as stack:

        def show(done: float, total: float, *_: object) -> None:
            nonlocal bar
            if bar is None and monotonic() > due:
                from tqdm import tqdm

                form = "{l_bar}{bar}| {remaining} left"
                bar = tqdm(desc=label, total=total, initial=done, leave=False, disable=None, bar_format=form)
                stack.enter_context(bar)
            if bar is not None:
                bar.update(done - bar.n)

        yield show


def open_sounds_aloud(data: Path | None, mod: Path | None, radio: Path | None) -> Sounds:
    """`open_sounds`, telling the terminal how far it is and what it found."""
    with progress_bar("Making the built-in sounds") as show:
        sounds = open_sounds(data, mod, radio, show)
    for line in sounds.report:
        print(line, file=sys.stderr)
    return sounds
