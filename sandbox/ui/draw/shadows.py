"""Sun and shade. They are painted on a picture of their own, by which the ground is then multiplied, so
that shadows which overlap are no darker than one."""

from pygame import Rect, Surface, draw

from sandbox.scenes import city_map
from sandbox.scenes.city_map import BLOCK_PIXELS, Building
from sandbox.scenes.models import CARRIAGE_SIZE, JIB_HEIGHT, JIB_LENGTH, MODELS, ROTOR_RADIUS
from sandbox.scenes.terrain import Point
from sandbox.scenes.view import View
from sandbox.ui.draw.actors import offset
from sandbox.ui.draw.camera import Camera
from sandbox.ui.draw.furniture import Fixture
from sandbox.ui.draw.machines import COUNTER_JIB
from sandbox.ui.draw.skyline import COVER_HEIGHT, STOREY_HEIGHT, screen_rect
from sandbox.ui.draw.style import mix

SUN, SHADE, GLOOM, LAMPLIGHT = (255, 251, 240), (158, 164, 198), (92, 94, 128), (236, 214, 168)
SLANT = 0.5
"""How far a shadow falls to the right, and as far down, for each pixel of height."""
_OUTLINE = ((1, 0.6), (0.86, 1), (-0.9, 1), (-1, 0.7), (-1, -0.7), (-0.9, -1), (0.86, -1), (1, -0.6))
_HULL = ((1, 0), (0.55, 0.75), (0, 1), (-1, 0.85), (-1, -0.85), (0, -1), (0.55, -0.75))


def _cast(
    light: Surface,
    camera: Camera,
    pose: tuple[float, float, float],
    height: float,
    size: Point,
    outline: tuple[Point, ...] = _OUTLINE,
) -> None:
    x, y = camera.to_screen(pose[0] + SLANT * height, pose[1] + SLANT * height)
    ahead_x, ahead_y = offset(0, 0, pose[2], camera.scale / 2)
    length, width = size
    corners = [
        (x + u * length * ahead_x - v * width * ahead_y, y + u * length * ahead_y + v * width * ahead_x)
        for u, v in outline
    ]
    draw.polygon(light, SHADE, corners)


def _cast_fixture(light: Surface, camera: Camera, fixture: Fixture) -> None:
    x, y = fixture.x * BLOCK_PIXELS, fixture.y * BLOCK_PIXELS
    top = camera.to_screen(x + SLANT * fixture.height, y + SLANT * fixture.height)
    length, width = fixture.shade
    if fixture.post:
        draw.line(light, SHADE, camera.to_screen(x, y), top, max(1, round(4 * camera.scale)))
    if length == width:
        draw.circle(light, SHADE, top, length / 2 * camera.scale)
    else:
        _cast(light, camera, (x, y, fixture.heading), fixture.height, fixture.shade)


def _cast_machines(light: Surface, camera: Camera, view: View) -> None:
    for train in view.trains:
        for carriage in train.carriages:
            _cast(light, camera, carriage, 18, CARRIAGE_SIZE)
    for crane in view.cranes:
        middle = offset(crane.x, crane.y, crane.heading, (JIB_LENGTH - COUNTER_JIB) / 2)
        _cast(light, camera, (*middle, crane.heading), JIB_HEIGHT, (JIB_LENGTH + COUNTER_JIB, 16))
        top = camera.to_screen(crane.x + SLANT * JIB_HEIGHT, crane.y + SLANT * JIB_HEIGHT)
        draw.line(light, SHADE, camera.to_screen(crane.x, crane.y), top, round(44 * camera.scale))
        # Straight below the hook, where it shows what the hook would catch.
        hook = camera.to_screen(*offset(crane.x, crane.y, crane.heading, crane.reach))
        draw.circle(light, SHADE, hook, 13 * camera.scale)
    if heli := view.heli:
        height = heli.altitude + 14
        _cast(light, camera, (*offset(heli.x, heli.y, heli.heading, 4), heli.heading), height, (64, 32))
        _cast(light, camera, (*offset(heli.x, heli.y, heli.heading, -50), heli.heading), height, (66, 8))
        for quarter in (0, 1.571):
            _cast(light, camera, (heli.x, heli.y, heli.rotor_angle + quarter), height, (2 * ROTOR_RADIUS, 4))


def _light_tunnel(light: Surface, camera: Camera, view: View, area: Rect) -> None:
    clip = light.get_clip()
    light.set_clip(area.clip(clip))
    light.fill(GLOOM)
    for car in view.vehicles:
        if car.driven and not car.wrecked:
            nose = MODELS[car.model].length / 2
            for reach, share in ((190, 0.2), (150, 0.42), (105, 0.7), (60, 1.0)):
                spread = 12 + reach * 0.2
                beam = (
                    (0, -11),
                    (0.85 * reach, -spread),
                    (reach, -spread / 2),
                    (reach, spread / 2),
                    (0.85 * reach, spread),
                    (0, 11),
                )
                corners = [camera.to_screen(*offset(car.x, car.y, car.heading, nose + u, v)) for u, v in beam]
                draw.polygon(light, mix(GLOOM, LAMPLIGHT, share), corners)
    light.set_clip(clip)


def paint_light(
    light: Surface,
    camera: Camera,
    view: View,
    buildings: list[tuple[Building, Rect]],
    fixtures: list[Fixture],
) -> None:
    """Shade a picture filled with `SUN`. `view` holds what is in sight, and `buildings` their feet."""
    fall = SLANT * camera.scale
    for building, foot in buildings:
        far = foot.move([round(building.storeys * STOREY_HEIGHT * fall)] * 2)
        draw.polygon(
            light,
            SHADE,
            (foot.topleft, foot.topright, far.topright, far.bottomright, far.bottomleft, foot.bottomleft),
        )
    for fixture in fixtures:
        _cast_fixture(light, camera, fixture)
    for car in view.vehicles:
        model = MODELS[car.model]
        if car.altitude >= 0:
            pose, height = (car.x, car.y, car.heading), car.altitude + model.width / 4
            _cast(
                light, camera, pose, height, (model.length, model.width), _HULL if model.floats else _OUTLINE
            )
    for person in view.people:
        if person.pose != "down":
            _cast(light, camera, (person.x, person.y, 0.785), 12, (22, 12))
    for box in view.crates:
        _cast(light, camera, (box.x, box.y, 0), 10, (27, 27))
    _cast_machines(light, camera, view)
    for cover in city_map.ROOFS:
        area = screen_rect(camera, cover.rect)
        draw.rect(light, SHADE, area.move([round(COVER_HEIGHT * fall)] * 2))
        if cover.kind == "tunnel" and area.colliderect(light.get_clip()):
            _light_tunnel(light, camera, view, area)
