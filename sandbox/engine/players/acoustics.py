"""DirectSound3D's rules for a placed sound, heard from the origin."""

import math

from sandbox.engine.players.handle import Place, Vector

SPEED_OF_SOUND = 343.3
"""Metres a second."""
MAX_SPEED = SPEED_OF_SOUND / 2


def distance_gain(place: Place, distance: float) -> float:
    """Full within the minimum distance, then its inverse, and no quieter past the maximum."""
    held = min(distance, place.max_distance)
    return place.min_distance / held if held > place.min_distance else 1.0


def cone_gain(place: Place, distance: float) -> float:
    """Full inside the inner cone, then linear in the angle out to the outer."""
    inner, outer, outside = place.cone
    if inner >= 360 or not (lengths := distance * math.hypot(*place.facing)):
        return 1.0
    cosine = -_dot(place.facing, place.position) / lengths
    degrees = 2 * math.degrees(math.acos(min(max(cosine, -1.0), 1.0)))
    if degrees <= inner:
        return 1.0
    return outside if degrees >= outer else 1 + (outside - 1) * (degrees - inner) / (outer - inner)


def pitch_in_still_air(place: Place, listener_velocity: Vector, factor: float) -> float:
    """The Doppler shift when source and listener each move through the air."""
    scale = _along_the_line(place, factor)
    approaching = _held(_dot(listener_velocity, place.position) * scale)
    return (SPEED_OF_SOUND + approaching) / (
        SPEED_OF_SOUND + _held(_dot(place.velocity, place.position) * scale)
    )


def pitch_at_still_listener(place: Place, listener_velocity: Vector, factor: float) -> float:
    """The Doppler shift when the source is given all of the relative motion."""
    receding = _dot(place.velocity, place.position) - _dot(listener_velocity, place.position)
    return SPEED_OF_SOUND / (SPEED_OF_SOUND + _held(receding * _along_the_line(place, factor)))


def _along_the_line(place: Place, factor: float) -> float:
    """What turns a velocity's dot product with the position into a speed away from the listener."""
    distance = math.hypot(*place.position)
    return factor / distance if distance else 0.0


def _held(speed: float) -> float:
    return speed if -MAX_SPEED < speed < MAX_SPEED else math.copysign(MAX_SPEED, speed)


def _dot(a: Vector, b: Vector) -> float:
    return a[0] * b[0] + a[1] * b[1] + a[2] * b[2]
