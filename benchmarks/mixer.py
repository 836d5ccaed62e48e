"""What a game frame costs to mix: `miles` beside OpenAL Soft's nearest-sample resampler, on the same voices.

The figures are microseconds of CPU, the best of several runs.
"""

from collections.abc import Callable
from contextlib import closing

from benchmarks.timing import best_seconds
from sandbox.assets.builtin import builtin_data
from sandbox.engine.data import SoundData
from sandbox.engine.formats.bank import level_bank
from sandbox.engine.formats.pcm import Clip, PcmSource, to_float
from sandbox.engine.players.choose import PlayerOptions
from sandbox.engine.players.driver import Driver
from sandbox.engine.players.handle import FOREVER
from sandbox.engine.players.miles import RATE_HZ, MilesPlayer
from sandbox.engine.players.openal import constants as c
from sandbox.engine.players.openal.device import Device, Output, names
from sandbox.engine.players.openal.player import PAN_PLACES, OpenALPlayer
from sandbox.engine.players.playhead import Frames
from sandbox.engine.players.soft import SoftPlayer
from sandbox.engine.samples import Sample

FRAMES, VOICES, VOLUME = 945, 17, 30
RUNS, RENDERS = 50, 40
NEAREST = "Nearest"

Part = tuple[Clip, int, int]
"""A looping sample, its rate in Hz and its pan."""


def measure() -> dict[str, float]:
    """Microseconds for 945 frames of 17 voices and a stream, at 22050 Hz and without the bus."""
    data = builtin_data()
    bank = data.bank(level_bank(1))
    parts = [
        (Clip(bank.raw, record.offset, record.length), record.rate_hz + 700 * number, 3 + 7 * number)
        for number, record in enumerate(bank.records[Sample.FIRST_ENGINE :][:VOICES])
    ]
    options = PlayerOptions(rate_hz=RATE_HZ, bus=False)
    figures = {
        "miles_us": _through_driver(MilesPlayer(), parts, _track(data)),
        "soft_us": _through_driver(SoftPlayer(options), parts, _track(data)),
        "openal_nearest_us": _through_driver(OpenALPlayer(options, resampler=NEAREST), parts, _track(data)),
        "openal_nearest_library_only_us": _library_only(parts, _track(data)),
    }
    return figures | {"miles_over_openal": figures["miles_us"] / figures["openal_nearest_library_only_us"]}


def _through_driver(driver: Driver, parts: list[Part], track: PcmSource) -> float:
    with closing(driver):
        for clip, rate_hz, pan in parts:
            voice = driver.allocate_sample()
            assert voice
            driver.set_sample_clip(voice, clip)
            driver.set_sample_rate(voice, rate_hz)
            driver.set_sample_volume(voice, VOLUME)
            driver.set_sample_pan(voice, pan)
            driver.set_sample_loop_count(voice, FOREVER)
            driver.start_sample(voice)
        stream = driver.open_stream(track)
        assert stream
        driver.set_stream_loop_count(stream, FOREVER)
        driver.start_stream(stream)
        assert driver.render(FRAMES).any()
        return _best_us(lambda: driver.render(FRAMES))


def _library_only(parts: list[Part], track: PcmSource) -> float:
    """OpenAL at its fastest: plain stereo, the track already decoded, and one call to the library a frame."""
    device = Device(RATE_HZ, Output.STEREO)
    device.block_frames = FRAMES
    al = device.al

    def start(frames: Frames, rate_hz: int, pan: int) -> None:
        source = device.make("Sources")
        x, y, z = PAN_PLACES[pan].position
        al.alSourcei(source, c.AL_SOURCE_RESAMPLER_SOFT, device.resampler(NEAREST))
        al.alSourcei(source, c.AL_LOOPING, True)
        al.alSourcef(source, c.AL_PITCH, rate_hz / RATE_HZ)
        al.alSourcef(source, c.AL_GAIN, VOLUME / 127)
        al.alSource3f(source, c.AL_POSITION, x, y, -z)
        al.alSourceQueueBuffers(source, 1, names([device.make_buffer(frames)]))
        al.alSourcePlay(source)

    with closing(device), closing(track), device.current():
        for clip, rate_hz, pan in parts:
            start(clip.to_float(), rate_hz, pan)
        rate_hz, channels, bits = track.format
        start(to_float(track.read(0, track.length), bits, channels), rate_hz, 64)
        assert device.render(FRAMES).any()
        return _best_us(lambda: device.render(FRAMES))


def _track(data: SoundData) -> PcmSource:
    track = data.track(0)
    assert track
    return track


def _best_us(render: Callable[[], object]) -> float:
    def repeat() -> None:
        for _ in range(RENDERS):
            render()

    return best_seconds(repeat, RUNS) / RENDERS * 1e6
