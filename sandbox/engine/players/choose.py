"""Choosing a player by name. Importing this loads neither numpy nor OpenAL."""

from dataclasses import dataclass, replace
from typing import TYPE_CHECKING

from sandbox.engine.players.speakers import LAYOUTS
from sandbox.errors import PlayerError, nearest_hint

if TYPE_CHECKING:
    from sandbox.engine.players.driver import Driver

PLAYER_NAMES = ("miles", "soft", "openal")
MIN_RATE_HZ, MAX_RATE_HZ = 8000, 192_000
MAX_DOPPLER_FACTOR = 100.0
HEADPHONE_WORDS = ("headphone", "headset", "earphone", "airpods", "buds")


@dataclass(frozen=True, slots=True)
class PlayerOptions:
    """Each player ignores what it cannot use: `miles` takes only `bits`, and is 22050 Hz stereo."""

    name: str = "miles"
    bits: int = 16
    rate_hz: int = 48000
    channels: int = 2
    """`soft` fills only the front pair."""
    hrtf: bool | None = None
    """For `openal` in stereo. None leaves it to `for_device`, and is off until then."""
    reverb: bool = True
    compressor: bool = True
    bus: bool = True
    """Off leaves out the limiter and its delay as well, so that stems add up to the mix."""
    doppler_factor: float = 1.0

    def __post_init__(self) -> None:
        if self.name not in PLAYER_NAMES:
            raise PlayerError(f"there is no player {self.name!r}: {nearest_hint(self.name, PLAYER_NAMES)}")
        if self.bits not in (8, 16):
            raise PlayerError(f"bits must be 8 or 16, not {self.bits}")
        if not MIN_RATE_HZ <= self.rate_hz <= MAX_RATE_HZ:
            raise PlayerError(f"the rate must be {MIN_RATE_HZ} to {MAX_RATE_HZ} Hz, not {self.rate_hz}")
        if self.channels not in LAYOUTS:
            raise PlayerError(f"channels must be 2, 4, 6 or 8, not {self.channels}")
        if not 0 <= self.doppler_factor <= MAX_DOPPLER_FACTOR:
            raise PlayerError(
                f"the Doppler factor must be 0 to {MAX_DOPPLER_FACTOR:g}, not {self.doppler_factor}"
            )

    def for_device(self, device_name: str) -> "PlayerOptions":
        """These options with HRTF, unless it is forced, on for headphones and off for anything else."""
        return replace(self, hrtf=is_headphones(device_name)) if self.hrtf is None else self


def is_headphones(device_name: str) -> bool:
    return any(word in device_name.casefold() for word in HEADPHONE_WORDS)


def open_player(options: PlayerOptions) -> "Driver":
    """A new player. Raises PlayerError, saying why, if it is `openal` and that cannot start."""
    if options.name == "miles":
        from sandbox.engine.players.miles import MilesPlayer

        return MilesPlayer(bits=options.bits)
    if options.name == "soft":
        from sandbox.engine.players.soft import SoftPlayer

        return SoftPlayer(options)
    from sandbox.engine.players.openal.player import OpenALPlayer

    return OpenALPlayer(options)
