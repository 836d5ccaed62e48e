"""The modern players' placement: each source becomes a 3D sample, and the player does the physics."""

import math
from collections.abc import Iterable, Sequence

from sandbox.engine.channel import Channel, Loop
from sandbox.engine.formats.bank import VOICE_BANK
from sandbox.engine.placement import distance
from sandbox.engine.players.driver import Driver
from sandbox.engine.players.handle import MAX_VOLUME, Cone, Owner, Place, Room, Status, Vector, Voice
from sandbox.engine.samples import Sample
from sandbox.engine.world import BLOCK, FAR, FRAMES_PER_SECOND, PIXEL, Body, Kind, SndHost, SndWorld

BLOCK_METRES = 4.0
UNIT_METRES = BLOCK_METRES / BLOCK
PIXEL_METRES = UNIT_METRES * PIXEL
SPEED_METRES_PER_SECOND = PIXEL_METRES * FRAMES_PER_SECOND
EAR_HEIGHT_METRES = 2.0
EARSHOT_METRES = FAR * UNIT_METRES
FADE_DISTANCE = FAR / 4
LEVEL_MATCH = 1.25
"""Makes the built-in scenes about as loud as with the original's placement, which fades more slowly."""

FULL_VOLUME_METRES = 6.0
WARNINGS = frozenset({*range(Sample.FIRST_HORN, Sample.CAR_ALARM), Sample.FAST_SIREN, Sample.SIREN})
CARRYING_METRES = {
    **dict.fromkeys([*WARNINGS, Sample.CAR_ALARM, Sample.TRAIN, Sample.HELICOPTER, Sample.EXPLOSION], 12.0),
    Sample.ROCKET: 1.5 * FULL_VOLUME_METRES,
}
WARNING_CONE = Cone(inner_degrees=120, outer_degrees=300, outside_gain=0.5)
NO_CONE = Cone()
ENGINES = range(Sample.FIRST_ENGINE, Sample.FIRST_HORN)
DETUNING = [2 ** (quarter_tones / 24) for quarter_tones in (0, 1, -1, 2, -2)]
"""By slot, so that two vehicles of one model do not fuse into one sound."""


class Placement3D:
    keeps_faults = False

    def __init__(self, driver: Driver, host: SndHost) -> None:
        self.driver = driver
        self.loop_limit = driver.pool_3d
        self._host = host

    def allocate_loop(self) -> Voice | None:
        return self.driver.allocate_3d_sample()

    def nearness(self, distance: int) -> int:
        return MAX_VOLUME

    def doppler_hz(self, approach: int) -> int:
        return 0

    def place_shots(self, world: SndWorld, channels: Iterable[Channel]) -> None:
        for channel in channels:
            voice = channel.voice
            if voice is None or voice.status is not Status.PLAYING or channel.body is None:
                continue
            if channel.follows and (body := _body_of(world, voice.owner)):
                channel.body = body
            elif channel.follows and voice.place:
                self.driver.end_sample(voice)
                continue
            sample = Sample.NONE if channel.bank == VOICE_BANK else channel.sample
            self._place(voice, world, channel.body, sample, _velocity(channel.body.vx, channel.body.vy), 1.0)

    def place_loops(self, world: SndWorld, loops: Sequence[Loop], sfx_volume: int) -> None:
        own_velocity = _velocity(*world.listener_velocity)
        covered = self._host.is_covered(*self._host.listener)
        self.driver.set_listener(own_velocity, Room.TUNNEL if covered else Room.STREET)
        own_car = world.player_id if world.player_kind == Kind.CAR else None
        gain = sfx_volume / MAX_VOLUME
        for loop in loops:
            offer, voice = loop.offer, loop.voice
            if offer is None or voice is None:
                continue
            if offer.body is None:
                self.driver.set_sample_place(voice, None, gain)
            elif offer.kind == "car" and offer.source == own_car:
                self._place(voice, world, offer.body, offer.sample, own_velocity, gain)
            else:
                self._place(
                    voice, world, offer.body, offer.sample, _velocity(offer.body.vx, offer.body.vy), gain
                )
                if offer.kind == "car" and offer.sample in ENGINES:
                    self.driver.set_sample_rate(
                        voice, round(loop.rate_hz * DETUNING[offer.source % len(DETUNING)])
                    )

    def _place(
        self, voice: Voice, world: SndWorld, body: Body, sample: int, velocity: Vector, gain: float
    ) -> None:
        listener_x, listener_y, _ = self._host.listener
        height = (body.altitude - world.listener_altitude) * PIXEL_METRES - EAR_HEIGHT_METRES
        place = Place(
            ((body.x - listener_x) * UNIT_METRES, height, (listener_y - body.y) * UNIT_METRES),
            velocity,
            CARRYING_METRES.get(sample, FULL_VOLUME_METRES),
            EARSHOT_METRES,
            (math.cos(body.heading), 0.0, -math.sin(body.heading)),
            WARNING_CONE if sample in WARNINGS else NO_CONE,
            body.radius * PIXEL_METRES,
        )
        fade = min(1.0, max(0.0, (FAR - distance(self._host, body.x, body.y)) / FADE_DISTANCE))
        self.driver.set_sample_place(voice, place, LEVEL_MATCH * gain * fade)


def _velocity(vx: float, vy: float) -> Vector:
    """The listener faces up the screen, where y shrinks."""
    return vx * SPEED_METRES_PER_SECOND, 0.0, -vy * SPEED_METRES_PER_SECOND


def _body_of(world: SndWorld, owner: Owner) -> Body | None:
    fleets: dict[str, Sequence[Body | None]] = {
        "car": world.cars,
        "train": world.trains,
        "crane": world.cranes,
        "heli": [world.heli],
        "leader": [world.leader],
    }
    fleet = fleets.get(owner.kind, ())
    return fleet[owner.number] if 0 <= owner.number < len(fleet) else world.movers.get(owner)
