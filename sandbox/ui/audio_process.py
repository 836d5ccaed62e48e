"""The process that runs the game and feeds the Sound queue.

SDL's audio thread needs the interpreter's lock to swap Sounds, so whatever stalls this interpreter is
heard. That is why the window has a process of its own, and why nothing here waits for it.
"""

import gc
import logging
import os
import signal
import sys
import time
from contextlib import ExitStack, closing, suppress
from dataclasses import replace

from sandbox.api.loading import load_scene
from sandbox.assets.sounds import open_sounds
from sandbox.errors import SandboxError
from sandbox.runner import Runner
from sandbox.ui.live_game import LiveGame
from sandbox.ui.live_output import LiveOutput, wanted_player
from sandbox.ui.messages import Ended, Loading, Start
from sandbox.ui.notices import Notices
from sandbox.ui.pipe import Pipe
from sandbox.ui.priority import ask_for_priority
from sandbox.ui.speakers import Speakers

POLL_SECONDS = 0.001


class WindowClosed(Exception):
    pass


def main() -> None:
    ask_for_priority()
    pipe = _take_standard_streams()
    _end_in_good_order_on_signals(pipe)
    sys.setswitchinterval(POLL_SECONDS)
    try:
        with suppress(WindowClosed):
            _play(pipe)
        pipe.send(Ended())
    except SandboxError as error:
        pipe.send(Ended(str(error)))
    pipe.close(timeout_seconds=1)
    # Everything is closed. Tearing the interpreter down would only keep the user waiting.
    os._exit(0)


def _take_standard_streams() -> Pipe:
    """Keep the pipes from stray prints, and the terminal from what ALSA prints at every try of a device."""
    nowhere = os.open(os.devnull, os.O_RDWR)
    incoming, outgoing, errors = map(os.dup, range(3))
    # Before a thread reads the pipe: on Windows, a DLL that looks at standard input would wait behind it.
    for descriptor in range(3):
        os.dup2(nowhere, descriptor)
    sys.stdout = sys.stderr = os.fdopen(errors, "w", buffering=1, errors="backslashreplace")
    return Pipe(os.fdopen(incoming, "rb"), os.fdopen(outgoing, "wb"))


def _end_in_good_order_on_signals(pipe: Pipe) -> None:
    """A closed terminal, `timeout` and a shutdown signal both processes, and must not cost the recording."""

    def as_if_the_window_had_closed(*_: object) -> None:
        pipe.open = False

    for number in signal.Signals:
        if number.name in ("SIGTERM", "SIGHUP", "SIGBREAK"):
            signal.signal(number, as_if_the_window_had_closed)


def _play(pipe: Pipe) -> None:
    while not (requests := _receive(pipe)):
        time.sleep(POLL_SECONDS)
    start = requests.pop(0)
    assert isinstance(start, Start)
    notices = Notices()
    logging.getLogger("sandbox").addHandler(notices)

    def show_loading(done: int, total: int, _: str) -> None:
        requests.extend(_receive(pipe))
        pipe.send(Loading(done, total), state=True)

    options = start.options
    sounds = open_sounds(options.data, options.mod, options.radio, show_loading, live=True)
    for line in sounds.report:
        notices.say(line)
    with ExitStack() as stack:
        speakers = stack.enter_context(closing(Speakers(silent=not options.sound, notices=notices)))
        options = replace(options, player=wanted_player(speakers, start.settings, options.player))
        runner = stack.enter_context(closing(Runner(load_scene(start.scene), sounds, options)))
        output = LiveOutput(runner, speakers, start.settings, start.seconds)
        game = stack.enter_context(closing(LiveGame(start, runner, output, notices)))
        # A full collection of all that start-up made would outlast a Sound.
        gc.freeze()
        told_step = 0
        while not (output.ended or runner.player_has_quit):
            requests += _receive(pipe)
            while requests:
                game.handle(requests.pop(0))
            if not speakers.queue.has_room():
                time.sleep(POLL_SECONDS)
                continue
            output.feed()
            if told_step != runner.steps or output.paused:
                told_step = runner.steps
                pipe.send(game.snapshot(), state=True)
            game.between_sounds()
        speakers.queue.drain()


def _receive(pipe: Pipe) -> list[object]:
    was_open, requests = pipe.open, pipe.receive()
    if not (was_open or requests):
        raise WindowClosed
    return requests
