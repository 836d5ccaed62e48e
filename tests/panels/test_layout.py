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


def test_no_name_is_cut_short_in_the_smallest_window(play):
    rig = play("chase", size=SIZES[0], player="soft")
    rig.listen(7)
    rig.draw()
    rig.press("F3")
    written = {text for _ in range(12) if len(rig.listen(0.25)) for text, _ in rig.writing()}
    assert any(text.startswith("district_") for text in written)
    assert [text for text in written if text.endswith("…")] == []


def test_tags_on_the_street_keep_apart(play):
    class Street(pygame.Surface):
        def fblits(self, tags):
            self.places = [place for _, place in tags]

    rig = play("crowd", player="openal")
    rig.surface = Street(SIZES[0], depth=32)
    rig.draw()
    rig.press("F3", "Y")
    for _ in range(20):
        rig.draw()
    pills = [place.inflate(-2, -place.height // 2) for place in rig.surface.places]
    assert 15 < len(pills) < len(rig.session._panel._spots)
    assert not any(a.colliderect(b) for a, b in combinations(pills, 2))


@pytest.mark.parametrize("keys", [["F2"], ["F4", "space"], ["F4", "Q", "Q", "Q", "space"], ["F4", *"EEEE"]])
def test_no_text_of_the_other_panels_overlaps_or_leaves_them(play, keys):
    rig = play("flyby", player="openal", device="A device with a very long name " * 4)
    rig.draw()
    rig.press(*keys)
    rig.until(lambda snapshot: not snapshot.browsing or snapshot.browsing.thumbnails)
    assert_tidy(rig)
