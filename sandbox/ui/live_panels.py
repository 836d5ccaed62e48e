"""What the inspector's and the sample browser's requests do in the audio process. Closed, they do nothing."""

from collections.abc import Callable

from sandbox.runner import Runner
from sandbox.ui.browser.booth import Booth
from sandbox.ui.browser.report import Browse, Browsing, Play, Stop
from sandbox.ui.chores import Chore
from sandbox.ui.inspector.probe import Probe
from sandbox.ui.inspector.report import Inspect, Inspection, Refit, StepOnce
from sandbox.ui.live_output import LiveOutput
from sandbox.ui.messages import ClosePanel


class LivePanels:
    def __init__(self, runner: Runner, output: LiveOutput, later: Callable[[Chore], None]) -> None:
        self._runner = runner
        self._output = output
        self._later = later
        self._probe: Probe | None = None
        self._booth: Booth | None = None
        self._paused = False
        self._heard = Inspect()

    def handle(self, request: object) -> None:
        match request:
            case Inspect():
                self._inspect(request)
            case StepOnce():
                self._output.step_once()
            case Refit() if self._probe:
                self._probe.refit(*request)
            case Browse() if self._booth:
                self._booth.follow(request)
            case Browse():
                self._booth = Booth(request, self._runner.sounds, lambda: self._runner.player, self._later)
                self._output.pause(self._booth.render)
                self._paused = True
            case Play(start) if self._booth:
                self._booth.play(start)
            case Stop() if self._booth:
                self._booth.play(None)
            case ClosePanel():
                self.close()

    def inspection(self) -> Inspection | None:
        return self._probe.report() if self._probe else None

    def browsing(self) -> Browsing | None:
        return self._booth.report() if self._booth else None

    def restarted(self) -> None:
        if self._probe:
            self._probe.attach()

    def sounds_changed(self) -> None:
        if self._booth:
            self._booth.reload()

    def close(self) -> None:
        if self._probe:
            self._probe.close()
            self._solo_and_mute(Inspect())
        if self._paused:
            self._output.resume()
        if self._booth:
            self._output.across_a_fade(self._booth.close)
        self._probe = self._booth = self._output.tap = None
        self._paused = False

    def _inspect(self, wishes: Inspect) -> None:
        if self._probe is None:
            self._probe = Probe(self._runner)
            self._output.tap = self._probe.hear
        self._probe.follow(wishes)
        self._solo_and_mute(wishes)
        if wishes.paused != self._paused:
            self._paused = wishes.paused
            (self._output.pause if wishes.paused else self._output.resume)()

    def _solo_and_mute(self, wishes: Inspect) -> None:
        before, self._heard = self._heard, wishes
        if (before.solo, before.muted) == (wishes.solo, wishes.muted):
            return

        def change() -> None:
            self._runner.engine.driver.audible = wishes.is_heard if wishes.solo or wishes.muted else None

        if self._runner.player.name == "miles":
            # The other players glide to a new gain.
            self._output.across_a_fade(change)
        else:
            change()
