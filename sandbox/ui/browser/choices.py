"""What the user has chosen in the sample browser. Each change is sent to the audio process."""

from dataclasses import replace
from typing import Any

from sandbox.assets.manifest import CITIES, LEVEL, all_entries, entries
from sandbox.engine.samples import Sample
from sandbox.scenes.terrain import clamp
from sandbox.ui.browser.report import Browse, Browsing, Play, Restore, Stop
from sandbox.ui.browser.shelves import ALL, GROUPS, matching
from sandbox.ui.link import AudioLink


class Choices:
    def __init__(self, link: AudioLink) -> None:
        self._link = link
        self.asked = Browse(entry=entries(LEVEL)[Sample.FIRST_ENGINE], speed=0.2)
        self.group = ALL
        self.search = ""
        self.typing = False
        self.browsing: Browsing | None = None
        """The audio process's latest answer."""
        link.send(self.asked)

    @property
    def index(self) -> int:
        """Of the selected entry, in `all_entries`."""
        return all_entries().index(self.asked.entry)

    @property
    def listed(self) -> tuple[int, ...]:
        return matching(self.group, self.search, self.browsing.replaced if self.browsing else frozenset())

    @property
    def is_replaced(self) -> bool:
        return self.browsing is not None and self.index in self.browsing.replaced

    @property
    def is_playing(self) -> bool:
        return self.browsing is not None and self.browsing.playing is not None

    def play(self, start: float = 0.0) -> None:
        self._link.send(Play(start))

    def play_or_stop(self) -> None:
        self._link.send(Stop() if self.is_playing else Play())

    def select(self, index: int) -> None:
        self._ask(entry=all_entries()[index], original=False)
        self.play()

    def move(self, rows: int) -> None:
        if listed := self.listed:
            row = listed.index(self.index) + rows if self.index in listed else 0
            if (index := listed[max(0, min(row, len(listed) - 1))]) != self.index:
                self.select(index)

    def show_group(self, group: str) -> None:
        self.group = group
        self._stay_in_the_list()

    def next_group(self, direction: int) -> None:
        self.show_group(GROUPS[(GROUPS.index(self.group) + direction) % len(GROUPS)])

    def begin_search(self) -> None:
        self.typing = True

    def find(self, search: str) -> None:
        self.search, self.group = search, ALL
        self._stay_in_the_list()

    def end_search(self, *, keep: bool) -> None:
        self.typing = False
        if not keep:
            self.search = ""
        elif self.listed:
            self.play()

    def switch_rules(self) -> None:
        self._hear_again(in_game=not self.asked.in_game)

    def compare(self) -> None:
        if self.is_replaced:
            self._hear_again(original=not self.asked.original)

    def show_replacement(self) -> None:
        self._ask(original=False)

    def next_city(self) -> None:
        if self.asked.entry.bank == LEVEL:
            self._hear_again(city=self.asked.city % len(CITIES) + 1)

    def set_speed(self, share: float) -> None:
        self._ask(speed=clamp(share))
        if not self.is_playing:
            self.play()

    def nudge_speed(self, steps: int) -> None:
        if self.browsing and (top := self.browsing.top_speed):
            self.set_speed((round(self.asked.speed * top) + steps) / top)

    def restore(self) -> None:
        self._link.send(Restore(self.asked.entry))

    def _stay_in_the_list(self) -> None:
        if self.listed and self.index not in self.listed:
            self._ask(entry=all_entries()[self.listed[0]], original=False)

    def _hear_again(self, **changes: Any) -> None:
        """A track or a cutscene goes on from the same moment."""
        playing = self.browsing.playing if self.browsing else None
        self._ask(**changes)
        self.play(playing.share if playing else 0.0)

    def _ask(self, **changes: Any) -> None:
        self.asked = replace(self.asked, **changes)
        self._link.send(self.asked)
