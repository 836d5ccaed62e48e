"""C's arithmetic, where Python's differs."""

from array import array


def div(dividend: int, divisor: int) -> int:
    """Division by a positive number, toward zero."""
    return dividend // divisor if dividend >= 0 else -(-dividend // divisor)


def mod(dividend: int, divisor: int) -> int:
    """The remainder of `div`, which has the sign of the dividend."""
    return dividend - div(dividend, divisor) * divisor


def float32(value: float) -> float:
    """A constant with C's `f` suffix."""
    return array("f", [value])[0]


def wrap(value: int, bits: int) -> int:
    """`value` stored in a signed integer of that width."""
    half = 1 << (bits - 1)
    return (value + half) % (2 * half) - half
