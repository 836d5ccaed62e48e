"""The command line: arguments and error messages. `commands` does the work."""

import argparse
import io
import os
import signal
import sys
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import NoReturn

from sandbox.engine.players.choose import PLAYER_NAMES
from sandbox.errors import SandboxError

PROGRAM = "sound-sandbox"
BAD_INPUT = 2
MAX_SECONDS = 86_400
MAX_SEED = 2**32 - 1
SCENE_HELP = "a built-in scene (see `scenes`) or a TOML file"


class Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        self.exit(BAD_INPUT, f"{self.prog}: {message} (see `{self.prog} --help`)\n")


def main(argv: Sequence[str] | None = None) -> int:
    words = list(sys.argv[1:] if argv is None else argv)
    if not words or (words[0].startswith("-") and words[0] not in ("-h", "--help", "--version")):
        words.insert(0, "play")
    arguments = _parser().parse_args(words)
    # Our matrices are small: BLAS's threads would only cost start-up time, and spin beside the mixer.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    if isinstance(sys.stdout, io.TextIOWrapper):
        # A pipe on Windows has a legacy encoding, which cannot hold every name.
        sys.stdout.reconfigure(errors="backslashreplace")
    # Ending by an exception removes half-written files.
    signal.signal(signal.SIGTERM, lambda number, _: sys.exit(128 + number))
    from sandbox import commands

    try:
        return commands.run(arguments)
    except SandboxError as error:
        print(f"{PROGRAM}: {error}", file=sys.stderr)
        return BAD_INPUT
    except KeyboardInterrupt:
        return 128 + signal.SIGINT
    except BrokenPipeError:
        # The reader, such as `head`, has had enough. Python would fail again in flushing at exit.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 0


def _parser() -> Parser:
    parser = Parser(
        prog=PROGRAM,
        description="A city to drive around in order to hear it, through GTA 1's sound code or a 3D mixer.",
        epilog="With no command it is `play city`. Exit status: 0; 1 when a check fails; 2 for bad input.",
    )
    parser.add_argument("--version", action="store_const", const="version", dest="instead", help="print it")
    commands = parser.add_subparsers(dest="command", metavar="COMMAND")

    def command(name: str, summary: str) -> argparse.ArgumentParser:
        return commands.add_parser(name, help=summary, description=summary[0].upper() + summary[1:] + ".")

    play = command("play", "open the window and drive")
    play.add_argument("scene", nargs="?", default="city", metavar="SCENE", help=SCENE_HELP)
    play.add_argument("--seconds", type=_seconds, metavar="S", help="quit after this much audio")
    play.add_argument("--record", type=Path, metavar="FILE", help="save the drive as a scene file")
    _add_run_options(play, has_format=False)

    render = command("render", "run a scene into a WAV file, with no window or device")
    render.add_argument("scene", metavar="SCENE", help=SCENE_HELP)
    _add_output(render, "default: the scene's name, in this folder")
    render.add_argument("--seconds", type=_seconds, metavar="S", help="default: the scene's length, or 30")
    render.add_argument("--trace", type=Path, metavar="FILE", help="also write the calls as a trace")
    render.add_argument("--plot", type=Path, metavar="FILE.png", help="draw a spectrogram over the channels")
    render.add_argument("--screenshot", type=Path, metavar="FILE.png", help="draw the last frame")
    _add_run_options(render, has_format=True)

    check = command("check", "run scenes and judge their expectations")
    check.add_argument("scenes", nargs="*", metavar="SCENE", help=f"{SCENE_HELP}; default: all built in")
    _add_run_options(check, has_format=True)

    replay = command("replay", "run a trace of calls, and print a line for each render and result")
    replay.add_argument("trace", type=Path, metavar="TRACE", help="JSON Lines, gzipped or plain")
    _add_output(replay, "also write the audio")
    replay.add_argument(
        "--expect", type=Path, metavar="FILE", help="name the first line that differs from it"
    )
    _add_sources(replay, data_help="a game folder, taken exactly as it is")

    command("scenes", "list the built-in scenes")

    assets = command("assets", "write the sounds to a folder, laid out like an installed game")
    assets.add_argument("folder", type=Path, metavar="DIR")
    _add_force(assets)
    _add_sources(assets)

    actions = command("bank", "list, extract or pack a sample bank").add_subparsers(
        dest="action", required=True
    )
    actions.add_parser("list", help="a bank as a table").add_argument("bank", type=Path, metavar="BANK.SDT")
    extract = actions.add_parser("extract", help="a bank as WAV files")
    extract.add_argument("bank", type=Path, metavar="BANK.SDT")
    extract.add_argument("folder", type=Path, metavar="DIR")
    _add_force(extract)
    pack = actions.add_parser("pack", help="audio files whose names start with a sample number, as a bank")
    pack.add_argument("folder", type=Path, metavar="DIR")
    pack.add_argument("bank", type=Path, metavar="BANK.SDT")
    _add_force(pack)
    return parser


def _add_output(parser: argparse.ArgumentParser, summary: str) -> None:
    parser.add_argument("-o", "--output", type=Path, metavar="OUT.wav", help=summary)


def _add_force(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--force", action="store_true", help="replace files that are already there")


def _add_sources(
    parser: argparse.ArgumentParser, data_help: str = "a game folder, in place of the built-in sounds"
) -> Callable[..., object]:
    add = parser.add_argument_group("where the sounds come from").add_argument
    add("--data", type=Path, metavar="DIR", help=data_help)
    add("--mod", type=Path, metavar="DIR", help="replacement samples and tracks, on top")
    return add


def _add_run_options(parser: argparse.ArgumentParser, *, has_format: bool) -> None:
    parser.add_argument("--seed", type=_seed, metavar="N", help="in place of the scene's own")
    add = _add_sources(parser)
    add("--radio", type=Path, metavar="DIR", help="a folder of music, as a station of your own")
    add("--music", metavar="TRACK|off", help="start with a track, by name or number (0 to 9), or with none")
    add("--no-sound", action="store_true", help="run silent")

    add = parser.add_argument_group("how they are mixed").add_argument
    add("--player", choices=PLAYER_NAMES, type=str.lower, help="default: miles, the 1997 mixer")
    add("--bits", type=int, choices=(8, 16), help="miles's output; default: 16")
    add("--original", action="store_true", help="miles with the game's 8-bit output")
    add("--hrtf", action=argparse.BooleanOptionalAction, help="openal for headphones, or for speakers")
    add("--no-reverb", action="store_true", help="openal without its rooms")
    add("--no-compressor", action="store_true", help="soft and openal keep only their limiter")
    add("--doppler", type=float, default=1.0, metavar="FACTOR", help="soft and openal; default: 1")
    if has_format:
        add("--rate", type=int, metavar="HZ", help="soft and openal; default: 48000")
        add("--channels", type=int, metavar="N", help="soft and openal: 2, 4, 6 or 8")
    else:
        parser.set_defaults(rate=None, channels=None)


def _seconds(text: str) -> float:
    try:
        if 0 < float(text) <= MAX_SECONDS:
            return float(text)
    except ValueError:
        pass
    raise argparse.ArgumentTypeError(f"must be a number above 0 and up to {MAX_SECONDS:,}, not {text!r}")


def _seed(text: str) -> int:
    if text.isdecimal() and int(text) <= MAX_SEED:
        return int(text)
    raise argparse.ArgumentTypeError(f"must be a whole number from 0 to {MAX_SEED}, not {text!r}")
