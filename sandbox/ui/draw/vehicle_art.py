"""What each vehicle looks like."""

from pygame import Surface


def window_icon() -> Surface:
    return Surface((32, 32))
