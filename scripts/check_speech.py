"""Has a speech recogniser listen to scanner reports as the engine renders them. Run by hand.

    pip install -e . faster-whisper transformers torch    # in a venv of its own
    ct2-transformers-converter --model openai/whisper-small --quantization int8 \
        --copy_files tokenizer.json --output_dir MODEL
    python -m scripts.check_speech MODEL

Each report is transcribed alone, with no prompt. The exit status is 1 if a target is missed.
"""

import argparse
import random
import re
import sys
from typing import NamedTuple

import numpy as np

from sandbox.assets import manifest
from sandbox.assets.builtin import builtin_data
from sandbox.engine.engine import Engine
from sandbox.engine.formats.pcm import Pcm
from sandbox.engine.players.miles import RATE_HZ
from sandbox.engine.samples import Sample
from sandbox.engine.scanner import CODE_WORDS, CRIMES, DIRECTION_WORDS, DISTRICTS
from sandbox.engine.world import BLOCK, Car, SndHost, SndWorld
from scripts.audition import GAME_FRAME

LEAD_IN_FRAMES = 35
"""The radio is silent for its first 27 game frames."""
TARGETS = {"quiet": (18, 18, 17), "street": (16, 16, 16)}
"""Codes, directions and districts to get right out of 20."""


class Report(NamedTuple):
    crime: int
    kind: int
    direction: int
    area: int


def reports(seed: int) -> list[Report]:
    """Every district once, and every code and direction at least once, in a random pairing."""
    rng = random.Random(seed)
    columns = [(0, *CRIMES), range(3), list(DIRECTION_WORDS), range(1, DISTRICTS + 1)]
    shuffled = [
        rng.sample([values[n % len(values)] for n in range(DISTRICTS)], DISTRICTS) for values in columns
    ]
    return [Report(*fields) for fields in zip(*shuffled, strict=True)]


def street(station: int) -> SndWorld:
    """The player drives with the radio on, close to three other cars, one of them with its siren going."""
    return SndWorld(
        cars=[
            Car(engine_on=1, speed=15, radio=station),
            Car(engine_on=1, speed=12, engine=4, x=BLOCK),
            Car(engine_on=1, speed=9, engine=5, x=-2 * BLOCK),
            Car(engine_on=1, speed=24, engine=3, y=3 * BLOCK, siren=1, horn=127),
        ]
    )


def render(report: Report, setting: str, seed: int) -> Pcm:
    engine = Engine(builtin_data(), SndHost(time=1000 * seed + 137 * report.area), music=setting == "street")
    engine.enter_game()
    if setting == "street":
        engine.set_world(street(report.area % 6))

    def frame() -> Pcm:
        engine.update()
        return engine.render(GAME_FRAME)

    # The wait differs, and with it the opening that the engine draws.
    for _ in range(LEAD_IN_FRAMES + report.area):
        frame()
    heard = [frame() for _ in range(5)]
    engine.scanner.report(*report)
    while engine.scanner.queue or engine.one_shots():
        heard.append(frame())
    return np.concatenate(heard)


def squeezed(text: str) -> str:
    """Without what a speaker cannot convey: case, punctuation, spaces and British spelling."""
    return re.sub(r"[^a-z0-9]", "", text.lower()).replace("harbour", "harbor")


def marks(report: Report, transcript: str) -> tuple[bool, bool, bool]:
    """Whether the code (with its "ten"), the direction and the district are exactly right."""
    words = [squeezed(entry.words) for entry in manifest.entries(manifest.LEVEL)]
    text = squeezed(transcript)
    code = words[CODE_WORDS.get(report.crime, Sample.FIRST_CODE)]
    compass = re.findall("north|east|south|west|central", text)
    return (
        re.search(rf"(?<!\d)(10|ten)(0?{report.crime}(?!\d)|{code}(?!one|six|t[ye]))", text) is not None,
        compass == [words[word] for word in DIRECTION_WORDS[report.direction]],
        words[Sample.FIRST_DISTRICT + report.area - 1] in text,
    )


def main() -> int:
    import soxr
    from faster_whisper import WhisperModel

    parser = argparse.ArgumentParser(description="Score 20 scanner reports with Whisper.")
    parser.add_argument("model", help="a folder with openai/whisper-small, converted for CTranslate2")
    parser.add_argument("--seed", type=int, default=1, help="pairs the words, and picks the music")
    parser.add_argument("--only", choices=list(TARGETS))
    arguments = parser.parse_args()
    model = WhisperModel(arguments.model, compute_type="int8", cpu_threads=1)
    missed = False
    for setting in [arguments.only] if arguments.only else TARGETS:
        totals = np.zeros(3, int)
        for report in reports(arguments.seed):
            mono = render(report, setting, arguments.seed).mean(axis=1, dtype=np.float32) / 32768
            audio = soxr.resample(mono, RATE_HZ, 16000)
            segments, _ = model.transcribe(audio, language="en", temperature=0, without_timestamps=True)
            transcript = "".join(segment.text for segment in segments)
            right = marks(report, transcript)
            totals += right
            print("".join("x."[mark] for mark in right), tuple(report), transcript, flush=True)
        print(f"{setting}: code, direction, district {totals} of 20; targets {TARGETS[setting]}")
        missed |= bool((totals < TARGETS[setting]).any())
    return int(missed)


if __name__ == "__main__":
    sys.exit(main())
