"""Keeping the nearest offers, and matching them to the loop channels (Snd_UpdateLoopChannels, 0x404430)."""

from operator import attrgetter

from sandbox.engine.channel import Loop, Offer
from sandbox.engine.desk import Desk
from sandbox.engine.players.handle import FOREVER, Room
from sandbox.engine.samples import Sample

RATE_SLEW_HZ = 500
FAST_RATE_SLEW_HZ = 3000
LEVEL_SLEW = 5

_DISTANCE = attrgetter("distance")


def update_loops(desk: Desk, offers: list[Offer]) -> None:
    # The sort is stable, so among equal distances the later offer is dropped first.
    offers.sort(key=_DISTANCE)
    wanted = offers[: len(desk.loops)]
    wanted.reverse()

    playing: dict[tuple[int, int], list[Loop]] = {}
    for loop in desk.loops:
        if loop.offer:
            playing.setdefault((loop.offer.source, loop.sample), []).append(loop)
            loop.offer = None

    unmatched = []
    for offer in wanted:
        if matches := playing.get((offer.source, offer.sample)):
            for loop in matches:
                _steer(desk, loop, offer)
        elif offer.sample != Sample.NONE:
            unmatched.append(offer)

    free = [loop for loop in desk.loops if loop.offer is None]
    desk.stop(*free)
    for loop, offer in zip(free, unmatched, strict=False):
        _start(desk, loop, offer)
    if desk.observer:
        desk.observer.ranked(offers, len(wanted))


def _steer(desk: Desk, loop: Loop, offer: Offer) -> None:
    offer.doppler_hz += desk.placement.doppler_hz(loop.distance - offer.distance)
    loop.offer, loop.distance = offer, offer.distance
    loop.rate_hz = _toward(loop.rate_hz, offer.rate_hz + offer.doppler_hz, loop.rate_slew_hz)
    loop.volume = _toward(loop.volume, offer.volume, LEVEL_SLEW)
    loop.pan = _toward(loop.pan, offer.pan, LEVEL_SLEW)
    if voice := loop.voice:
        driver = desk.driver
        driver.set_sample_rate(voice, loop.rate_hz)
        driver.set_sample_volume(voice, loop.volume)
        driver.set_sample_pan(voice, loop.pan)


def _toward(value: int, target: int, limit: int) -> int:
    gap = target - value
    return value + limit if gap > limit else value - limit if gap < -limit else target


def _start(desk: Desk, loop: Loop, offer: Offer) -> None:
    loop.offer, loop.distance = offer, offer.distance
    loop.rate_hz, loop.volume, loop.pan = offer.rate_hz, offer.volume, offer.pan
    loop.rate_slew_hz = FAST_RATE_SLEW_HZ if offer.fast else RATE_SLEW_HZ
    desk.start(
        loop,
        desk.level_bank,
        offer.sample,
        rate_hz=offer.rate_hz,
        volume=offer.volume,
        pan=offer.pan,
        owner=offer.owner,
        loop_count=FOREVER,
        room=Room.SURROUNDINGS if offer.body else Room.CABIN,
    )
