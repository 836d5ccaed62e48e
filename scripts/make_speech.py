"""Speaks the manifest's lines into sandbox/assets/speech. Run by hand, when a line or a role changes.

    pip install -e . piper-tts pyworld huggingface_hub "setuptools<80"    # in a venv of its own
    python scripts/make_speech.py [NAME_PREFIX ...]

Piper is GPL-3.0-or-later, and is only a tool for this script. Its noise is switched off, so the same
versions give the same clips.
"""

import argparse
import hashlib
from dataclasses import dataclass
from functools import cache

import numpy as np
import pyworld
import soundfile
import soxr
from huggingface_hub import hf_hub_download
from piper import PiperVoice, SynthesisConfig

from sandbox.assets import manifest
from sandbox.assets.synth import dsp
from sandbox.assets.synth.banks import SPEECH_FOLDER, at_level, speech_path
from sandbox.assets.synth.dsp import Signal
from sandbox.atomic import replacing

RATE_HZ = 22050
MODELS = {
    "john": "en/en_US/john/medium/en_US-john-medium",
    "ljspeech": "en/en_US/ljspeech/medium/en_US-ljspeech-medium",
    "cori": "en/en_GB/cori/high/en_GB-cori-high",
}
SENTENCE_GAP_SECONDS = 0.22
LONGEST_PAUSE_SECONDS = 0.14
FLATTENING_HOP_SECONDS = 0.008
FLATTENING_ROUNDS = 50


@dataclass(frozen=True)
class Role:
    """Three reading voices become a cast by changing the pitch, its range and the size of the throat."""

    slowness: float = 1.0
    pitch: float = 1.0
    liveliness: float = 1.0
    throat: float = 1.0
    lift_db: float = 3.0
    """For each octave above 700 Hz. A raised voice is brighter."""
    compression: float = 2.0
    band_hz: tuple[float, float] = (150, 5200)
    echo: float = 0.0
    hiss: float = 0.0
    """How much of an "s", which lies above a narrow band, is put back as noise at the top of it."""
    limiting: float = 2.2
    """The drive of a soft clipper, which trades the glottal peaks for loudness."""
    crest: float | None = 3.0
    """The most that its peak may be, in multiples of its RMS. Speech is what would clip the mixer."""


ROLES = {
    "dispatcher": Role(slowness=1.2, compression=3, band_hz=(200, 2950), hiss=0.2, limiting=1.8),
    "announcer": Role(
        1.12, pitch=0.92, liveliness=1.6, throat=1.07, lift_db=1, compression=3, band_hz=(60, 7000), echo=0.16
    ),
    "officer": Role(0.92, pitch=1.3, liveliness=1.2, lift_db=4, compression=3, band_hz=(300, 4500), echo=0.1),
    "sergeant": Role(0.98, pitch=1.1, throat=1.08, lift_db=4, compression=3, band_hz=(300, 4500), echo=0.1),
    "man": Role(0.92, pitch=1.55, liveliness=1.4, lift_db=4),
    "trucker": Role(1.0, pitch=1.2, liveliness=1.4, throat=1.1, lift_db=4),
    "youth": Role(0.88, pitch=1.85, liveliness=1.3, throat=0.92, lift_db=4),
    "woman": Role(0.92, pitch=1.3, liveliness=1.2),
    "girl": Role(0.88, pitch=1.55, liveliness=1.1, throat=0.93),
    "lady": Role(0.95, pitch=1.3, liveliness=1.4),
    "narrator": Role(lift_db=0, compression=1.5, band_hz=(70, 9000), limiting=0.5, crest=None),
    "boss": Role(
        1.08,
        pitch=0.85,
        liveliness=1.2,
        throat=1.07,
        lift_db=1,
        compression=1.5,
        band_hz=(60, 9000),
        limiting=0.5,
        crest=None,
    ),
}


@cache
def load_voice(name: str) -> PiperVoice:
    model, config = (
        hf_hub_download("rhasspy/piper-voices", MODELS[name] + end) for end in (".onnx", ".onnx.json")
    )
    return PiperVoice.load(model, config)


def envelope(signal: Signal, seconds: float) -> Signal:
    window = np.hanning(round(seconds * RATE_HZ))
    return dsp.to_peak(np.sqrt(np.convolve(signal**2, window, "same")))


def trimmed(signal: Signal) -> Signal:
    heard = np.flatnonzero(envelope(signal, 0.01) > dsp.from_db(-40))
    return signal[heard[0] : heard[-1]]


def brisk(signal: Signal) -> Signal:
    """Without the long pauses that a voice trained on audiobooks leaves inside a sentence."""
    sounding = envelope(signal, 0.02) > dsp.from_db(-38)
    frames = np.arange(len(signal))
    before = np.maximum.accumulate(np.where(sounding, frames, 0))
    after = np.minimum.accumulate(np.where(sounding, frames, len(signal))[::-1])[::-1]
    return signal[np.minimum(frames - before, after - frames) < LONGEST_PAUSE_SECONDS / 2 * RATE_HZ]


def spoken(voice: str, words: str, role: Role) -> Signal:
    config = SynthesisConfig(length_scale=role.slowness, noise_scale=0, noise_w_scale=0)
    gap = np.zeros(round(SENTENCE_GAP_SECONDS * role.slowness * RATE_HZ))
    sentences = load_voice(voice).synthesize(words, config)
    return np.concatenate(
        [part for each in sentences for part in (brisk(trimmed(each.audio_float_array)), gap)]
    )


def recast(signal: Signal, role: Role) -> Signal:
    """The same words from another throat, by the WORLD vocoder."""
    if (role.pitch, role.liveliness, role.throat) == (1, 1, 1):
        return signal
    hz, moments = pyworld.harvest(signal, RATE_HZ, f0_floor=60, f0_ceil=450)
    spectra = pyworld.cheaptrick(signal, hz, moments, RATE_HZ)
    breathiness = pyworld.d4c(signal, hz, moments, RATE_HZ)
    usual_hz = np.median(hz[hz > 0])
    # The limits keep an octave error of the tracker from becoming a squeak.
    tune = np.clip(hz / usual_hz, 0.7, 1.4) ** role.liveliness
    bins = np.arange(spectra.shape[1])
    resized = np.array([np.interp(bins * role.throat, bins, spectrum) for spectrum in spectra])
    return pyworld.synthesize(
        np.where(hz > 0, usual_hz * role.pitch * tune, 0), resized, breathiness, RATE_HZ
    )


def produced(signal: Signal, role: Role) -> Signal:
    """Band-limited, brightened and compressed, to carry over traffic in 8 bits."""

    def lift(hz: Signal) -> Signal:
        return np.clip(hz / 700, 1, 5) ** (role.lift_db / 6.02)

    low_hz, high_hz = role.band_hz
    voice = dsp.filtered(signal, RATE_HZ, dsp.high(low_hz, 4), dsp.low(high_hz, 12), lift)
    if role.hiss:
        above = dsp.filtered(signal, RATE_HZ, dsp.high(1.5 * high_hz, 8))
        noise = dsp.coloured_noise(
            np.random.default_rng(0), len(signal), RATE_HZ, dsp.band(0.85 * high_hz, high_hz, 8)
        )
        voice += role.hiss * noise * dsp.to_rms(envelope(above, 0.01), dsp.rms(above))
    voice = trimmed(voice * np.maximum(envelope(voice, 0.06), dsp.from_db(-24)) ** (1 / role.compression - 1))
    # A voice is lopsided, so clipping it leaves a rumble.
    voice = dsp.filtered(dsp.saturate(voice, role.limiting), RATE_HZ, dsp.high(low_hz / 3, 1))
    if role.echo:
        tail = np.zeros(round(0.15 * RATE_HZ))
        voice = dsp.room(np.concatenate([voice, tail]), RATE_HZ, np.random.default_rng(0), 0.07, role.echo)
    return voice


def flattened(clip: Signal, rate_hz: int, crest: float) -> Signal:
    """The same spectrogram, with phases that spread out each pulse of the vocal folds.

    Each round clips the peaks, keeps the phases that this gives, and puts the magnitudes back.
    """
    hop = round(FLATTENING_HOP_SECONDS * rate_hz)
    # Scaled so that its squares, four deep, add up to 1.
    window = np.hanning(4 * hop + 1)[:-1] / 1.5**0.5

    def spectra(signal: Signal) -> dsp.Spectrum:
        return np.fft.rfft(np.lib.stride_tricks.sliding_window_view(signal, len(window))[::hop] * window)

    peak = crest * dsp.rms(clip)
    flat = np.pad(clip, len(window))
    magnitudes = np.abs(spectra(flat))
    for _ in range(FLATTENING_ROUNDS):
        # Below the aim, because the peaks grow back a little.
        phases = np.angle(spectra(flat.clip(-0.85 * peak, 0.85 * peak)))
        flat = np.zeros(len(flat))
        for number, piece in enumerate(np.fft.irfft(magnitudes * np.exp(1j * phases)) * window):
            dsp.add_at(flat, piece, number * hop)
    return flat[len(window) : -len(window)].clip(-peak, peak)


def write_clip(entry: manifest.Entry) -> None:
    _, voice, role_name = entry.made.split()
    role = ROLES[role_name]
    signal = produced(recast(spoken(voice, entry.words, role), role), role)
    clip = soxr.resample(signal, RATE_HZ, entry.rate_hz)
    if role.crest:
        clip = flattened(clip, entry.rate_hz, role.crest)
    # Stored as the bank will hold it, so that it is rounded only once.
    steps = at_level(dsp.fade(clip, entry.rate_hz, 0.005, 0.005), entry)
    streamed = entry.bank == manifest.CUTSCENE
    samples = np.round(steps * 256) if streamed else np.round(steps) * 256
    with replacing(speech_path(entry)) as path:
        soundfile.write(
            path, samples.astype(np.int16), entry.rate_hz, "PCM_16" if streamed else "PCM_S8", format="FLAC"
        )
    print(f"{entry.name:28} {len(clip) / entry.rate_hz:5.2f} s  {entry.words}")


def write_checksums(speech: list[manifest.Entry]) -> None:
    """Ties each clip to its words, so that a test notices a line that changed without its clip."""
    lines = [
        f"{hashlib.sha256(speech_path(each).read_bytes()).hexdigest()[:16]} {each.name} {each.words}\n"
        for each in speech
    ]
    with replacing(SPEECH_FOLDER / "checksums.txt") as path:
        path.write_text("".join(lines), encoding="utf-8", newline="\n")


def main() -> None:
    parser = argparse.ArgumentParser(description="Speak the manifest's lines with Piper.")
    parser.add_argument("prefixes", nargs="*", default=[""], help="only the clips whose names start so")
    prefixes = tuple(parser.parse_args().prefixes)
    speech = [entry for entry in manifest.all_entries() if entry.words]
    for entry in speech:
        if entry.name.startswith(prefixes):
            write_clip(entry)
    write_checksums(speech)


if __name__ == "__main__":
    main()
