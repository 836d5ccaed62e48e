"""Each command, from its parsed arguments to its exit status. Each imports only what it needs."""

import json
import logging
import sys
from argparse import Namespace
from collections.abc import Iterable
from contextlib import ExitStack
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Any

from sandbox.atomic import refuse_clashes, unused_path
from sandbox.cli import PROGRAM
from sandbox.engine.players.choose import PlayerOptions
from sandbox.errors import PlayerError
from sandbox.options import RunOptions, music_choice

if TYPE_CHECKING:
    from sandbox.assets.sounds import Sounds

CHECK_FAILED = 1


def run(arguments: Namespace) -> int:
    logging.basicConfig(format=f"{PROGRAM}: %(message)s")
    return COMMANDS[arguments.instead or arguments.command](arguments) or 0


def play(arguments: Namespace) -> None:
    from sandbox.ui.play import play_scene
    from sandbox.ui.settings import HRTF_CHOICES, load_settings

    refuse_clashes([arguments.record], [arguments.scene])
    given: dict[str, Any] = {
        "player": "miles" if arguments.original or arguments.bits == 8 else arguments.player,
        "hrtf": next(name for name, value in HRTF_CHOICES.items() if value is arguments.hrtf),
        "reverb": not arguments.no_reverb,
        "compressor": not arguments.no_compressor,
    }
    unset = (None, "auto", True)
    settings = replace(load_settings(), **{key: value for key, value in given.items() if value not in unset})
    options = _run_options(arguments)
    play_scene(arguments.scene, options, settings, seconds=arguments.seconds, record=arguments.record)


def render(arguments: Namespace) -> None:
    from sandbox import load_scene
    from sandbox import render as render_scene

    options, scene = _run_options(arguments), load_scene(arguments.scene)
    output = arguments.output or unused_path(Path(f"{Path(arguments.scene).stem}.wav"))
    extras = {name: getattr(arguments, name) for name in ("trace", "plot", "screenshot")}
    refuse_clashes([output, *extras.values()], [arguments.scene])
    sounds = _open_sounds(arguments)
    print(render_scene(scene, output, seconds=arguments.seconds, sounds=sounds, options=options, **extras))


def check(arguments: Namespace) -> int:
    from sandbox import load_scene
    from sandbox.checking import check_scenes

    options, scenes = _run_options(arguments), [load_scene(name) for name in arguments.scenes]
    return 0 if check_scenes(scenes, _open_sounds(arguments), options, report=print) else CHECK_FAILED


def replay(arguments: Namespace) -> int:
    from sandbox.assets.folder import GameFolder
    from sandbox.engine.players.miles import RATE_HZ
    from sandbox.traces import compare
    from sandbox.traces.replay import replay as replay_trace
    from sandbox.wav_writer import writing_wav

    refuse_clashes([arguments.output], [arguments.trace, arguments.expect])
    data = GameFolder(arguments.data) if arguments.data and not arguments.mod else _open_sounds(arguments)
    with ExitStack() as stack:
        write = stack.enter_context(writing_wav(arguments.output, RATE_HZ, 2)) if arguments.output else None
        reports = replay_trace(arguments.trace, data, write)
        if not arguments.expect:
            sys.stdout.writelines(json.dumps(report) + "\n" for report in reports)
            return 0
        agreed, difference = compare.first_difference(reports, arguments.expect)
        print(difference or f"{arguments.expect}: all {agreed} lines agree")
        for _ in reports if write else ():
            pass
        return CHECK_FAILED if difference else 0


def scenes(arguments: Namespace) -> None:
    from sandbox.scenes import builtin_scenes

    _print(f"{scene.name:<12}{scene.description}" for scene in builtin_scenes())


def assets(arguments: Namespace) -> None:
    from sandbox.assets.export import write_assets

    _print(write_assets(arguments.folder, _open_sounds(arguments), force=arguments.force))


def bank(arguments: Namespace) -> None:
    from sandbox.assets import bank_commands

    if arguments.action == "list":
        _print(bank_commands.list_bank(arguments.bank))
    elif arguments.action == "extract":
        _print(bank_commands.extract_bank(arguments.bank, arguments.folder, force=arguments.force))
    else:
        _print(bank_commands.pack_bank(arguments.folder, arguments.bank, force=arguments.force))


def version(arguments: Namespace) -> None:
    from sandbox import __version__

    print(PROGRAM, __version__)


COMMANDS = {
    command.__name__: command for command in (play, render, check, replay, scenes, assets, bank, version)
}


def _run_options(arguments: Namespace) -> RunOptions:
    name = arguments.player or "miles"
    if arguments.original and (name != "miles" or arguments.bits == 16):
        raise PlayerError(
            "--original is --player miles --bits 8, so it cannot go with another player or --bits"
        )
    if arguments.bits == 8 and name != "miles":
        raise PlayerError(f"--bits 8 is the output of miles: {name} has only 16")
    if name == "miles" and (arguments.rate not in (None, 22050) or arguments.channels not in (None, 2)):
        raise PlayerError(
            "miles is always 22050 Hz stereo: --rate and --channels need --player soft or openal"
        )
    given = {"bits": 8 if arguments.original else arguments.bits, "rate_hz": arguments.rate}
    given["channels"] = arguments.channels
    player = PlayerOptions(
        name,
        hrtf=arguments.hrtf,
        reverb=not arguments.no_reverb,
        compressor=not arguments.no_compressor,
        doppler_factor=arguments.doppler,
        **{key: value for key, value in given.items() if value is not None},
    )
    return RunOptions(
        player=player,
        data=arguments.data,
        mod=arguments.mod,
        radio=arguments.radio,
        seed=arguments.seed,
        music=music_choice(arguments.music),
        sound=not arguments.no_sound,
    )


def _open_sounds(arguments: Namespace) -> "Sounds":
    from sandbox.progress import open_sounds_aloud

    return open_sounds_aloud(arguments.data, arguments.mod, getattr(arguments, "radio", None))


def _print(lines: Iterable[str]) -> None:
    for line in lines:
        print(line, file=sys.stderr if line.startswith("warning:") else sys.stdout)
