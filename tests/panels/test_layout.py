from itertools import combinations

import pygame
import pytest

SIZES = [(640, 400), (800, 600), (1000, 500), (1280, 720), (700, 1000), (1920, 1080)]


def assert_tidy(rig, sizes=SIZES):
    for size in sizes:
        rig.surface = pygame.Surface(size, depth=32)
        rig.draw()
        written = rig.writing()
        assert len(written) > 15
        area = rig.session._panel._sheet.area
        assert [text for text, place in written if not area.contains(place)] == [], size
        # A line's box has a little room above and below its letters.
        inked = [(text, place.inflate(0, -place.height // 5)) for text, place in written]
        assert [(a[0], b[0]) for a, b in combinations(inked, 2) if a[1].colliderect(b[1])] == [], size


@pytest.mark.parametrize(("name", "seconds"), [("crowd", 2), ("chase", 9), ("frontend", 1)])
def test_no_text_of_the_inspector_overlaps_or_leaves_it(play, name, seconds):
    rig = play(name)
    rig.draw()
    rig.press("F3")
    rig.listen(seconds)
    assert_tidy(rig)
    rig.press("tab")
    assert_tidy(rig)
    rig.press("tab", "comma")
    assert_tidy(rig, [(640, 400), (1280, 720)])


@pytest.mark.parametrize("keys", [["F2"], ["F4", "space"], ["F4", "Q", "Q", "Q", "space"], ["F4", *"EEEE"]])
def test_no_text_of_the_other_panels_overlaps_or_leaves_them(play, keys):
    rig = play("flyby", player="openal", device="A device with a very long name " * 4)
    rig.draw()
    rig.press(*keys)
    rig.until(lambda snapshot: not snapshot.browsing or snapshot.browsing.thumbnails)
    assert_tidy(rig)
