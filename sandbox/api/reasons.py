"""Collecting the engine's reasons for not playing a part of the mix."""

from collections import Counter
from collections.abc import Sequence

from sandbox.api.history import sound_name
from sandbox.api.selection import Selection
from sandbox.api.take import Take
from sandbox.assets.manifest import LEVEL, entries
from sandbox.engine.channel import Offer
from sandbox.engine.formats.bank import level_bank
from sandbox.engine.observer import Observer, Why
from sandbox.engine.players.handle import Owner


class Reasons(Observer):
    def __init__(self, take: Take, selection: Selection, start: float) -> None:
        self.counts: Counter[str] = Counter()
        self._take, self._selection, self._start = take, selection, start
        self._loops = {entry.name for entry in entries(LEVEL) if entry.loop}

    def ranked(self, offers: Sequence[Offer], kept: int) -> None:
        bank = level_bank(self._take.runner.engine.bank_number)
        for offer in offers[kept:]:
            self._note(offer.owner, f"{kept} nearer loops have the channels", bank, offer.sample)

    def silenced(self, owner: Owner, why: Why, bank: str = "", sample: int = -1) -> None:
        self._note(owner, why.value, bank, sample)

    def _note(self, owner: Owner, reason: str, bank: str, sample: int) -> None:
        runner, source, sounds = self._take.runner, self._selection.source, self._selection.sounds
        if bank:
            concerned = not sounds or sound_name(runner, bank, sample) in sounds
        else:
            # It is about all of one thing's loops: not about its one-shots, or what other things might play.
            concerned = bool(source) and (not sounds or not sounds.isdisjoint(self._loops))
        if concerned and runner.seconds >= self._start and self._take.includes(owner):
            self.counts[reason] += 1
