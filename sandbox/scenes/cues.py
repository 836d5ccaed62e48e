"""The numbers of the one-shots and voices that the city asks for by itself."""

from enum import IntEnum


class Shot(IntEnum):
    """In a level bank."""

    DOOR_OPEN, DOOR_SHUT, PICKUP_WEAPON, PICKUP_BONUS, PICKUP_POWER, STARTER = range(6)
    CRASH_LIGHT, CRASH_MEDIUM, CRASH_HEAVY, CRASH_WALL, TRAIN_WRECK, CRATE_BREAK = range(6, 12)
    GLASS, CLATTER, CAR_LANDS, PULLED_OUT, PUNCH, RUN_OVER, SPLASH, STEP_LEFT, STEP_RIGHT = range(12, 21)
    SCREAM_HIGH, SCREAM_LOW, SCREAM_SHORT, SCREAM_BURNING, GROAN_LOW, GROAN_HIGH, ELECTROCUTED = range(21, 28)
    PISTOL, MACHINE_GUN, FLAMETHROWER, ROCKET, SHOTGUN, RELOAD, EXPLOSION = range(33, 40)
    TRAIN_DOORS, TYRE_BURST, RICOCHET = range(41, 44)


class Announcer(IntEnum):
    """In the voice bank."""

    TITLE, PASSED, FAILED, FRENZY, PRAISE, BONUS, RECORD = range(7)
    ARRESTED, GAME_OVER, EXTRA_LIFE, RESPRAY, TIME_UP, CHECKPOINT, ESCAPED = range(11, 18)


class CopLine(IntEnum):
    HALT, PULL_OVER, ORDER, ARREST = range(0x12, 0x16)


class MenuSound(IntEnum):
    """In the frontend's bank."""

    LEFT, RIGHT, ENTER, PLAYER, BACK, SEQUENTIAL, RADIO, UP, DOWN = range(9)
    TEXT_SLOW, TEXT_NORMAL, TEXT_FAST, TYPE, DELETE, VOLUME = range(9, 15)


class Crime(IntEnum):
    """The scanner's ten-codes."""

    RAMMING = 14
    STOLEN_CAR = 28
    SHOOTING = 35
    BANK_ROBBERY = 42
