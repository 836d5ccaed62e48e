"""Reading a runner into the snapshot that a window draws."""

from dataclasses import replace

from sandbox.assets.manifest import CUTSCENE, entries
from sandbox.engine.music import MusicState
from sandbox.engine.players.choose import PlayerOptions
from sandbox.runner import Runner
from sandbox.scenes.view import View
from sandbox.ui.messages import Output, Radio, Snapshot


def snapshot_of(runner: Runner) -> Snapshot:
    """Without what only live play has: a device, settings and notices."""
    output = Output(runner.player.name, describe(runner.player), device="none needed")
    return Snapshot(view=_view(runner), radio=_radio(runner), output=output)


def describe(player: PlayerOptions) -> str:
    if player.name == "miles":
        return f"1997 mixer, {player.bits}-bit"
    if player.name == "soft":
        return "3D software mixer"
    stereo = "HRTF for headphones" if player.hrtf else "stereo speakers"
    return f"OpenAL Soft, {stereo if player.channels == 2 else f'{player.channels} speakers'}"


def _view(runner: Runner) -> View:
    """A cutscene has a subtitle only when its speech is the built-in one, whose words are known."""
    view, sounds = runner.simulation.view(), runner.sounds
    if not (view.menu and view.menu.screen == "cutscene"):
        return view
    entry, install = entries(CUTSCENE)[runner.engine.cutscene.number], sounds.originals.install
    is_ours = not (sounds.replacement(entry) or (install and entry in install.streams))
    return replace(view, subtitle=entry.words) if is_ours else view


def _radio(runner: Runner) -> Radio:
    music, sounds = runner.engine.music, runner.sounds
    if music.playing_track is None:
        return Radio("paused" if music.state is MusicState.PAUSED else "off")
    track = sounds.track_name(music.playing_track)
    if music.sequential:
        return Radio("sequential", "", track, music.tuning)
    if music.state is MusicState.ON_FOOT:
        return Radio("on foot", "", track, music.tuning)
    return Radio("station", sounds.station_name(music.station), track, music.tuning)
