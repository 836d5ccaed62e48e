"""The loops that everything but cars offers: the second part of Snd_GatherLoops (0x402690)."""

from sandbox.engine.channel import Offer
from sandbox.engine.desk import Desk
from sandbox.engine.emitters import Emitters
from sandbox.engine.observer import Why
from sandbox.engine.placement import distance, pan_of
from sandbox.engine.players.handle import Owner
from sandbox.engine.samples import Sample
from sandbox.engine.world import FAR, Body, CraneState, HeliState

CRANES = 4
SILENT_CRANE = (CraneState.FULL, CraneState.NONE)
IDLING_CRANE = (CraneState.IDLE, CraneState.RELEASE)
CRANE_IDLE_HZ, CRANE_WORK_HZ = 12000, 14000
SILENT_HELI = (HeliState.NONE, HeliState.TURNING)
SLOWING_HELI = (HeliState.DESCEND, HeliState.WAIT, HeliState.END)
QUICKENING_HELI = (HeliState.CLIMB, HeliState.FLY_OUT)
ROTOR_IDLE_HZ, ROTOR_FLYING_HZ, ROTOR_STEP_HZ = 16000, 22000, 100
ALARM_VOLUME, ALARM_PAN = 80, 63


class CityLoops:
    def __init__(self, desk: Desk, emitters: Emitters) -> None:
        self._desk = desk
        self._emitters = emitters
        self._rotor_hz = ROTOR_FLYING_HZ

    def gather(self) -> list[Offer]:
        offers: list[Offer] = []
        self._trains(offers)
        self._cranes(offers)
        self._fixed_emitters(offers)
        self._helicopter(offers)
        if leader := self._desk.world.leader:
            self._offer(offers, "leader", 0, leader, Sample.CHANT)
        return offers

    def _offer(
        self, offers: list[Offer], kind: str, source: int, body: Body, sample: int, scale: float = 0.7
    ) -> Offer | None:
        """Add a loop at its own rate if it is within earshot, and return it to be adjusted."""
        desk = self._desk
        away = distance(desk.host, body.x, body.y)
        if away >= FAR:
            self._silent(kind, source, Why.OUT_OF_RANGE)
            return None
        pan, volume = pan_of(desk.host, body.x), int(desk.placement.nearness(away) * scale)
        offers.append(Offer(kind, source, body, away, pan, sample, desk.level_bank.rate(sample), volume))
        return offers[-1]

    def _silent(self, kind: str, source: int, why: Why) -> None:
        if self._desk.observer:
            self._desk.refuse(Owner(kind, source), why)

    def _trains(self, offers: list[Offer]) -> None:
        host = self._desk.host
        for number, train in enumerate(self._desk.world.trains):
            if train.speed == 0:
                self._silent("train", number, Why.AT_REST)
            elif offer := self._offer(offers, "train", number, train, Sample.TRAIN):
                offer.rate_hz = 100 * (train.speed + 60)
                offer.pan = pan_of(host, train.pan_x)
                offer.volume >>= host.is_covered(train.x, train.y, train.z)

    def _cranes(self, offers: list[Offer]) -> None:
        for number, crane in enumerate(self._desk.world.cranes[:CRANES]):
            if crane.state in SILENT_CRANE:
                self._silent("crane", number, Why.AT_REST)
            elif offer := self._offer(offers, "crane", number, crane, Sample.CRANE):
                idling = crane.state in IDLING_CRANE
                offer.rate_hz = CRANE_IDLE_HZ if idling else CRANE_WORK_HZ
                offer.volume >>= idling

    def _fixed_emitters(self, offers: list[Offer]) -> None:
        desk, emitters = self._desk, self._emitters
        for slot, bell in enumerate(emitters.bells):
            if bell:
                self._offer(offers, "bell", slot, bell, Sample.BELL)
        if emitters.alarm:
            rate_hz = desk.level_bank.rate(Sample.COUNTDOWN)
            offers.append(Offer("alarm", 0, None, 0, ALARM_PAN, Sample.COUNTDOWN, rate_hz, ALARM_VOLUME))
        if any(emitters.phones):
            nearest = min(
                filter(None, emitters.phones), key=lambda phone: distance(desk.host, phone.x, phone.y)
            )
            self._offer(offers, "phone", 0, nearest, Sample.PHONE, 0.2)

    def _helicopter(self, offers: list[Offer]) -> None:
        heli = self._desk.world.heli
        if heli is None:
            return
        if heli.state in SILENT_HELI:
            self._silent("heli", 0, Why.AT_REST)
        elif offer := self._offer(offers, "heli", 0, heli, Sample.HELICOPTER):
            # Quirk: the rotor speeds up and slows down only while it is heard.
            if heli.state == HeliState.FLY_IN:
                self._rotor_hz = ROTOR_FLYING_HZ
            elif heli.state in SLOWING_HELI:
                self._rotor_hz = max(self._rotor_hz - ROTOR_STEP_HZ, ROTOR_IDLE_HZ)
            elif heli.state in QUICKENING_HELI:
                self._rotor_hz = min(self._rotor_hz + ROTOR_STEP_HZ, ROTOR_FLYING_HZ)
            offer.rate_hz = self._rotor_hz
