"""The game in the audio process: what the window's requests do, and what it is told in return."""

import time
from dataclasses import replace
from functools import partial
from pathlib import Path

from sandbox.api.loading import load_scene
from sandbox.assets.manifest import find
from sandbox.assets.news import News
from sandbox.assets.watch import Watcher
from sandbox.atomic import unused_path
from sandbox.engine.players.choose import PLAYER_NAMES
from sandbox.runner import Runner
from sandbox.scenes import Recording
from sandbox.scenes.controls import FOCUS_PRESSES, Controls
from sandbox.scenes.scene import Scene
from sandbox.scenes.scene_file import BUILTIN_NAMES
from sandbox.ui.browser.report import Restore
from sandbox.ui.chores import Chore, Chores, Finish
from sandbox.ui.live_output import LiveOutput
from sandbox.ui.live_panels import LivePanels
from sandbox.ui.messages import Dropped, NextPlayer, SaveDrive, SaveRecent, Snapshot, Start
from sandbox.ui.notices import Notices
from sandbox.ui.recent_audio import Piece, save_pieces
from sandbox.ui.settings import Settings
from sandbox.ui.snapshot import snapshot_of

CLOSING_SECONDS = 4.0


class LiveGame:
    def __init__(self, start: Start, runner: Runner, output: LiveOutput, notices: Notices) -> None:
        self._start = start
        self._runner = runner
        self._output = output
        self._notices = notices
        self._begin_recording()
        self._record_path: Path | None = start.record
        watching: list[Chore] = [lambda: self._hear(runner.sounds.refresh())]
        if start.scene not in BUILTIN_NAMES:
            watching.append(partial(self._reread_scene, Watcher(lambda: [Path(start.scene)])))
        # An editor has the focus while files are saved, and the point is to hear them.
        self._plays_unfocused = start.options.mod is not None or len(watching) > 1
        self._chores = Chores(when_idle=watching, complain=notices.complain)
        self._panels = LivePanels(runner, output, self._chores.add)

    def handle(self, request: object) -> None:
        output = self._output
        match request:
            case Controls(presses=presses):
                if self._plays_unfocused or output.paused:
                    request = replace(request, presses=tuple(p for p in presses if p not in FOCUS_PRESSES))
                self._runner.control(request)
            case Settings():
                output.settings = request
            case NextPlayer():
                following = PLAYER_NAMES[(PLAYER_NAMES.index(output.settings.player) + 1) % len(PLAYER_NAMES)]
                output.settings = replace(output.settings, player=following)
            case SaveDrive():
                self._chores.add(self._saving_drive(_new_file("drive", ".toml")))
            case SaveRecent():
                self._chores.add(partial(self._save_recent, output.recent.pieces()))
            case Dropped():
                self._plays_unfocused = True
                self._chores.add(partial(self._take_dropped, request))
            case Restore(entry):
                self._chores.add(lambda: self._hear(self._runner.sounds.restore(entry)))
            case _:
                self._panels.handle(request)

    def snapshot(self) -> Snapshot:
        return replace(
            snapshot_of(self._runner),
            output=self._output.status(),
            settings=self._output.settings,
            notices=self._notices.current(),
            recording=self._record_path is not None,
            inspection=self._panels.inspection(),
            browsing=self._panels.browsing(),
        )

    def between_sounds(self) -> None:
        self._chores.finish()
        if self._recording.ended_at is not None:
            self._end_recording()

    def close(self) -> None:
        try:
            if self._record_path:
                self._saving_drive(self._record_path)()
        finally:
            self._panels.close()
            self._chores.close(CLOSING_SECONDS)

    def _begin_recording(self) -> None:
        self._recording = Recording(self._runner.simulation)
        self._recording_start = self._runner.seconds

    def _end_recording(self) -> None:
        if self._record_path:
            self._notices.say("The recording ends here: a scene file cannot hold what follows")
            self._chores.add(self._saving_drive(self._record_path))
            self._record_path = None

    def _saving_drive(self, path: Path) -> Chore:
        recording = self._recording
        seconds = (
            self._runner.seconds - self._recording_start if recording.ended_at is None else recording.ended_at
        )

        def save() -> None:
            recording.save(path, seconds)
            self._notices.say(f"Saved {seconds:.1f} s of the drive as {path}")

        return save

    def _save_recent(self, pieces: list[Piece]) -> None:
        path = _new_file("sound", ".wav")
        save_pieces(pieces, path)
        self._notices.say(f"Saved what was just heard as {path}")

    def _take_dropped(self, dropped: Dropped) -> Finish | None:
        sounds = self._runner.sounds
        if dropped.sample and (entry := find(*dropped.sample)):
            return self._hear(sounds.replace(entry, dropped.path))
        return self._hear(sounds.add_to_radio(dropped.path), tune_in=True)

    def _hear(self, news: News, *, tune_in: bool = False) -> Finish | None:
        for message in news.messages:
            self._notices.say(message, problem=not news.changed or message.startswith("warning:"))
        return partial(self._reload_sounds, tune_in) if news.changed else None

    def _reload_sounds(self, tune_in: bool) -> None:
        runner = self._runner
        runner.reload_sounds()
        self._panels.sounds_changed()
        own_station = runner.sounds.own_station
        if tune_in and own_station is not None:
            runner.simulation.tune(own_station)

    def _reread_scene(self, watcher: Watcher) -> Finish | None:
        if not watcher.poll():
            return None
        return partial(self._output.across_a_fade, partial(self._restart, load_scene(self._start.scene)))

    def _restart(self, scene: Scene) -> None:
        self._end_recording()
        self._runner.restart(scene)
        self._panels.restarted()
        self._begin_recording()
        self._notices.say(f"{self._start.scene} starts again")


def _new_file(stem: str, suffix: str) -> Path:
    return unused_path(Path(f"{stem}-{time.strftime('%Y%m%d-%H%M%S')}{suffix}").absolute())
