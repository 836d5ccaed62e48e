"""The two sound modes. Each has its own handles and its own bank."""

from enum import IntEnum


class Mode(IntEnum):
    NONE = 0
    GAME = 1
    FRONTEND = 2
