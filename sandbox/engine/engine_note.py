"""The rate at which a car's engine sample plays, by its model's sound function."""

from collections.abc import Sequence

from sandbox.engine.samples import Sample

GEARED, LOW_GEARED, BOAT, FAST_BOAT, TRACKED, BUS = range(6)
TOP_GEAR = 12
BOAT_IDLE_HZ = 22050


def gear_rate(speed: int, gear_rates: Sequence[int]) -> int:
    """Playback rate in Hz of a geared engine (Snd_GearRate, 0x472620)."""
    if speed <= 0:
        return gear_rates[min(-speed, TOP_GEAR)]
    # Quirk: adding the two digits makes the pitch drop at 10, 20, ..., which is heard as a gear change.
    gear = speed // 10 + speed % 10 + 1
    return gear_rates[gear if gear < TOP_GEAR else TOP_GEAR]


def engine_rate(sound_fn: int, sample: int, speed: int, gear_rates: Sequence[int]) -> int | None:
    """In Hz, on the ground; None for a sound function that the game does not have."""
    if sound_fn == GEARED:
        return gear_rate(speed, gear_rates) * (2 if sample == Sample.MODEL_CAR_ENGINE else 1)
    if sound_fn == LOW_GEARED:
        return gear_rate(speed, gear_rates) >> 1
    if sound_fn in (BOAT, FAST_BOAT):
        return (BOAT_IDLE_HZ + (1400 * speed if speed >= 0 else -400 * speed)) * (
            1 if sound_fn == BOAT else 3
        )
    if sound_fn == TRACKED:
        return 2000 * (abs(speed) + 2)
    return _bus_rate(speed) if sound_fn == BUS else None


def _bus_rate(speed: int) -> int:
    if speed < 0:
        return 500 * (12 - speed)
    if speed < 8:
        return 6000 + 333 * speed
    return speed * (750 if speed < 12 else 500 if speed < 18 else 333)
