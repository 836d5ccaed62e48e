"""The loops that cars offer in a game frame: the first part of Snd_GatherLoops (0x402690)."""

import math
from operator import itemgetter

from sandbox.engine.arithmetic import div, float32, mod, wrap
from sandbox.engine.channel import Offer
from sandbox.engine.data import HORN_PATTERN_FRAMES
from sandbox.engine.desk import Desk
from sandbox.engine.effects import Effects
from sandbox.engine.engine_note import BOAT, BUS, FAST_BOAT, GEARED, TRACKED, engine_rate, gear_rate
from sandbox.engine.levels import Levels
from sandbox.engine.music import Music
from sandbox.engine.observer import Why
from sandbox.engine.placement import pan_of
from sandbox.engine.players.handle import CENTRE, Owner
from sandbox.engine.samples import Sample
from sandbox.engine.tunnel_static import TunnelStatic
from sandbox.engine.world import FAR, Car, Kind

WRECK_DAMAGE = 100
RATTLE_DAMAGE = 50
FIRST_SIREN_HORN = 60
"""A model whose horn byte is this or more has a siren and no horn."""
SIREN_WITH_HORN = 33
HEAVY_ENGINE = 6
REVERSE = -1
AIR_BRAKE_SPEED = 5
OWN_HORN_VOLUME = 80
FIRST_SILENT_STATION = 8
CAR_RADIOS = {radio: sample for sample, radio in enumerate((0, 1, 3, 4, 5), Sample.FIRST_CAR_RADIO)}

_DISTANCE = itemgetter(0)
_Row = tuple[int, int, int]
"""Sample, rate in Hz, volume."""


class CarLoops:
    def __init__(self, desk: Desk, levels: Levels, effects: Effects, music: Music) -> None:
        self._desk = desk
        self._levels = levels
        self._effects = effects
        self._music = music
        self._static = TunnelStatic(levels)
        self._charged_brakes: set[int] = set()

    def gather(self, draw: int) -> list[Offer]:
        """Nearest first, which is how they are ranked. Cars that cannot make the list are left out."""
        desk, world = self._desk, self._desk.world
        self._static.begin_frame(on_foot=world.player_kind == Kind.ON_FOOT)
        own_slot = world.player_id if world.player_kind == Kind.CAR else None
        x, y, _ = desk.host.listener
        in_range = []
        # Quirk: the original reuses one entry, so the player's "fast" leaks into the next cars' first rows.
        fast, hiss = False, None
        for slot, car in enumerate(world.cars):
            if car is None:
                continue
            away = abs(car.x - x) + abs(car.y - y)
            if away >= FAR:
                if desk.observer:
                    desk.refuse(Owner("car", slot), Why.OUT_OF_RANGE)
                continue
            running = car.engine_on == 1 and not car.enter_delay and car.damage <= WRECK_DAMAGE
            in_range.append((away, slot, car, running, fast))
            if running:
                fast = slot == own_slot
                if fast:
                    hiss = self._hiss(car, draw)
                if car.sound_fn == BUS:
                    self._air_brake(slot, car)

        offers: list[Offer] = []
        enough = math.inf if desk.observer else desk.placement.loop_limit
        for away, slot, car, running, fast in sorted(in_range, key=_DISTANCE):
            if len(offers) >= enough:
                break
            own = slot == own_slot
            self._offer_car(offers, slot, car, away, draw, running, own, fast, hiss if own else None)
        return offers

    def _hiss(self, car: Car, draw: int) -> int | None:
        if car.radio < FIRST_SILENT_STATION and self._levels.music_wanted and not self._music.sequential:
            return self._static.update(self._desk.host.is_covered(car.x, car.y, car.z), draw)
        return None

    def _offer_car(
        self,
        offers: list[Offer],
        slot: int,
        car: Car,
        away: int,
        draw: int,
        running: bool,
        own: bool,
        fast: bool,
        hiss: int | None,
    ) -> None:
        desk = self._desk
        covered = desk.host.is_covered(car.x, car.y, car.z)
        near = desk.placement.nearness(away) >> covered
        pan = pan_of(desk.host, car.x)
        if car.burning or car.siren:
            for sample, rate_hz, volume in self._alarm_rows(slot, car, near, draw):
                offers.append(Offer("car", slot, car, away, pan, sample, rate_hz, volume, fast))
        if not running:
            if desk.observer:
                desk.refuse(Owner("car", slot), Why.WRECKED if car.damage > WRECK_DAMAGE else Why.ENGINE_OFF)
            return

        speed, sound_fn = car.speed, car.sound_fn
        loudness = 40 if speed <= 0 else 100 if speed >= 40 else 40 + speed * 3 // 2
        traffic_volume = int(loudness * near // 100 * 0.6)
        sample = Sample.FIRST_ENGINE + car.engine
        engine_hz = engine_rate(sound_fn, sample, speed, desk.tables.gear_rates)
        if engine_hz is None:
            # Quirk: it sounds nothing, and still keeps a farther loop out of the list.
            sample, engine_hz = Sample.NONE, 0
            desk.refuse(Owner("car", slot), Why.UNKNOWN_SOUND_FN)
        volume = traffic_volume
        if own and sound_fn not in (BOAT, FAST_BOAT):
            volume = (loudness if sound_fn == TRACKED else int(loudness * 0.8)) >> covered
        quick = sound_fn == GEARED or car.fast_change != 0
        engine_hz = wrap(engine_hz * (3 if car.airborne else 1), 32)
        offers.append(Offer("car", slot, car, away, pan, sample, engine_hz, volume, quick))

        if car.gear == REVERSE or car.skid or car.handbrake or car.horn_time or car.convertible:
            skid_volume = loudness >> covered if own else traffic_volume
            for sample, rate_hz, volume in self._driving_rows(car, near, skid_volume, own, covered):
                offers.append(Offer("car", slot, car, away, pan, sample, rate_hz, volume))

        if hiss is not None:
            # Quirk: the damaged engine below inherits this pan.
            pan = CENTRE
            rate_hz = desk.level_bank.rate(Sample.RADIO_STATIC) + 128 * hiss
            offers.append(Offer("car", slot, None, away, pan, Sample.RADIO_STATIC, rate_hz, hiss, True))
        if RATTLE_DAMAGE < car.damage < WRECK_DAMAGE:
            volume = (car.damage - RATTLE_DAMAGE) * near // RATTLE_DAMAGE >> 1
            rate_hz = wrap(gear_rate(speed, desk.tables.gear_rates), 32)
            offers.append(Offer("car", slot, car, away, pan, Sample.DAMAGED_ENGINE, rate_hz, volume, own))

    def _alarm_rows(self, slot: int, car: Car, near: int, draw: int) -> list[_Row]:
        """Fire and sirens, which need no engine."""
        rate = self._desk.level_bank.rate
        rows = [(Sample.FIRE, rate(Sample.FIRE) + draw % 2000, int(near * 0.3))] if car.burning else []
        if car.damage > WRECK_DAMAGE:
            return rows
        volume = near >> 1
        siren = (Sample.SIREN, rate(Sample.SIREN), volume)
        if car.siren == 2 and car.horn < FIRST_SIREN_HORN:
            rows += self._horn(car, volume), siren
        elif car.siren == 2:
            rows.append((Sample.FAST_SIREN, rate(Sample.FAST_SIREN), volume))
        elif car.siren == 1 and (car.horn == SIREN_WITH_HORN or car.horn >= FIRST_SIREN_HORN):
            rows.append(siren)
        elif car.siren == 1:
            # An ordinary car's "siren" is its theft alarm, of three kinds.
            alarm_hz = rate(Sample.CAR_ALARM)
            high, low = (Sample.CAR_ALARM, int(alarm_hz * 1.7), volume), (Sample.CAR_ALARM, alarm_hz, volume)
            rows.append((high, self._horn(car, volume), low)[slot % 3])
        return rows

    def _driving_rows(self, car: Car, near: int, skid_volume: int, own: bool, covered: bool) -> list[_Row]:
        """The reversing beep, skid, horn and radio of a running car."""
        rate = self._desk.level_bank.rate
        rows = []
        if car.gear == REVERSE and car.speed > 0 and car.engine == HEAVY_ENGINE:
            rows.append((Sample.REVERSING_BEEP, rate(Sample.REVERSING_BEEP), int(near * 0.4)))
        skid_hz = _skid_rate(car)
        if skid_hz is not None:
            rows.append((Sample.SKID, skid_hz, skid_volume))
        hooting = car.horn_time > 0 and car.horn < FIRST_SIREN_HORN
        if hooting and (not own if car.control == 1 else self._pattern_sounds(car)):
            rows.append(self._horn(car, int(near * 0.4)))
        if car.convertible and car.radio in CAR_RADIOS and not (own and self._levels.music_wanted):
            rows.append((CAR_RADIOS[car.radio], rate(CAR_RADIOS[car.radio]), int(near * 0.8)))
        if hooting and own:
            rows.append(self._horn(car, OWN_HORN_VOLUME >> covered))
        return rows

    def _horn(self, car: Car, volume: int) -> _Row:
        sample = Sample.FIRST_HORN + div(car.horn, 10)
        return sample, self._desk.level_bank.rate(sample) + 512 * mod(car.horn, 10), volume

    def _pattern_sounds(self, car: Car) -> bool:
        patterns = self._desk.tables.horn_patterns
        if not (0 <= car.horn_pattern < len(patterns) and car.horn_time < HORN_PATTERN_FRAMES):
            return False
        return patterns[car.horn_pattern][HORN_PATTERN_FRAMES - 1 - car.horn_time] != "0"

    def _air_brake(self, slot: int, car: Car) -> None:
        """The original keeps the peak speed since the last hiss, but only asks whether it was high enough."""
        if car.speed >= AIR_BRAKE_SPEED:
            self._charged_brakes.add(slot)
        elif car.speed == 0 and slot in self._charged_brakes:
            self._charged_brakes.remove(slot)
            self._effects.play_at(car.x, car.y, 0, Sample.AIR_BRAKE, owner=Owner("car", slot))


def _skid_rate(car: Car) -> int | None:
    # Quirk: the force is read as unsigned, so any sideways force below -1 counts as a huge one.
    force = int(float32(car.skid)) & 0xFFFFFFFF
    sliding = car.speed > 14 and force > 40 if car.sound_fn == BUS else force > 12
    if car.sound_fn == TRACKED or not (sliding or (car.handbrake == 1 and car.speed >= 2)):
        return None
    return wrap(8000 + 150 * (force >> 1 if car.sound_fn == BUS else force), 32)
