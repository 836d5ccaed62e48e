"""One file made ready to stand in for a sound, at that sound's rate and loudness."""

import math
from dataclasses import dataclass, field
from pathlib import Path

import numpy as np

from sandbox.assets.audio_file import MIN_RATE_HZ, AudioFile
from sandbox.assets.convert import (
    Converted,
    Sample,
    convert,
    headroom,
    is_extracted,
    is_scanner_word,
    is_stored_as,
    loop_frames,
    quantise,
    sample_loudness,
)
from sandbox.assets.manifest import Entry
from sandbox.assets.mod_names import Target
from sandbox.assets.mod_settings import SoundSettings
from sandbox.assets.originals import Originals
from sandbox.assets.recording import Recording
from sandbox.engine.formats.bank import MAX_LEVEL_BYTES, MAX_VOICE_BYTES, VOICE_BANK
from sandbox.engine.formats.pcm import PcmFormat
from sandbox.engine.players.loudness import matching_gain
from sandbox.engine.scanner import WORD_RATE_HZ
from sandbox.errors import DataError

NOTICEABLE_DB = 1.0


class NoAudioError(DataError):
    """A sound file with no frames, as `bank extract` writes for a record that is not used."""


@dataclass(slots=True)
class Replacement:
    path: Path
    samples: dict[str, Sample] = field(default_factory=dict)
    """By bank, since each city's original has a loudness of its own."""
    recording: Recording | None = None
    """In place of `samples`, for a track or a cutscene."""
    gain: float = 1.0
    """What `recording` is to be played at, or what the first of `samples` was given."""
    warnings: list[str] = field(default_factory=list)
    unedited: bool = False
    """Whether the file is an original, as `bank extract` wrote it."""

    def __str__(self) -> str:
        if self.unedited:
            return "as it was extracted"
        if self.recording:
            return f"{self.recording.seconds:.1f} s, {_decibels(self.gain):+.1f} dB"
        sample = next(iter(self.samples.values()))
        return f"{sample.seconds:.2f} s at {sample.format.rate_hz} Hz, {_decibels(self.gain):+.1f} dB"


def prepare(
    path: Path, target: Target, settings: SoundSettings, originals: Originals, *, copy: bool = False
) -> Replacement:
    """Raises `DataError`. With `copy`, a stream plays from a copy of its file."""
    replacement = Replacement(path)
    if target.banks:
        _add_samples(replacement, target, settings, originals)
    else:
        _add_recording(replacement, target.entry, settings, originals, copy)
    return replacement


def _add_samples(
    replacement: Replacement, target: Target, settings: SoundSettings, originals: Originals
) -> None:
    entry = target.entry
    limit = MAX_VOICE_BYTES if entry.bank == VOICE_BANK else MAX_LEVEL_BYTES
    conversions: dict[PcmFormat, Converted] = {}
    before = {bank: Sample.of(originals.bank(bank), bank, entry.number) for bank in target.banks}
    made: dict[Sample, Sample] = {}
    with AudioFile(replacement.path) as file:
        # An extracted bank is a mod that changes nothing, even where the other cities differ from it.
        as_it_is = settings == SoundSettings(settings.match_loudness)
        if as_it_is and any(is_extracted(file, sample) for sample in before.values()):
            replacement.samples, replacement.unedited = before, True
            return
        if not file.frames:
            raise NoAudioError(f"{file.name}: it holds no audio")
        loop = loop_frames(file, settings.loop_start_s, settings.loop_end_s) if entry.loop else None
        # The first city's comes last, so that its gain is the one that is kept.
        for original in reversed(before.values()):
            if original not in made:
                form = original.format._replace(rate_hz=settings.rate_hz or _rate(entry, original, file))
                if form not in conversions:
                    conversions[form] = convert(file, form, loop, limit)
                    replacement.warnings += conversions[form].warnings
                made[original] = _levelled(replacement, conversions[form], form, original, entry, settings)
    replacement.samples = {bank: made[original] for bank, original in before.items()}
    # Each city may have had its own version of the same warning.
    kinds = {text.rpartition(" by ")[0]: text for text in replacement.warnings}
    replacement.warnings = list(kinds.values())


def _rate(entry: Entry, original: Sample, file: AudioFile) -> int:
    """The original's, because the game bends pitch by adding to the rate, or sets the rate itself."""
    if is_scanner_word(entry) and not is_stored_as(file, original.format):
        return WORD_RATE_HZ
    return original.format.rate_hz if original.format.rate_hz >= MIN_RATE_HZ else entry.rate_hz


def _levelled(
    replacement: Replacement,
    converted: Converted,
    form: PcmFormat,
    original: Sample,
    entry: Entry,
    settings: SoundSettings,
) -> Sample:
    gain = 1.0
    if settings.match_loudness and original.format.rate_hz >= MIN_RATE_HZ:
        gain = matching_gain(
            sample_loudness(converted.audio, form.rate_hz, loop=entry.loop),
            sample_loudness(original.to_float(), original.format.rate_hz, loop=entry.loop),
        )
    _set_gain(replacement, gain, settings, headroom(converted.audio, form.bits))
    return Sample(quantise(converted.audio * np.float32(replacement.gain), form.bits), form)


def _add_recording(
    replacement: Replacement, entry: Entry, settings: SoundSettings, originals: Originals, copy: bool
) -> None:
    recording = replacement.recording = Recording(
        replacement.path,
        loops=entry.loop,
        loop_start_s=settings.loop_start_s,
        loop_end_s=settings.loop_end_s,
        keep_open=True,
        copy=copy,
    )
    lufs, room = recording.level
    gain = matching_gain(lufs, originals.recording(entry).level[0]) if settings.match_loudness else 1.0
    _set_gain(replacement, gain, settings, room)


def _set_gain(replacement: Replacement, matched: float, settings: SoundSettings, room: float) -> None:
    wanted = matched * 10 ** (settings.gain_db / 20)
    replacement.gain = min(wanted, room)
    if (short := _decibels(wanted / replacement.gain)) > NOTICEABLE_DB:
        replacement.warnings.append(
            f"{replacement.path}: to keep its peaks from clipping it is left too quiet by {short:.1f} dB; "
            "compress or limit it"
        )


def _decibels(gain: float) -> float:
    return 20 * math.log10(gain)
