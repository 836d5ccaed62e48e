"""The inspector's half in the audio process. It exists only while the inspector is open."""

from collections import deque
from collections.abc import Sequence

import numpy as np

from sandbox.assets import manifest
from sandbox.engine.channel import Offer
from sandbox.engine.formats.pcm import Pcm
from sandbox.engine.observer import Observer, Why
from sandbox.engine.players.handle import Owner
from sandbox.engine.samples import Sample
from sandbox.runner import Runner
from sandbox.ui.inspector.channels import read_channel, read_stream, sample_name
from sandbox.ui.inspector.refitting import DIALS
from sandbox.ui.inspector.report import ChannelReport, Heard, Inspect, Inspection, Silence

REMEMBERED_STEPS = 70
"""For how long a refused one-shot stays in the list: three seconds."""
HEARD_SECONDS = 0.25


def ordinal(number: int) -> str:
    ending = "th" if number % 100 in (11, 12, 13) else {1: "st", 2: "nd", 3: "rd"}.get(number % 10, "th")
    return f"{number}{ending}"


class Probe(Observer):
    def __init__(self, runner: Runner) -> None:
        self._runner = runner
        self._wishes = Inspect()
        self._sounds: deque[Pcm] = deque()
        self._rate_hz = runner.engine.driver.rate_hz
        self._seconds = 0.0
        self._clipped = 0
        self.attach()
        runner.after_step.append(self._end_step)

    def attach(self) -> None:
        """Observe the runner's present engine. Call it again after a restart."""
        self._runner.engine.observer = self
        self._frame, self._last_frame = _GameFrame(), _GameFrame()
        self._refused: dict[tuple[Owner, Why, str, int], tuple[int, int]] = {}
        """The step at which it last happened, and how often it has. A repeat keeps its place."""

    def close(self) -> None:
        self._runner.engine.observer = None
        self._runner.after_step.remove(self._end_step)

    def follow(self, wishes: Inspect) -> None:
        self._wishes = wishes

    def refit(self, owner: Owner, field: str, direction: int) -> None:
        simulation = self._runner.simulation
        if sound := simulation.car_sound(owner):
            simulation.set_car_sound(owner, **{field: DIALS[field].turned(getattr(sound, field), direction)})

    def ranked(self, offers: Sequence[Offer], kept: int) -> None:
        self._frame.offers, self._frame.kept = offers, kept

    def silenced(self, owner: Owner, why: Why, bank: str = "", sample: int = -1) -> None:
        if bank:
            _, times = self._refused.get((owner, why, bank, sample), (0, 0))
            self._refused[owner, why, bank, sample] = self._runner.steps, times + 1
        else:
            self._frame.silent.append((owner, why))

    def hear(self, pcm: Pcm) -> None:
        """Take note of what the runner has rendered."""
        player, rate_hz = self._runner.player, self._runner.engine.driver.rate_hz
        if rate_hz != self._rate_hz or (self._sounds and self._sounds[0].shape[1] != pcm.shape[1]):
            self._sounds.clear()
        self._rate_hz = rate_hz
        self._seconds += len(pcm) / rate_hz
        self._sounds.append(pcm)
        while sum(map(len, self._sounds)) - len(self._sounds[0]) >= HEARD_SECONDS * rate_hz:
            self._sounds.popleft()
        top = 32768 - (256 if player.name == "miles" and player.bits == 8 else 1)
        self._clipped += int(np.count_nonzero((pcm >= top) | (pcm == -32768)))

    def report(self) -> Inspection:
        engine, selected = self._runner.engine, self._wishes.selected
        ranks = {id(offer): rank for rank, offer in enumerate(self._last_frame.offers, 1)}
        car_sound = self._runner.simulation.car_sound(selected) if selected else None
        radio = engine.music.stream
        bytes_per_second = radio.frame_bytes * radio.rate_hz if radio else 1
        pcm = np.concatenate(self._sounds) if self._sounds else np.zeros((0, 2), np.int16)
        return Inspection(
            loops=tuple(
                read_channel(loop, engine.driver, ranks.get(id(loop.offer), 0)) for loop in engine.loops
            ),
            others=self._others(),
            silences=self._silences(),
            scanner=tuple(manifest.entries(manifest.LEVEL)[word].caption for word in engine.scanner.queue),
            radio_seconds=(radio.position / bytes_per_second, radio.source.length / bytes_per_second)
            if radio
            else None,
            is_3d=bool(engine.driver.pool_3d),
            selected_car=(selected, car_sound) if selected and car_sound else None,
            heard=Heard(pcm, self._rate_hz, self._seconds, self._clipped),
        )

    def _end_step(self) -> None:
        self._last_frame, self._frame = self._frame, _GameFrame()
        oldest = self._runner.steps - REMEMBERED_STEPS
        self._refused = {key: when for key, when in self._refused.items() if when[0] >= oldest}

    def _others(self) -> tuple[ChannelReport, ...]:
        engine, driver = self._runner.engine, self._runner.engine.driver
        loops, music, cutscene = set(engine.loops), engine.music, engine.cutscene
        channels = dict.fromkeys([*engine.handles, *(c for c in engine.sounding() if c not in loops)])
        track = "" if music.playing_track is None else self._runner.sounds.track_name(music.playing_track)
        reports = [read_stream("radio", track, music.stream, driver)]
        if cutscene.stream:
            speech = sample_name(manifest.CUTSCENE, cutscene.number)
            reports.append(read_stream("speech", speech, cutscene.stream, driver))
        return (*reports, *(read_channel(channel, driver) for channel in channels))

    def _silences(self) -> tuple[Silence, ...]:
        frame = self._last_frame
        refused = (
            Silence(owner, sample_name(bank, sample), why.value, times=times)
            for (owner, why, bank, sample), (_, times) in reversed(self._refused.items())
        )
        left_out = (
            Silence(offer.owner, sample_name(manifest.LEVEL, offer.sample), f"{ordinal(rank)} nearest", rank)
            for rank, offer in enumerate(frame.offers[frame.kept :], frame.kept + 1)
            if offer.sample != Sample.NONE
        )
        nearby_first = sorted(frame.silent, key=lambda silent: silent[1] is Why.OUT_OF_RANGE)
        return (*refused, *left_out, *(Silence(owner, "", why.value) for owner, why in nearby_first))


class _GameFrame:
    """What the engine said of its loops in one step."""

    def __init__(self) -> None:
        self.offers: Sequence[Offer] = ()
        self.kept = 0
        self.silent: list[tuple[Owner, Why]] = []
