from dataclasses import replace
from itertools import combinations
from typing import get_args

import numpy as np
import pygame
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from sandbox.errors import SandboxError
from sandbox.scenes import builtin_scenes
from sandbox.scenes.city_map import ATTRACTIONS
from sandbox.scenes.models import MODELS
from sandbox.scenes.view import EffectKind, EffectView, MenuItem, MenuView, PersonView
from sandbox.ui.draw import sprites
from sandbox.ui.draw.menus import draw_loading
from sandbox.ui.draw.style import AMBER, Style
from sandbox.ui.draw.vehicle_art import vehicle
from sandbox.ui.messages import Loading, Notice, Output, Radio, Snapshot
from sandbox.ui.screenshot import save_screenshot
from sandbox.ui.snapshot import snapshot_of
from tests.scenes.rig import Game
from tests.window.rig import ROAD, STEP_SECONDS, TUNNEL, Screen, car, pixels_near, view

MAGENTA = (255, 0, 255)
SIZES = [(640, 400), (1280, 720), (700, 1100), (1920, 1080)]


@pytest.fixture
def written(monkeypatch):
    """(text, place) of all that is written on the screen itself."""
    lines, write = [], Style.write

    def noting(style, text, *arguments, **options):
        place = write(style, text, *arguments, **options)
        if text and not style.surface.get_flags() & pygame.SRCALPHA:
            lines.append((text, place))
        return place

    monkeypatch.setattr(Style, "write", noting)
    return lines


def assert_tidy(written, area):
    assert written
    assert [text for text, place in written if not area.contains(place)] == []
    assert [
        (a, b) for (a, here), (b, there) in combinations(written, 2) if here.inflate(0, -4).colliderect(there)
    ] == []


def test_a_car_is_drawn_where_it_is_and_as_it_points():
    screen = Screen()
    pixels = screen.show(view(vehicles=(car(colour=MAGENTA, x=ROAD["x"] + 200, heading=np.pi / 2),)))
    across, down = np.nonzero(np.abs(pixels - MAGENTA).max(axis=-1) < 60)
    assert (across.mean(), down.mean()) == pytest.approx(
        screen.frame.camera.to_screen(ROAD["x"] + 200, ROAD["y"]), abs=6
    )
    assert np.ptp(down) > 1.8 * np.ptp(across)


def test_no_two_models_look_alike_even_in_the_same_paint():
    screen = Screen()
    one_of_each_shape = {model.shape: name for name, model in MODELS.items()}.values()
    pictures = {
        name: screen.around(screen.show(view(vehicles=(car(name, colour=(52, 104, 208)),))), **ROAD, reach=70)
        for name in one_of_each_shape
    }
    for a, b in combinations(pictures, 2):
        assert (np.abs(pictures[a] - pictures[b]).max(axis=-1) > 40).sum() > 250, (a, b)


def test_the_tunnel_hides_a_car_until_the_player_goes_under():
    screen, hidden = Screen(), (car(colour=MAGENTA, **TUNNEL),)
    seen = [pixels_near(screen.show(view(x=TUNNEL["x"], y=TUNNEL["y"] + 280, vehicles=hidden)), MAGENTA, 70)]
    for step in range(1, 9):
        seen.append(
            pixels_near(
                screen.show(view(**TUNNEL, seconds=step * STEP_SECONDS, vehicles=hidden)), MAGENTA, 70
            )
        )
    assert seen[0] == seen[1] == 0
    assert seen[-1] > 300


def test_the_camera_pulls_back_and_looks_ahead_at_speed():
    still, fast = Screen(), Screen()
    still.show(view())
    fast.show(view(vx=43))
    assert fast.frame.camera.scale < 0.7 * still.frame.camera.scale
    assert fast.frame.camera.to_screen(**ROAD)[0] < 0.35 * 1280
    assert fast.frame.camera.to_world(fast.frame.camera.to_screen(10, 20)) == pytest.approx((10, 20))


def test_distant_traffic_fades_in_and_out():
    screen, far = Screen(), car(colour=MAGENTA, x=ROAD["x"] + 700)

    def patch(step, *vehicles):
        pixels = screen.show(view(seconds=step * STEP_SECONDS, vx=30, vehicles=vehicles))
        return screen.around(pixels, far.x, far.y, reach=10)[..., 0].mean()

    empty = patch(0)
    coming, going = [patch(step, far) for step in range(1, 11)], [patch(step) for step in range(11, 21)]
    assert empty < coming[0] < coming[4] < coming[9] > going[0] > going[4] > going[9] == empty


def test_distant_people_fade_in_too():
    screen, far = Screen(), PersonView(9, ROAD["x"] + 700, ROAD["y"], 0, "stand", "walker", MAGENTA)
    pictures = (
        screen.show(view(seconds=step * STEP_SECONDS, vx=30, people=(far,) * bool(step)))
        for step in range(11)
    )
    red = [screen.around(pixels, far.x, far.y, reach=6)[..., 0].mean() for pixels in pictures]
    assert red[0] < red[1] < red[5] < red[10]


def test_the_player_shows_through_a_tree():
    x, y = 79.5 * 64, 40.5 * 64
    screen, under = Screen(), view(x=x, y=y)
    empty = screen.around(screen.show(under), x, y, reach=8)
    driven = screen.around(screen.show(replace(under, vehicles=(car(colour=MAGENTA, x=x, y=y),))), x, y, 8)
    assert np.abs(driven - empty).mean() > 20


def test_a_panel_can_ask_to_see_farther():
    panel, screen = SidePanel(), Screen()
    panel.reach = lambda: 1100
    screen.show(view(vx=30), panel=panel)
    for dx, dy in ((1090, 0), (-1090, 0), (0, 1090), (0, -1090)):
        assert screen.frame.free.collidepoint(screen.frame.camera.to_screen(ROAD["x"] + dx, ROAD["y"] + dy))


def test_a_skid_leaves_marks_that_fade_in_the_end():
    screen = Screen((640, 400))
    clean = screen.around(screen.show(view()), **ROAD, reach=20).sum()
    for step in range(12):
        screen.show(
            view(seconds=step * STEP_SECONDS, vehicles=(car(x=ROAD["x"] + 20 * (step - 6), skidding=True),))
        )
    later = [screen.around(screen.show(view(seconds=n / 4)), **ROAD, reach=20).sum() for n in range(3, 90)]
    assert later[10] < 0.98 * clean
    assert later[-1] == clean


@pytest.mark.parametrize(
    "state",
    [
        {"braking": True},
        {"flashing": True},
        {"honking": True},
        {"burning": True},
        {"wrecked": True},
        {"damage": 60},
        {"altitude": 60},
    ],
)
def test_what_a_car_is_doing_shows(state):
    screen = Screen((640, 400))
    plain, changed = (screen.show(view(vehicles=(car("police", **changes),))) for changes in ({}, state))
    assert (np.abs(plain - changed).max(axis=-1) > 20).sum() > 5


@pytest.mark.parametrize("kind", get_args(EffectKind))
def test_every_effect_shows_and_can_be_drawn_at_any_age(kind):
    screen = Screen((640, 400))
    plain = screen.show(view())
    effects = [EffectView(1, kind, *ROAD.values(), ROAD["x"] + 90, ROAD["y"], age, 4) for age in range(5)]
    assert [(screen.show(view(effects=(effect,))) != plain).any() for effect in effects][:3] == [True] * 3


def test_the_hud_names_the_station_the_player_and_what_is_wrong(written):
    snapshot = Snapshot(
        view=view(), radio=Radio("station", "Dock FM", "A Song"), output=Output("soft", device="Speakers")
    )
    Screen().show(snapshot)
    said = {text for text, _ in written}
    assert {"Dock FM", "A Song", "soft", "next player", "handbrake"} <= said
    assert "silent: no audio device" not in said

    written.clear()
    radio, notices = snapshot.radio._replace(tuning=True), (Notice("Saved"),)
    Screen().show(Snapshot(view=view(radio_note="No radio on foot"), radio=radio, notices=notices))
    assert {"tuning…", "No radio on foot", "silent: no audio device", "Saved"} <= {
        text for text, _ in written
    }


class SidePanel:
    def side_width(self, style):
        return style.surface.width // 3

    def reach(self):
        return 0

    def draw_on_map(self, frame):
        frame.style.surface.fill(MAGENTA, (0, 0, frame.style.surface.width, 1))

    def draw(self, frame):
        pass


@pytest.mark.parametrize("panel", [None, SidePanel()], ids=["alone", "beside a panel"])
@pytest.mark.parametrize("size", SIZES, ids=str)
def test_no_text_of_a_full_hud_overlaps_or_is_cut_off(written, size, panel):
    busy = view(
        ride_name="fire engine", district="Golden Gardens", wanted=3, score=125000, speed=43,
        hint="On fire! Enter: get out    R: repair", radio_note="This station has one track",
        subtitle="Scanner: 10-35 (shooting) in north-west Market Square", banner="Busted",
        pager="Get to the marker in Golden Gardens", countdown=75,
    )  # fmt: skip
    radio = Radio("station", "A station with a very long name indeed", "W" * 200)
    output = Output("openal", "OpenAL Soft, HRTF for headphones")
    notices = (Notice("Saved the drive as drive-1.toml"), Notice("song.xyz: not a sound file", True))
    screen = Screen(size)
    pixels = screen.show(
        Snapshot(view=busy, radio=radio, output=output, notices=notices, recording=True), panel=panel
    )
    assert_tidy(written, screen.frame.free)
    assert not pixels[screen.frame.free.right :].any()
    assert screen.frame.camera.to_screen(**ROAD) == pytest.approx(screen.frame.free.center, abs=1)


@pytest.mark.parametrize("size", SIZES[:2], ids=str)
def test_a_menu_shows_its_items_and_lights_the_chosen_one(written, size):
    items = tuple(MenuItem(f"Item {n}", str(n), "A note that says a little more" * (n % 2)) for n in range(7))
    screen = Screen(size)
    pixels = screen.show(view(in_street=False, menu=MenuView("title", "Sound Sandbox", items, selected=4)))
    assert_tidy(written, screen.frame.free)
    lit = [
        text
        for text, place in written
        if text.startswith("Item") and tuple(pixels[place.left - 4, place.centery]) == AMBER
    ]
    assert lit == ["Item 4"]


@pytest.mark.parametrize("size", SIZES[:3], ids=str)
def test_no_text_of_the_help_overlaps_or_is_cut_off(monkeypatch, size):
    lines, write = [], Style.write

    def noting(style, text, *arguments, **options):
        place = write(style, text, *arguments, **options)
        if text and style.surface.width > size[0] / 2:
            lines.append((text, place))
            areas.append(style.surface.get_rect())
        return place

    areas = []
    monkeypatch.setattr(Style, "write", noting)
    Screen(size).show(view(), show_help=True)
    assert_tidy(lines, areas[0])


@pytest.mark.parametrize("size", [SIZES[1], (700, 440)], ids=str)
def test_a_banner_does_not_hide_a_car_that_speeds_down_the_screen(size):
    fast = view(vy=43, vehicles=(car(colour=MAGENTA),))
    plain, bannered = (Screen(size).show(replace(fast, banner=text)) for text in ("", ATTRACTIONS[0].title))
    assert pixels_near(bannered, MAGENTA) == pixels_near(plain, MAGENTA) > 0


@settings(max_examples=25)
@given(text=st.text(st.characters(), max_size=80))
def test_any_text_wraps_and_fits_within_its_width(text):
    style = Style(pygame.Surface((1280, 720), depth=32))
    for line in (*style.wrap(text + "\0\ud800", 14, 120), style.fit(text, 14, 120)):
        assert style.write(line, (0, 0)).width <= 120


def test_the_progress_bar_fills():
    def amber(loading):
        surface = pygame.Surface((640, 400), depth=32)
        draw_loading(Style(surface), loading)
        return pixels_near(pygame.surfarray.array3d(surface)[:, 200:], AMBER)

    assert amber(None) == 0 < 3 * amber(Loading(1, 4)) < amber(Loading(4, 4))


def test_sprites_are_kept_within_their_limit(monkeypatch):
    monkeypatch.setattr(sprites, "CACHE_BYTES", 1 << 20)
    kept, surface = sprites.Sprites(), pygame.Surface((200, 200), depth=32)
    for turn in range(100):
        kept.stamp(surface, (vehicle, "bus", MAGENTA, True, 0, False), (100, 100), 1.0, turn / 16)
    assert 1 << 19 < kept.bytes <= 1 << 20


def test_every_attraction_and_scene_paints_the_whole_window():
    screen = Screen((640, 400))

    def gaps(game):
        screen.surface.fill(MAGENTA)
        snapshot = snapshot_of(game.runner)
        return pixels_near(screen.show(replace(snapshot, view=replace(snapshot.view, cuts=-1))), MAGENTA, 1)

    game = Game("city")
    for place in ATTRACTIONS:
        game.hold(0.1, attraction=place.name)
        game.hold(1, throttle=1, fire=True, horn=True)
        assert gaps(game) == 0, place.name
    for name in builtin_scenes():
        game = Game(name)
        game.hold(0.5)
        assert gaps(game) == 0, name


@pytest.mark.parametrize("corner", [(0, 0), (124 * 64, 0), (0, 124 * 64), (124 * 64, 124 * 64)])
def test_there_is_land_or_sea_beyond_each_corner_of_the_map(corner):
    screen = Screen((1600, 400))
    screen.surface.fill(MAGENTA)
    assert pixels_near(screen.show(view(x=corner[0], y=corner[1], vx=43)), MAGENTA, 1) == 0


def test_a_screenshot_needs_no_display_and_is_written_whole_or_not_at_all(tmp_path):
    snapshot = Snapshot(view=view(vehicles=(car(colour=MAGENTA),)))
    save_screenshot(snapshot, tmp_path / "é.png", (800, 600))
    image = pygame.image.load(tmp_path / "é.png")
    assert image.size == (800, 600)
    assert pixels_near(pygame.surfarray.array3d(image), MAGENTA) > 100
    with pytest.raises(SandboxError, match="cannot be written"):
        save_screenshot(snapshot, tmp_path / "missing" / "a.png")
    assert [path.name for path in tmp_path.iterdir()] == ["é.png"]
