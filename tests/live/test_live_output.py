import os
from pathlib import Path

import numpy as np
import pytest
import soundfile

from sandbox.assets.manifest import find
from sandbox.engine.samples import Sample
from sandbox.options import RunOptions
from sandbox.scenes.controls import Controls, Press
from sandbox.ui.messages import Dropped, NextPlayer, SaveDrive, SaveRecent
from sandbox.ui.settings import Settings, load_settings, save_settings, settings_path
from tests.live.pulse import RATE_HZ, wait_for

IDLING = """format = 1
seconds = 600
music = "{music}"
[player]
in = "car"
[[car]]
name = "car"
model = "saloon"
position = [14, 72.5]
engine = {engine}
"""


def play_on(link, seconds):
    until = link.latest().view.seconds + seconds
    wait_for(lambda: link.latest().view.seconds > until)


def notice(link, words):
    return wait_for(lambda: next((note for note in link.latest().notices if words in note.text), None))


def saved_sound(link):
    link.send(SaveRecent())
    path = wait_for(lambda: next(Path().glob("sound-*.wav"), None))
    pcm, rate_hz = soundfile.read(path, dtype="int16")
    path.unlink()
    return pcm, rate_hz


def write_tone(path, hz, rate_hz=22050, rise=0):
    """Eight seconds that rise by `rise` Hz in each."""
    seconds = np.arange(8 * rate_hz) / rate_hz
    path.parent.mkdir(parents=True, exist_ok=True)
    soundfile.write(path, 0.3 * np.sin(2 * np.pi * (hz + rise / 2 * seconds) * seconds), rate_hz)


def last_hz(link):
    """The strongest frequency of the last quarter second."""
    pcm, rate_hz = saved_sound(link)
    return np.abs(np.fft.rfft(pcm[-rate_hz // 4 :].sum(axis=1), rate_hz)).argmax()


def write_scene(music="off", engine=0):
    Path("idling.toml").write_text(IDLING.format(music=music, engine=engine))
    return "idling.toml"


def test_sdl_is_handed_the_bytes_that_render_writes(cli, tmp_path):
    assert cli("render", "radio", "--seconds", 10).returncode == 0
    rendered = soundfile.read(tmp_path / "radio.wav", dtype="int16")[0].tobytes().strip(b"\0")

    def played():
        environment = {"SDL_VIDEODRIVER": "dummy", "SDL_AUDIODRIVER": "disk", "SDL_DISKAUDIOFILE": "sdl.raw"}
        done = cli("play", "radio", "--seconds", 10, **environment)
        assert (done.returncode, done.stdout, done.stderr) == (0, "", "")
        return (tmp_path / "sdl.raw").read_bytes().strip(b"\0")

    # An overloaded test machine can starve any program into a gap.
    assert len(rendered) > 700_000 and any(played() == rendered for _ in range(3))


def test_with_no_display_it_renders_a_drive_and_says_what_sounded(cli, monkeypatch, linux):
    for name in ("DISPLAY", "WAYLAND_DISPLAY", "SDL_VIDEODRIVER", "XDG_RUNTIME_DIR"):
        monkeypatch.delenv(name, raising=False)
    done = cli("--seconds", 20)
    path = Path(done.stdout.partition(".wav")[0] + ".wav")
    assert done.returncode == 0 and "no display" in done.stderr and "siren" in done.stdout
    assert path.is_relative_to(os.environ["SANDBOX_CACHE"]) and soundfile.read(path)[0].any()


def test_the_key_goes_round_the_players_without_a_click_or_losing_the_musics_place(pulse, start_game):
    write_tone(Path("mod/Music/Track9.wav"), 200, rise=50)
    Path("walk.toml").write_text("format = 1\ntrack = 8\n[player]\nposition = [62, 74.5]\n")
    pulse.start()
    link = start_game("walk.toml", environment=pulse.environment, options=RunOptions(mod=Path("mod")))
    for name in ("soft", "openal", "miles"):
        play_on(link, 0.6)
        link.send(NextPlayer())
        wait_for(lambda name=name: link.latest().output.player == name)
    play_on(link, 0.6)

    pcm, rate_hz = saved_sound(link)
    left = pcm[rate_hz // 10 : -rate_hz // 10, 0].astype(float)
    # A tone under 500 Hz moves by under a fifteenth of its peak in a frame; a click is a bigger jump.
    assert rate_hz == RATE_HZ and np.abs(np.diff(left)).max() < np.abs(left).max() / 10
    quarters = left[: len(left) // 12000 * 12000].reshape(-1, 12000)
    pitches = np.abs(np.fft.rfft(quarters * np.hanning(12000), RATE_HZ)).argmax(axis=1)
    assert pitches == pytest.approx(200 + 50 * (0.225 + np.arange(len(pitches)) / 4), abs=8)


def test_openal_follows_headphones_and_speakers_as_they_are_plugged_in_and_pulled_out(pulse, start_game):
    pulse.start()
    link = start_game(environment=pulse.environment, settings=Settings(player="openal"))
    for name, channels, description in (("USB_Headset", 2, "HRTF"), ("Receiver", 6, "6 speakers")):
        module = pulse.plug_in(name, channels)
        wait_for(lambda description=description: description in link.latest().output.description)
        with pulse.listening(name) as heard:
            wait_for(lambda heard=heard: heard().any())
        pulse.pull_out(module)
        wait_for(lambda: "stereo speakers" in link.latest().output.description)
    with pulse.listening() as heard:
        wait_for(lambda: heard().any())


def test_a_chosen_device_is_used_while_it_is_there(pulse, start_game):
    pulse.start()
    pulse.plug_in("television")
    link = start_game(environment=pulse.environment, settings=Settings(device="speakers"))
    with pulse.listening("speakers") as heard:
        wait_for(lambda: heard().any())
    link.send(Settings(device="one that has gone"))
    with pulse.listening("television") as heard:
        wait_for(lambda: heard().any())


def test_when_openal_cannot_start_it_says_why_and_plays_soft(start_game):
    environment = {"SDL_AUDIODRIVER": "dummy", "SANDBOX_OPENAL": "no-such-library"}
    link = start_game(environment=environment, settings=Settings(player="openal"))
    assert "no-such-library" in notice(link, "soft instead").text
    assert link.latest().output.player == "soft"


def test_a_saved_drive_renders_to_what_was_played(start_game, cli):
    link = start_game("city")
    for controls in (Controls(throttle=1), Controls(steer=0.5, horn=True, presses=(Press.NEXT_STATION,))):
        link.send(controls)
        play_on(link, 0.7)
    link.send(SaveDrive())
    played, _ = saved_sound(link)
    assert cli("render", next(Path().glob("drive-*.toml")), "-o", "again.wav").returncode == 0
    again, _ = soundfile.read("again.wav", dtype="int16")
    assert len(again) > 1.4 * 22050 and np.array_equal(again, played[: len(again)])


def test_a_saved_sample_is_heard_with_the_window_inactive_and_a_broken_one_is_not(start_game):
    Path("mod").mkdir()
    link = start_game(write_scene(), options=RunOptions(mod=Path("mod")), record=Path("drive.toml"))
    link.send(Controls(presses=(Press.FOCUS_LOST, Press.HORN)))
    engine_rate_hz = find("LEVEL", Sample.FIRST_ENGINE).rate_hz
    write_tone(Path("mod/045.wav"), 1000)
    notice(link, "The recording ends here")
    play_on(link, 0.5)
    assert last_hz(link) == pytest.approx(1000 * 18000 / engine_rate_hz, rel=0.01)
    Path("mod/045.wav").write_bytes(b"RIFF")
    assert wait_for(
        lambda: [note for note in link.latest().notices if note.problem and "045.wav" in note.text]
    )
    play_on(link, 0.3)
    assert last_hz(link) == pytest.approx(1000 * 18000 / engine_rate_hz, rel=0.01)


def test_a_saved_scene_starts_again_and_a_broken_one_plays_on(start_game):
    link = start_game(write_scene())
    play_on(link, 0.5)
    before = last_hz(link)
    write_scene(engine="")
    assert notice(link, "not valid TOML").problem
    write_scene(engine=9)
    notice(link, "starts again")
    play_on(link, 0.4)
    assert last_hz(link) > 1.5 * before


def test_a_dropped_song_joins_the_radio_and_is_played(start_game):
    write_tone(Path("My Song.flac"), 2000, 44100)
    link = start_game(write_scene("radio"))
    link.send(Dropped(Path("My Song.flac")))
    wait_for(lambda: link.latest().radio.track == "My Song" and not link.latest().radio.tuning)
    play_on(link, 0.4)
    assert last_hz(link) == pytest.approx(2000, abs=5)


def test_settings_come_back_as_they_were_saved(monkeypatch, tmp_path):
    monkeypatch.setenv("SANDBOX_CONFIG", str(tmp_path / "new"))
    assert load_settings() == Settings()
    settings = Settings(player="openal", hrtf="on", reverb=False, device='Zoë\'s "🎧" \\ \n')
    save_settings(settings)
    assert load_settings() == settings
    settings_path().write_bytes(b"\xef\xbb\xbfformat = 1\r\n\r\nplayer = 'soft'\r\n")
    assert load_settings() == Settings(player="soft")
