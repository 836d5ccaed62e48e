"""From the sequencer's mix to a finished loop: reverb, loudness and a limiter, all of which wrap round."""

import numpy as np

from sandbox.assets.music import TRACK_RATE_HZ
from sandbox.assets.music.score import STEPS_PER_BAR, Song, Sound, bar_count, notes
from sandbox.assets.music.sequencer import play
from sandbox.assets.synth import dsp
from sandbox.engine.formats.pcm import Pcm
from sandbox.engine.players.loudness import loudness, matching_gain

FULL_SCALE = 32768
# Under a third of full scale: the rest is for the traffic.
PEAK = 10000
REVERB_FFT_SIZE = 1 << 18
REVERB_GAIN = 0.6
PREDELAY_SECONDS = 0.02
LIMITER_BLOCK = 64
LIMITER_REACH_BLOCKS = 4
EXCERPTS, EXCERPT_FRAMES = 89, 4096


def master(song: Song) -> Pcm:
    bus = play(song, notes(song), bar_count(song))
    mix = bus[:2]
    _add_reverb(mix, bus[2], song.reverb_seconds)
    mix *= FULL_SCALE * matching_gain(_estimated_loudness(mix), song.loudness_lufs)
    _limit(mix)
    pcm = np.empty(mix.shape[::-1], np.int16)
    pcm[:, 0], pcm[:, 1] = np.rint(mix, out=mix)
    return pcm


def through_car_speaker(song: Song, bar: int, rate_hz: int) -> dsp.Signal:
    """One bar on a loop, small and overdriven."""
    heard = [note for note in notes(song) if note.step // STEPS_PER_BAR == bar]
    mono = play(song, heard, 1)[:2].sum(axis=0, dtype=np.float64)
    driven = dsp.saturate(dsp.filtered(mono, TRACK_RATE_HZ, dsp.high(90), loop=True), 2.5)
    narrow = dsp.filtered(driven, TRACK_RATE_HZ, dsp.high(70), dsp.ceiling(0.4 * rate_hz), loop=True)
    return np.fft.irfft(np.fft.rfft(narrow), round(len(narrow) * rate_hz / TRACK_RATE_HZ))


def _room_responses(seconds: float) -> Sound:
    """For each ear, an impulse response that falls by 60 dB in `seconds`, its treble sooner."""
    frames = 4096 * round(seconds * TRACK_RATE_HZ / 4096)
    rng = np.random.default_rng(0)
    hz = np.fft.rfftfreq(frames, 1 / TRACK_RATE_HZ).astype(np.float64)
    bands = [
        (dsp.band(220, 2000)(hz), dsp.decay(frames, TRACK_RATE_HZ, seconds / 6.9)),
        (0.4 * dsp.band(2000, 6000)(hz), dsp.decay(frames, TRACK_RATE_HZ, seconds / 14)),
    ]
    responses = np.zeros((2, REVERB_FFT_SIZE), np.float32)
    for response in responses:
        tail = sum(
            np.fft.irfft(np.exp(1j * dsp.TAU * rng.random(len(hz))) * colour) * fall for colour, fall in bands
        )
        tail = dsp.fade(np.asarray(tail), TRACK_RATE_HZ, 0.01, 0)
        dsp.add_at(
            response, dsp.to_rms(tail, REVERB_GAIN / frames**0.5), round(PREDELAY_SECONDS * TRACK_RATE_HZ)
        )
    return responses


def _add_reverb(mix: Sound, send: Sound, seconds: float) -> None:
    """Overlap-add. numpy keeps an FFT in single precision, at twice the speed, only if it scales it."""
    hop = REVERB_FFT_SIZE - round((seconds + 0.2) * TRACK_RATE_HZ)
    blocks = np.zeros((-(-len(send) // hop), REVERB_FFT_SIZE), np.float32)
    for start, block in zip(range(0, len(send), hop), blocks, strict=True):
        dsp.add_at(block, send[start : start + hop], 0)
    spectra = np.fft.rfft(blocks, norm="forward")
    rooms = np.fft.rfft(_room_responses(seconds), norm="forward") * REVERB_FFT_SIZE**2
    for channel, room in zip(mix, rooms, strict=True):
        for number, wet in enumerate(np.fft.irfft(spectra * room)):
            dsp.add_at(channel, wet, number * hop, loop=True)


def _estimated_loudness(mix: Sound) -> float:
    """Measured on a fifth of the track, in pieces that are out of step with its bars."""
    starts = np.linspace(0, mix.shape[1] - EXCERPT_FRAMES, EXCERPTS).astype(np.intp)
    excerpt = np.concatenate([mix[:, start : start + EXCERPT_FRAMES] for start in starts], axis=1)
    return loudness(excerpt.T, TRACK_RATE_HZ)


def _limit(mix: Sound) -> None:
    """Turn the level down smoothly around each peak above `PEAK`."""
    starts = np.arange(0, mix.shape[1], LIMITER_BLOCK)
    peaks = np.maximum.reduceat(np.abs(mix), starts, axis=1).max(axis=0)
    allowed = PEAK / np.maximum(peaks, PEAK)
    # The minimum reaches one block further than the mean, so that the ramps between blocks are safe too.
    reach = LIMITER_REACH_BLOCKS
    held = np.min([np.roll(allowed, shift) for shift in range(-reach - 1, reach + 2)], axis=0)
    smooth = np.mean([np.roll(held, shift) for shift in range(-reach, reach + 1)], axis=0)
    ramp = np.arange(LIMITER_BLOCK, dtype=np.float32) / LIMITER_BLOCK
    gain = smooth[:, None] + (np.roll(smooth, -1) - smooth)[:, None] * ramp
    mix *= gain.ravel()[: mix.shape[1]]
