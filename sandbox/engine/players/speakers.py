"""Which speaker each channel of a player's output feeds. The order is WAV's, and SDL's."""

from enum import IntFlag


class Speaker(IntFlag):
    """The values are the bits of a WAV file's channel mask."""

    FRONT_LEFT = 0x1
    FRONT_RIGHT = 0x2
    CENTRE = 0x4
    SUBWOOFER = 0x8
    BACK_LEFT = 0x10
    BACK_RIGHT = 0x20
    SIDE_LEFT = 0x200
    SIDE_RIGHT = 0x400


_FRONT = (Speaker.FRONT_LEFT, Speaker.FRONT_RIGHT)
_MIDDLE = (Speaker.CENTRE, Speaker.SUBWOOFER)
_BACK = (Speaker.BACK_LEFT, Speaker.BACK_RIGHT)
_SIDE = (Speaker.SIDE_LEFT, Speaker.SIDE_RIGHT)

LAYOUTS: dict[int, tuple[Speaker, ...]] = {
    2: _FRONT,
    4: _FRONT + _BACK,
    6: _FRONT + _MIDDLE + _BACK,
    8: _FRONT + _MIDDLE + _BACK + _SIDE,
}
"""By number of channels: stereo, quad, 5.1 and 7.1."""


def channel_mask(channels: int) -> int:
    """The dwChannelMask of a WAVE_FORMAT_EXTENSIBLE file that holds a player's output."""
    return sum(LAYOUTS[channels])
