"""The sample browser's half in the audio process. It shares only the sounds with the game."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

import numpy as np

from sandbox.assets.manifest import Entry, all_entries
from sandbox.assets.sounds import Sounds
from sandbox.engine.formats.pcm import Pcm
from sandbox.engine.players.choose import PlayerOptions
from sandbox.engine.world import CrtRand
from sandbox.ui.browser.audition import Audition
from sandbox.ui.browser.report import Browse, Browsing, Detail, Playing, Waveform
from sandbox.ui.browser.waveforms import STREAMED, waveform
from sandbox.ui.chores import Chore

DETAIL_COLUMNS = 720
THUMBNAIL_COLUMNS = 40
CROSSFADE_SECONDS = 0.012


class Booth:
    def __init__(
        self,
        asked: Browse,
        sounds: Sounds,
        player: Callable[[], PlayerOptions],
        later: Callable[[Chore], None],
    ) -> None:
        """`player` tells the game's player, which may change. `later` takes the slow work."""
        self._asked = asked
        self._sounds = sounds
        self._originals = Sounds(sounds.originals, None, None, live=True)
        self._player = player
        self._later = later
        self._rand = CrtRand()
        self._opened_for = player()
        self._audition: Audition | None = None
        self._leaving: Audition | None = None
        """The one that was sounding, until it has faded out."""
        self._detail: Detail | None = None
        self._thumbnails: tuple[Waveform, ...] = ()
        self._replaced: frozenset[int] = frozenset()
        self._replacement = sounds.replacement(asked.entry, asked.city)
        self._start: float | None = None
        """Where the audition starts; None while it is to be silent."""
        self.reload()

    def follow(self, asked: Browse) -> None:
        before, self._asked = self._asked, asked
        if replace(before, speed=asked.speed) != asked:
            self._replacement = self._sounds.replacement(asked.entry, asked.city)
            self.play(None)
        elif self._audition:
            self._audition.set_speed(asked.speed)
        if (before.entry, before.city) != (asked.entry, asked.city):
            self._later(partial(self._draw_detail, asked.entry, asked.city))
        if before.city != asked.city:
            self._later(partial(self._draw_thumbnails, asked.city))

    def play(self, start: float | None) -> None:
        """Start again at this share of a stream, or with None stop."""
        if self._audition and self._start is not None:
            self._leaving = self._audition
        elif self._audition:
            self._audition.close()
        self._audition, self._start = None, start

    def reload(self) -> None:
        """Follow a change of the sounds. If it is to the selected one, play that."""
        asked = self._asked
        before, self._replacement = self._replacement, self._sounds.replacement(asked.entry, asked.city)
        if self._replacement is not before:
            self.play(0.0)
        self._later(partial(self._draw_detail, asked.entry, asked.city))
        self._later(partial(self._draw_thumbnails, asked.city))

    def render(self, frames: int) -> Pcm:
        """At the rate of the game's player, and with its channels."""
        if self._opened_for != self._player():
            playing = self._playing()
            self.close()
            self._start = playing.share if playing else None
            self._opened_for = self._player()
        asked, player, mid_wave = self._asked, self._opened_for, False
        if self._audition is None:
            sounds = self._originals if asked.original else self._sounds
            self._audition = Audition(asked, sounds, player, self._rand)
            self._audition.skip(self._start or 0.0)
            mid_wave = asked.entry.loop or (asked.entry.bank in STREAMED and bool(self._start))
        silent = self._start is None
        pcm = np.zeros((frames, player.channels), np.int16) if silent else self._audition.render(frames)
        rising = np.linspace(0, 1, round(CROSSFADE_SECONDS * player.rate_hz))[:, None]
        # Anything else keeps its attack.
        head = pcm[: len(rising)] * (rising if mid_wave else 1)
        if leaving := self._leaving:
            head = head + leaving.render(len(rising)) * (1 - rising)
            leaving.close()
            self._leaving = None
        pcm[: len(rising)] = head.clip(-32768, 32767)
        return pcm

    def report(self) -> Browsing:
        audition = self._audition
        return Browsing(
            playing=self._playing(),
            setting=audition.setting.description if audition else "",
            top_speed=audition.setting.top_speed if audition else 0,
            detail=self._detail,
            thumbnails=self._thumbnails,
            replaced=self._replaced,
        )

    def close(self) -> None:
        for audition in filter(None, (self._audition, self._leaving)):
            audition.close()
        self._audition = self._leaving = None

    def _playing(self) -> Playing | None:
        return self._audition.playing() if self._audition and self._start is not None else None

    def _draw_detail(self, entry: Entry, city: int) -> None:
        if (entry, city) != (self._asked.entry, self._asked.city):
            return
        replacement = self._sounds.replacement(entry, city)
        self._detail = Detail(
            entry,
            city,
            waveform(self._originals, entry, city, DETAIL_COLUMNS),
            waveform(self._sounds, entry, city, DETAIL_COLUMNS) if replacement else None,
            replacement.path.name if replacement else "",
        )

    def _draw_thumbnails(self, city: int) -> None:
        sounds, entries = self._sounds, all_entries()
        self._replaced = frozenset(n for n, entry in enumerate(entries) if sounds.replacement(entry, city))
        self._thumbnails = tuple(waveform(sounds, entry, city, THUMBNAIL_COLUMNS) for entry in entries)
