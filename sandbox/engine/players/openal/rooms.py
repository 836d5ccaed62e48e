"""The effects that sources send to: four of EFX's reverb presets, and the subwoofer."""

from sandbox.engine.players.handle import Room
from sandbox.engine.players.openal import constants as c
from sandbox.engine.players.openal.device import Device

NO_SLOT = 0
SLOT_GAINS = {Room.STREET: 0.35, Room.TUNNEL: 0.35, Room.SMALL_ROOM: 0.35, Room.CABIN: 0.5}
SUBWOOFER_GAIN = 0.5

# A column for each room above: GENERIC, SPACESTATION_LARGEROOM, SPACESTATION_CUPBOARD (5 dB down) and
# DRIVING_INCAR_RACER. The keys are AL_EAXREVERB_… parameters; the rest are at their defaults in all four.
PRESETS = {
    0x01: (1.0, 0.3645, 0.1715, 0.0832),  # density
    0x02: (1.0, 0.81, 0.56, 0.8),  # diffusion
    0x03: (0.3162, 0.3162, 0.1778, 0.3162),  # gain
    0x04: (0.8913, 0.631, 0.7079, 1.0),  # gain of the highs
    0x05: (1.0, 0.8913, 0.8913, 0.7943),  # gain of the lows
    0x06: (1.49, 3.89, 0.79, 0.17),  # decay time
    0x07: (0.83, 0.38, 0.81, 2.0),  # decay ratio of the highs
    0x08: (1.0, 0.61, 0.55, 0.41),  # decay ratio of the lows
    0x09: (0.05, 0.3162, 1.4125, 1.7783),  # gain of the reflections
    0x0A: (0.007, 0.056, 0.007, 0.007),  # their delay
    0x0C: (1.2589, 0.8913, 1.7783, 0.7079),  # gain of the late reverb
    0x0D: (0.011, 0.035, 0.018, 0.015),  # its delay
    0x0F: (0.25, 0.233, 0.181, 0.25),  # echo time
    0x10: (0.0, 0.28, 0.31, 0.0),  # echo depth
    0x14: (5000.0, 3316.1, 3316.1, 10268.2),  # where the highs begin
    0x15: (250.0, 458.2, 458.2, 251.0),  # where the lows end
}


class Rooms:
    """A reverb costs as much when it is silent, so each is made when something first sends to it."""

    def __init__(self, device: Device) -> None:
        self._device = device
        self._slots = {Room.DRY: NO_SLOT}

    def slot(self, room: Room) -> int:
        if room not in self._slots:
            column = list(SLOT_GAINS).index(room)
            preset = {parameter: values[column] for parameter, values in PRESETS.items()}
            self._slots[room] = _make_slot(self._device, c.AL_EFFECT_EAXREVERB, preset, SLOT_GAINS[room])
        return self._slots[room]


def make_subwoofer(device: Device) -> tuple[int, int]:
    """The slot that feeds the subwoofer, and the filter that takes the highs off a send to it."""
    lows = device.make("Filters")
    device.al.alFilteri(lows, c.AL_FILTER_TYPE, c.AL_FILTER_LOWPASS)
    device.al.alFilterf(lows, c.AL_LOWPASS_GAINHF, 0.0)
    return _make_slot(device, c.AL_EFFECT_DEDICATED_LOW_FREQUENCY_EFFECT, {}, SUBWOOFER_GAIN), lows


def _make_slot(device: Device, effect_type: int, parameters: dict[int, float], gain: float) -> int:
    al, effect, slot = device.al, device.make("Effects"), device.make("AuxiliaryEffectSlots")
    al.alEffecti(effect, c.AL_EFFECT_TYPE, effect_type)
    for parameter, value in parameters.items():
        al.alEffectf(effect, parameter, value)
    al.alAuxiliaryEffectSloti(slot, c.AL_EFFECTSLOT_EFFECT, effect)
    al.alAuxiliaryEffectSlotf(slot, c.AL_EFFECTSLOT_GAIN, gain)
    # Without OpenAL's own model of the room, a send falls off with distance just as the sound does.
    al.alAuxiliaryEffectSloti(slot, c.AL_EFFECTSLOT_AUXILIARY_SEND_AUTO, False)
    return slot
