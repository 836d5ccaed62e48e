"""The level-bank samples that the sound code asks for by number."""

from typing import Final


class Sample:
    """Plain integers, since an enum's members are slow to look up in every game frame."""

    PHONE: Final = 0x1C
    FIRST_TUNING: Final = 0x1D
    ROCKET: Final = 0x24
    EXPLOSION: Final = 0x27
    PAGER: Final = 0x28
    AIR_BRAKE: Final = 0x29
    PAUSE: Final = 0x2C
    FIRST_ENGINE: Final = 0x2D
    DAMAGED_ENGINE: Final = 0x35
    MODEL_CAR_ENGINE: Final = 0x36
    TRAIN: Final = 0x37
    FIRST_HORN: Final = 0x3A
    CAR_ALARM: Final = 0x40
    SKID: Final = 0x41
    FAST_SIREN: Final = 0x42
    SIREN: Final = 0x43
    CRANE: Final = 0x44
    REVERSING_BEEP: Final = 0x45
    BELL: Final = 0x46
    COUNTDOWN: Final = 0x47
    HELICOPTER: Final = 0x48
    CHANT: Final = 0x49
    RADIO_STATIC: Final = 0x4A
    FIRE: Final = 0x4B
    FIRST_BODY_NOISE: Final = 0x4C
    SIGN_OFF: Final = 0x4E
    FIRST_OPENING: Final = 0x4F
    TEN: Final = 0x52
    FIRST_CODE: Final = 0x53
    FIRST_JOINING_WORD: Final = 0x61
    FIRST_DISTRICT: Final = 0x64
    FIRST_TALK_END: Final = 0x6D
    NORTH: Final = 0x79
    EAST: Final = 0x7A
    SOUTH: Final = 0x7B
    WEST: Final = 0x7C
    CENTRAL: Final = 0x7D
    FIRST_CAR_RADIO: Final = 0x7E

    NONE: Final = -1
    """An offer that takes a place in the list and no channel."""
    EXIT_JINGLE: Final = 0x0F
    """In the frontend's bank."""
