from pathlib import Path

import pygame

from sandbox.ui.settings import Settings, load_settings, save_settings, settings_path
from tests.panels.rig import scene


def opened(play, **keywords):
    rig = play(scene(), **keywords)
    rig.draw()
    rig.press("F2")
    return rig


def test_choices_take_effect_and_are_remembered(play):
    rig = opened(play)
    rig.click_on("openal")
    rig.press("down", "right", "down", "right", "down", "left")
    assert load_settings() == Settings(player="openal", hrtf="on", reverb=False, compressor=False)
    player = rig.runner.player
    assert (player.name, player.hrtf, player.reverb, player.compressor) == ("openal", True, False, False)


def test_flags_and_tab_do_not_leak_into_the_file(play):
    save_settings(Settings(hrtf="off", device="Desk speakers"))
    rig = opened(play, hrtf="on", reverb=False, device="Desk speakers")
    rig.press("tab")
    assert [text for text, _ in rig.writing()].count("this run only") == 3
    rig.click_on("off", index=-1)
    assert load_settings() == Settings(hrtf="off", device="Desk speakers", compressor=False)
    assert rig.snapshot.settings == Settings(
        player="soft", hrtf="on", reverb=False, compressor=False, device="Desk speakers"
    )


def test_looking_writes_nothing(play):
    rig = opened(play, player="soft")
    rig.press("down", "up", "escape")
    assert not settings_path().exists()


def test_two_choices_between_snapshots_both_hold(play):
    rig = opened(play)
    for key in (pygame.KSCAN_RIGHT, pygame.KSCAN_RIGHT, pygame.KSCAN_DOWN, pygame.KSCAN_LEFT):
        rig.session.handle(pygame.Event(pygame.KEYDOWN, scancode=key, mod=0, unicode=""))
    assert rig.snapshot.settings == load_settings() == Settings(player="openal", hrtf="off")


def test_a_missing_device_is_shown_and_can_be_given_up(play):
    save_settings(Settings(device="Old headset"))
    rig = opened(play, device="Old headset")
    assert "Old headset (not plugged in)" in [text for text, _ in rig.writing()]
    rig.click_on("The system's default")
    assert load_settings().device == rig.snapshot.settings.device == ""


def test_a_choice_that_cannot_be_saved_holds_and_says_so(play):
    Path("config").write_text("in the folder's way")
    rig = opened(play)
    rig.click_on("soft")
    assert "cannot be written" in " ".join(text for text, _ in rig.writing())
    assert rig.runner.player.name == "soft"
