"""Reading an engine's channels and streams into reports. Nothing here changes them."""

import math

import numpy as np

from sandbox.assets import manifest
from sandbox.engine.channel import Channel, Loop
from sandbox.engine.effects import TALK
from sandbox.engine.formats.pcm import signed
from sandbox.engine.players.acoustics import cone_gain, distance_gain
from sandbox.engine.players.driver import Driver
from sandbox.engine.players.handle import MAX_VOLUME, PHASE_BITS, Handle, Status, Voice
from sandbox.engine.players.modern import ModernPlayer
from sandbox.engine.players.stream import Stream
from sandbox.engine.world import FRAMES_PER_SECOND, PIXEL
from sandbox.ui.inspector.report import ChannelReport, Glide, Placed


def sample_name(bank: str, number: int) -> str:
    known = manifest.entries(bank)
    return known[number].name if 0 <= number < len(known) else f"sample {number}" if bank else ""


def read_channel(channel: Channel, driver: Driver, rank: int = 0) -> ChannelReport:
    voice = channel.voice
    offer = channel.offer if isinstance(channel, Loop) else None
    if voice is None or not channel.bank or (isinstance(channel, Loop) and offer is None):
        return ChannelReport(channel.name)
    name = sample_name(channel.bank, channel.sample)
    if voice.owner == TALK and manifest.entries(channel.bank)[channel.sample].words:
        name = "babble"
    if voice.status is not Status.PLAYING:
        return ChannelReport(channel.name, name, voice.owner, rank=rank)

    rate_hz, volume, pan = _steady(voice)
    body, doppler_hz = channel.body, None
    if offer and isinstance(channel, Loop):
        body, doppler_hz = offer.body, None if driver.pool_3d else offer.doppler_hz
        # The handle's rate differs from the table's by a 3D placement's detuning.
        detuning = voice.rate_hz / channel.rate_hz if channel.rate_hz else 1.0
        rate_hz = Glide(voice.rate_hz, round((offer.rate_hz + offer.doppler_hz) * detuning))
        volume, pan = Glide(voice.volume, offer.volume), Glide(voice.pan, offer.pan)
    placed = _placed(voice, driver)
    gain = placed.gain if placed else voice.gain if driver.pool_3d else 1.0
    peak = _voice_peak(voice) * gain * _volume_gain(voice, driver)
    position = (body.x / PIXEL, body.y / PIXEL) if body else None
    return ChannelReport(
        channel.name, name, voice.owner, True, rate_hz, volume, pan, doppler_hz, placed, peak, rank, position
    )


def read_stream(name: str, title: str, stream: Stream | None, driver: Driver) -> ChannelReport:
    if stream is None or driver.stream_status(stream) is not Status.PLAYING:
        return ChannelReport(name)
    data = stream.peek(_frames_in_a_step(stream) * stream.frame_bytes)
    peak = _peak(data, stream.source.format.bits) * _volume_gain(stream, driver)
    return ChannelReport(name, title, stream.owner, True, *_steady(stream), peak=peak)


def _steady(handle: Handle) -> tuple[Glide, Glide, Glide]:
    rate_hz, volume, pan = (Glide(value, value) for value in (handle.rate_hz, handle.volume, handle.pan))
    return rate_hz, volume, pan


def _placed(voice: Voice, driver: Driver) -> Placed | None:
    if not (isinstance(driver, ModernPlayer) and (place := voice.place)):
        return None
    right, _, ahead = place.position
    metres = math.hypot(*place.position)
    gain = voice.gain * distance_gain(place, metres) * cone_gain(place, metres)
    return Placed(math.degrees(math.atan2(right, ahead)), metres, gain, driver.doppler(place))


def _volume_gain(handle: Handle, driver: Driver) -> float:
    return driver.master_volume * min(max(handle.volume, 0), MAX_VOLUME) / MAX_VOLUME**2


def _frames_in_a_step(handle: Handle) -> int:
    return max(1, round(handle.rate_hz / FRAMES_PER_SECOND))


def _voice_peak(voice: Voice) -> float:
    """Of the frames that it has just played."""
    if not (clip := voice.clip):
        return 0.0
    frames, frame_bytes = _frames_in_a_step(voice), clip.channels * clip.bits // 8
    first = max(0, min(voice.phase >> PHASE_BITS, clip.frames) - frames)
    data = memoryview(clip.buffer)[clip.offset : clip.offset + clip.length]
    return _peak(data[first * frame_bytes : (first + frames) * frame_bytes], clip.bits)


def _peak(data: bytes | memoryview, bits: int) -> float:
    return int(np.abs(signed(data, bits), dtype=np.int32).max(initial=0)) / (1 << bits - 1)
