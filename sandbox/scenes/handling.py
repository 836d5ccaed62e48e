"""How a vehicle answers its controls: engine, brakes, grip, walls, ramps and water.

The tyres can cancel only so much sideways speed in a frame. What is left over is the skid.
"""

from __future__ import annotations

import math
from typing import TYPE_CHECKING

from sandbox.scenes.city_map import BLOCK_PIXELS, RAMPS, Ground
from sandbox.scenes.cues import Shot
from sandbox.scenes.terrain import SHORE, WALLS, clamp, ground_at, toward

if TYPE_CHECKING:
    from sandbox.scenes.city import City
    from sandbox.scenes.vehicle import Vehicle

GRAVITY = 0.9
_WATER, _GRASS = int(Ground.WATER), int(Ground.GRASS)
_RAMP_HEIGHT = 26
_RAMP_AT = {
    (x, y): ramp
    for ramp in RAMPS
    for x in range(ramp.rect.x0, ramp.rect.x1)
    for y in range(ramp.rect.y0, ramp.rect.y1)
}
_MAX_YAW = 0.135
_REVERSE_SHARE = 0.36
_WALL_BOUNCE = 0.28
_GLANCE = 0.07
"""Radians a frame by which a wall turns a car that drives into it at a slant."""
_HEAD_ON = 1.35
_DRIFT_CARRY = 0.3
"""The share of the speed scrubbed off in a slide that comes back as forward speed. Unreal, and more fun."""


def drive(
    car: Vehicle,
    city: City,
    throttle: float,
    steer: float,
    *,
    handbrake: bool = False,
    brake: bool = False,
    limit: float = math.inf,
) -> None:
    """Move by one frame. `brake` stops without reversing; `limit` is a speed not to exceed."""
    car.on_rails = False
    # A key is all or nothing, so the wheel takes a few frames to follow it; it centres faster.
    car.steer = toward(car.steer, steer, 0.22 if steer * car.steer > 0 else 0.36)
    if car.sound.airborne:
        car.sound.skid, car.sound.handbrake = 0.0, 0
        car.heading += car.spin
    else:
        _roll(car, throttle, handbrake, brake, limit)
    _move(car, city)
    _rise_and_fall(car, city)


def _pedals(car: Vehicle, forward: float, throttle: float, brake: bool, top: float) -> float:
    """The forward speed after this frame's engine, brakes and drag."""
    model = car.model
    car.braking = throttle * forward < 0 and abs(forward) > 0.5
    if brake or car.braking:
        return toward(
            forward, 0, (0.45 if model.floats else 0.6 + model.grip * 0.45) * (abs(throttle) or 0.6)
        )
    if throttle < 0:
        top = max(top * _REVERSE_SHARE, min(top, 7))
    # Part of the throttle settles at that part of the top speed.
    top *= abs(throttle)
    if throttle and abs(forward) <= top + 1e-6:
        pull = model.acceleration * (1 - 0.8 * (forward / model.top_speed) ** 2)
        return clamp(forward + math.copysign(pull, throttle), -top, top)
    return toward(forward, 0, 0.09 + abs(forward) * 0.009)


def _roll(car: Vehicle, throttle: float, handbrake: bool, brake: bool, limit: float) -> None:
    model, sound = car.model, car.sound
    tracked = model.shape == "tank"
    grip, top = model.grip, model.top_speed
    if ground_at(car.x, car.y) == _GRASS and model.shape not in ("jeep", "tank", "bike"):
        grip, top = grip * 0.75, top * 0.8
    handbrake = handbrake and not model.floats

    cos, sin = math.cos(car.heading), math.sin(car.heading)
    forward, sideways = car.vx * cos + car.vy * sin, car.vy * cos - car.vx * sin
    pace = math.hypot(forward, sideways)
    if tracked:
        yaw = car.steer * 0.075
    else:
        # Under power it turns a little even at a standstill, which is how it gets its nose off a wall.
        rolling = max(pace, abs(throttle) * 2.5)
        # Full lock asks a little more of the tyres than they have, so a fast corner sings.
        rate = min(rolling / (model.length * 0.7 + 22), _MAX_YAW, 1.22 * grip / (pace + 1) + 0.014)
        if handbrake:
            rate = min(rate * 2.2, _MAX_YAW * 1.35)
        elif forward > 3:
            # The nose swings back toward the way the car is going, so a slide can be caught.
            car.spin += math.atan2(sideways, forward) * 0.03
        yaw = car.steer * (-rate if forward < -0.5 else rate)
    car.spin += (yaw - car.spin) * (0.22 if model.floats else 0.42)
    if not yaw and abs(car.spin) < 1e-3:
        car.spin = 0.0
    car.heading += car.spin

    cos, sin = math.cos(car.heading), math.sin(car.heading)
    forward, sideways = car.vx * cos + car.vy * sin, car.vy * cos - car.vx * sin
    sideways = toward(sideways, 0, grip * 0.5 if handbrake else grip)
    if forward > 2 and not handbrake and not brake:
        forward += max(0.0, math.sqrt(max(0.0, pace * pace - sideways * sideways)) - forward) * _DRIFT_CARRY
    forward = _pedals(car, forward, 0.0 if handbrake else throttle, brake, min(top, limit))
    if handbrake:
        forward = toward(forward, 0, 0.3)
    car.speed, car.vx, car.vy = forward, forward * cos - sideways * sin, forward * sin + sideways * cos

    sound.gear = -1 if forward < -0.5 else 1 if forward > 0.5 else 0
    sound.handbrake = int(handbrake)
    locked = (handbrake and pace > 2) or (car.braking and abs(throttle) > 0.8 and pace > 15)
    skid = abs(sideways) * 3.2 + (13 + pace * 0.25 if locked else 0)
    sound.skid = 0.0 if model.floats or tracked else min(skid, 60.0)


def _nearest_wall(x: float, y: float, radius: float, walls: frozenset[int]) -> tuple[float, float] | None:
    """The offset to a circle's centre from the nearest point of wall that it overlaps."""
    nearest, least = None, radius * radius
    for probe_x in (x - radius, x + radius):
        for probe_y in (y - radius, y + radius):
            if ground_at(probe_x, probe_y) in walls:
                left, top = probe_x - probe_x % BLOCK_PIXELS, probe_y - probe_y % BLOCK_PIXELS
                dx, dy = x - clamp(x, left, left + BLOCK_PIXELS), y - clamp(y, top, top + BLOCK_PIXELS)
                if 0 < dx * dx + dy * dy < least:
                    nearest, least = (dx, dy), dx * dx + dy * dy
    return nearest


def walls_of(car: Vehicle) -> frozenset[int]:
    return SHORE if car.model.floats else WALLS


def shift(car: Vehicle, dx: float, dy: float) -> bool:
    """Move, unless that would put the car's centre in a wall."""
    if ground_at(car.x + dx, car.y + dy) in walls_of(car):
        return False
    car.x += dx
    car.y += dy
    return True


def _move(car: Vehicle, city: City) -> None:
    """Advance in hops no longer than the car's radius, so that no speed carries it through a wall."""
    walls = walls_of(car)
    hops = int(math.hypot(car.vx, car.vy) / car.radius) + 1
    arm_x, arm_y = math.cos(car.heading) * car.spine, math.sin(car.heading) * car.spine
    for _ in range(hops):
        if not shift(car, car.vx / hops, car.vy / hops):
            car.vx = car.vy = 0.0
        for end in (1, -1, 0) if car.spine > car.radius * 1.2 else (1, -1):
            offset = _nearest_wall(car.x + arm_x * end, car.y + arm_y * end, car.radius, walls)
            if offset:
                _bounce(car, city, offset, arm_x * end, arm_y * end)


def _bounce(car: Vehicle, city: City, offset: tuple[float, float], arm_x: float, arm_y: float) -> None:
    distance = math.hypot(*offset)
    normal_x, normal_y = offset[0] / distance, offset[1] / distance
    shift(car, normal_x * (car.radius - distance), normal_y * (car.radius - distance))
    impact = -(car.vx * normal_x + car.vy * normal_y)
    if impact <= 0:
        return
    _glance(car, normal_x, normal_y, arm_x, arm_y)
    push(car, normal_x * impact * (1 + _WALL_BOUNCE), normal_y * impact * (1 + _WALL_BOUNCE), arm_x, arm_y)
    if impact > 3 and city.frame >= car.quiet_until:
        car.quiet_until = city.frame + 5
        x, y = car.x + arm_x - offset[0], car.y + arm_y - offset[1]
        city.play(Shot.CRASH_WALL if impact > 6 else Shot.CRASH_LIGHT, x, y, car.owner)
        if impact > 22:
            city.play(Shot.GLASS, x, y, car.owner)
        city.show("spark", x, y)
        city.jolt(x, y, impact / 40)
        if impact > 6:
            car.hurt(city, (impact - 6) * 0.6)


def _glance(car: Vehicle, normal_x: float, normal_y: float, arm_x: float, arm_y: float) -> None:
    """Turn the end that touches along the wall. Left to its tyres, a car would only grind there."""
    side = arm_x * normal_y - arm_y * normal_x
    slant = math.atan2(-(arm_x * normal_x + arm_y * normal_y), abs(side))
    if 0 < slant < _HEAD_ON and arm_x * car.vx + arm_y * car.vy > 0:
        car.heading += math.copysign(min(slant, _GLANCE), side)


def push(car: Vehicle, dvx: float, dvy: float, arm_x: float, arm_y: float) -> None:
    """A blow that changes the velocity by (dvx, dvy), landing that far from the car's centre."""
    car.vx += dvx
    car.vy += dvy
    car.spin = clamp(car.spin + (arm_x * dvy - arm_y * dvx) * 1.6 / car.model.length**2, -0.3, 0.3)


def _ramp_under(car: Vehicle) -> tuple[float, float]:
    """The height of the ground, and how fast the car climbs it."""
    ramp = _RAMP_AT.get((int(car.x) >> 6, int(car.y) >> 6))
    if ramp is None:
        return 0.0, 0.0
    (dx, dy), rect = ramp.direction, ramp.rect
    length = ((rect.x1 - rect.x0) * abs(dx) + (rect.y1 - rect.y0) * abs(dy)) * BLOCK_PIXELS
    middle_x, middle_y = (rect.x0 + rect.x1) / 2 * BLOCK_PIXELS, (rect.y0 + rect.y1) / 2 * BLOCK_PIXELS
    share = 0.5 + ((car.x - middle_x) * dx + (car.y - middle_y) * dy) / length
    return share * _RAMP_HEIGHT, max(0.0, car.vx * dx + car.vy * dy) * 0.26


def _rise_and_fall(car: Vehicle, city: City) -> None:
    floor, launch = _ramp_under(car)
    car.climb -= GRAVITY
    car.altitude += car.climb
    if car.altitude > floor + (10 if floor else 0):
        car.sound.airborne = 1
        car.air_frames += 1
        return
    fall = -car.climb
    car.altitude, car.climb, car.sound.airborne = floor, launch, 0
    if not car.model.floats and ground_at(car.x, car.y) == _WATER:
        car.sink(city)
    elif car.air_frames > 3:
        city.play(Shot.CAR_LANDS, car.x, car.y, car.owner)
        city.show("dust", car.x, car.y)
        city.jolt(car.x, car.y, fall / 25)
        if fall > 13:
            car.hurt(city, (fall - 13) * 6)
        if car is city.player.ride:
            city.player.landed(car.air_frames)
    car.air_frames = 0
