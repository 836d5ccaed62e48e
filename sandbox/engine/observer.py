"""How to hear of the engine's decisions without repeating its rules."""

from collections.abc import Sequence
from enum import Enum
from typing import TYPE_CHECKING

from sandbox.engine.players.handle import Owner

if TYPE_CHECKING:
    from sandbox.engine.channel import Channel, Offer


class Why(Enum):
    """Why a sound did not start, or stopped."""

    OUT_OF_RANGE = "out of range"
    ENGINE_OFF = "engine off"
    WRECKED = "wrecked"
    AT_REST = "at rest"
    UNKNOWN_SOUND_FN = "unknown sound function"
    CHANNEL_TAKEN = "channel taken by a nearer shot"
    SHOTS_BUSY = "three nearer shots are playing"
    VOICE_BUSY = "another voice is speaking"
    REPLACED = "replaced by a newer sound"
    RATE_LIMITED = "rate-limited"
    SFX_OFF = "sound effects are off"


class Observer:
    """Subclass it, and set `Engine.observer`. It must not call the engine."""

    def ranked(self, offers: Sequence["Offer"], kept: int) -> None:
        """This game frame's loops, nearest first. The first `kept` of them may have a channel."""

    def started(self, channel: "Channel") -> None:
        """A loop or a one-shot has begun."""

    def silenced(self, owner: Owner, why: Why, bank: str = "", sample: int = -1) -> None:
        """A sound was refused or cut off. With no bank it is the thing's loops, for this game frame."""
