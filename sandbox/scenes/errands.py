"""Phones with jobs against the pager's clock, and the bank with its bell."""

from __future__ import annotations

import math
from typing import TYPE_CHECKING

from sandbox.engine.players.handle import Owner
from sandbox.engine.world import FRAMES_PER_SECOND, PIXEL
from sandbox.scenes import city_map, streets
from sandbox.scenes.city_map import BLOCK_PIXELS
from sandbox.scenes.cues import Announcer, Crime, Shot
from sandbox.scenes.terrain import Point, district_at, frames, pixels
from sandbox.scenes.view import EmitterView

if TYPE_CHECKING:
    from sandbox.scenes.city import City

_PHONES = tuple(pixels(phone.x, phone.y) for phone in city_map.PHONES)
_BANK = pixels(city_map.BANK_DOOR.x, city_map.BANK_DOOR.y)
_REACH = 70
_RINGS_WITHIN = 12 * BLOCK_PIXELS
_RING_FRAMES, _QUIET_FRAMES, _BELL_FRAMES = frames(20), frames(12), frames(25)
_BEEPS_FROM = frames(10)
_GOAL_RADIUS = 2.5 * BLOCK_PIXELS
_LEGS = 2
_MESSAGES = (
    "{name}? Get to {place}. Now.",
    "Listen, {name}. A wedding cake is melting, and they want it in {place}.",
    "{name}, my aunt has left her trombone in {place} again. She is on stage in a minute, so do hurry.",
)


class Errands:
    def __init__(self, city: City, *, phones_ring: bool) -> None:
        self._city = city
        self._phones_ring = phones_ring
        self._ring_until = [0] * len(_PHONES)
        self._quiet_until = self._bell_until = self._deadline = self._legs_left = 0
        self.goal: Point | None = None
        self.pager = ""
        self._calls = 0
        self._ringing: set[int] = set()
        self._bell = self._beeping = False

    def mode_restarted(self) -> None:
        """Starting game mode has cleared the bell and the countdown."""
        self._bell = self._beeping = False

    def ring(self, phone: int) -> None:
        self._ring_until[phone] = self._city.frame + _RING_FRAMES

    def ring_bell(self) -> None:
        self._bell_until = self._city.frame + _BELL_FRAMES

    def step(self) -> None:
        city = self._city
        if self._phones_ring and not self.goal and city.frame % 8 == 0 and city.frame >= self._quiet_until:
            for phone, place in enumerate(_PHONES):
                if city.distance(*place) < _RINGS_WITHIN:
                    self.ring(phone)
                    self._quiet_until = city.frame + _RING_FRAMES + _QUIET_FRAMES
        if self.goal:
            self._run_the_clock(self.goal)
        self._switch_emitters()

    def start_afresh(self) -> None:
        """Drop any job without a word, and let the nearest phone ring at once."""
        self.goal, self.pager, self._quiet_until = None, "", 0

    def _switch_emitters(self) -> None:
        frame, emitters = self._city.frame, self._city.engine.emitters
        for phone, until in enumerate(self._ring_until):
            if (frame < until) != (phone in self._ringing):
                self._ringing ^= {phone}
                if frame < until:
                    emitters.set_phone(
                        phone, int(_PHONES[phone][0] * PIXEL), int(_PHONES[phone][1] * PIXEL), 0
                    )
                else:
                    emitters.clear_phone(phone)
        if self._bell != (frame < self._bell_until):
            self._bell = not self._bell
            if self._bell:
                emitters.set_bell(0, int(_BANK[0] * PIXEL), int(_BANK[1] * PIXEL), 0)
            else:
                emitters.clear_bell(0)
        if self._beeping != (self.goal is not None and self._deadline - frame < _BEEPS_FROM):
            self._beeping = not self._beeping
            (emitters.enable_alarm if self._beeping else emitters.disable_alarm)()

    def _beside(self, place: Point) -> bool:
        return math.hypot(self._city.player.x - place[0], self._city.player.y - place[1]) < _REACH

    def _phone_in_reach(self) -> int | None:
        return next((phone for phone in sorted(self._ringing) if self._beside(_PHONES[phone])), None)

    def _can_rob(self) -> bool:
        return not self._bell and self._beside(_BANK)

    def hint(self) -> str:
        if self._phone_in_reach() is not None:
            return "Enter: answer the phone"
        return "Enter: rob the bank" if self._can_rob() else ""

    def use(self) -> bool:
        """Whether there was anything here to use."""
        city = self._city
        if (phone := self._phone_in_reach()) is not None:
            self._answer(phone)
        elif self._can_rob():
            self.ring_bell()
            city.score += 1000
            city.play(Shot.GLASS, *_BANK)
            city.people.scare(*_BANK, 8 * BLOCK_PIXELS)
            city.police.report(Crime.BANK_ROBBERY, *_BANK)
        else:
            return False
        return True

    def _answer(self, phone: int) -> None:
        city = self._city
        self._ring_until[phone], self._legs_left = 0, _LEGS
        place = self._next_leg(spare_seconds=14)
        message = _MESSAGES[self._calls % len(_MESSAGES)].format(name=city.settings.name, place=place)
        self._calls += 1
        city.engine.effects.play_talk(message)
        city.subtitle.show(f"Phone: {message}", 6)
        # The pager shares the babble's channel, so it waits its turn.
        city.later(frames(4), city.engine.effects.play_pager)

    def _next_leg(self, *, spare_seconds: float) -> str:
        city = self._city
        far = [junction for junction in streets.EXITS if 30 < city.distance(*junction) / BLOCK_PIXELS < 70]
        self.goal = city.random.choice(far or list(streets.EXITS))
        self._deadline = city.frame + frames(spare_seconds) + int(city.distance(*self.goal) / 13)
        self._legs_left -= 1
        place = district_at(*self.goal)
        self.pager = f"Get to the marker in {place}"
        return place

    def _run_the_clock(self, goal: Point) -> None:
        city = self._city
        arrived = math.hypot(city.player.x - goal[0], city.player.y - goal[1]) < _GOAL_RADIUS
        if arrived and self._legs_left:
            self._next_leg(spare_seconds=4)
            city.engine.effects.play_pager()
            city.announce("Checkpoint", Announcer.CHECKPOINT)
        elif arrived:
            city.score += 1000
            self._end("Job done", Announcer.PASSED)
            city.later(frames(2.5), city.engine.voices.play_cheer)
        elif city.frame >= self._deadline:
            self._end("Out of time", Announcer.FAILED if self._legs_left else Announcer.TIME_UP)

    def _end(self, banner: str, voice: Announcer) -> None:
        self.goal, self.pager, self._quiet_until = None, "", self._city.frame + _QUIET_FRAMES
        self._city.announce(banner, voice)

    @property
    def countdown(self) -> float | None:
        return (self._deadline - self._city.frame) / FRAMES_PER_SECOND if self.goal else None

    def ringing(self) -> tuple[EmitterView, ...]:
        phones = (EmitterView(Owner("phone", phone), *_PHONES[phone]) for phone in sorted(self._ringing))
        return (*phones, *([EmitterView(Owner("bell"), *_BANK)] if self._bell else []))
