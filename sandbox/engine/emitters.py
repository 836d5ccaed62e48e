"""Loops that the game switches on at a fixed place: bells (its set A), phones (set B) and the alarm."""

from sandbox.engine.world import Body

BELLS = 5
PHONES = 4


class Emitters:
    """A slot out of range is ignored."""

    def __init__(self) -> None:
        self.bells: list[Body | None] = [None] * BELLS
        self.phones: list[Body | None] = [None] * PHONES
        self.alarm = False

    def set_bell(self, slot: int, x: int, y: int, z: int) -> None:
        """Snd_SetEmitterA."""
        _put(self.bells, slot, Body(x=x, y=y, z=z))

    def clear_bell(self, slot: int) -> None:
        """Snd_ClearEmitterA."""
        _put(self.bells, slot, None)

    def set_phone(self, slot: int, x: int, y: int, z: int) -> None:
        """Snd_SetEmitterB."""
        _put(self.phones, slot, Body(x=x, y=y, z=z))

    def clear_phone(self, slot: int) -> None:
        """Snd_ClearEmitterB."""
        _put(self.phones, slot, None)

    def enable_alarm(self) -> None:
        """Snd_EnableAlarmLoop."""
        self.alarm = True

    def disable_alarm(self) -> None:
        """Snd_DisableAlarmLoop."""
        self.alarm = False

    def start_game(self) -> None:
        # Quirk: phones ring on from the game before.
        self.bells, self.alarm = [None] * BELLS, False


def _put(slots: list[Body | None], slot: int, body: Body | None) -> None:
    if 0 <= slot < len(slots):
        slots[slot] = body
