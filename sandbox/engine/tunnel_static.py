"""The hiss that rises, and the music that ducks, while the player's car is under cover."""

from sandbox.engine.levels import Levels

FULL_LEVEL = 100
LEVEL_STEP = 10


class TunnelStatic:
    def __init__(self, levels: Levels) -> None:
        self._levels = levels
        self._level = 0
        self._music_copy: int | None = None

    def begin_frame(self, *, on_foot: bool) -> None:
        if self._music_copy is None:
            self._music_copy = self._levels.music
        if on_foot:
            self._level = 0

    def update(self, covered: bool, draw: int) -> int | None:
        """The volume of the hiss in this frame, if there is any."""
        music = self._levels.music
        if covered:
            self._level = self._level + LEVEL_STEP if self._level < FULL_LEVEL else 60 + draw % 40
            if self._music_copy == music:
                self._set_music(music >> 1)
            return self._level >> 1
        # Quirk: the level is halved only under cover, so the hiss jumps up on the way out.
        volume = self._level - LEVEL_STEP if self._level > 0 else None
        self._level = max(volume or 0, 0)
        if self._music_copy != music:
            self._set_music(music)
        return volume

    def _set_music(self, volume: int) -> None:
        self._music_copy = volume
        self._levels.set_radio_volume(volume)
