"""What the window and the audio process say to each other."""

from dataclasses import dataclass
from pathlib import Path
from typing import Literal, NamedTuple

from sandbox.options import RunOptions
from sandbox.scenes.controls import Controls
from sandbox.scenes.view import View
from sandbox.ui.browser.report import Browse, Browsing, Play, Restore, Stop
from sandbox.ui.inspector.report import Inspect, Inspection, Refit, StepOnce
from sandbox.ui.settings import Settings

# From the window


@dataclass(frozen=True, slots=True, kw_only=True)
class Start:
    """The first message."""

    scene: str
    options: RunOptions
    settings: Settings
    seconds: float | None = None
    record: Path | None = None


class NextPlayer(NamedTuple):
    """Go on with the next of the three players."""


class SaveDrive(NamedTuple):
    """Write the drive so far as a scene file."""


class SaveRecent(NamedTuple):
    """Write the last 30 seconds as a WAV."""


class Dropped(NamedTuple):
    """A file dropped on the window. It replaces `sample` (bank, number) or, with none, joins the radio."""

    path: Path
    sample: tuple[str, int] | None = None


class ClosePanel(NamedTuple):
    """Undo `Inspect` or `Browse`: the game goes on, and all of it is heard."""


PanelRequest = Inspect | StepOnce | Refit | Browse | Play | Stop | Restore | ClosePanel
Request = Controls | Settings | NextPlayer | SaveDrive | SaveRecent | Dropped | PanelRequest

# From the audio process


class Loading(NamedTuple):
    """The built-in sounds are being made."""

    done: int
    total: int


class Radio(NamedTuple):
    state: Literal["off", "station", "on foot", "sequential", "paused"] = "off"
    station: str = ""
    track: str = ""
    tuning: bool = False
    """The silent second with which a track begins."""


class Output(NamedTuple):
    player: str = "miles"
    description: str = ""
    """Such as "1997 mixer, 22050 Hz" or "OpenAL Soft, HRTF"."""
    device: str = ""
    """Empty while there is none, and the game runs silent."""
    devices: tuple[str, ...] = ()
    latency_ms: float = 0.0
    """From mixing a frame to handing it to SDL."""
    gaps: int = 0


class Notice(NamedTuple):
    text: str
    problem: bool = False


@dataclass(frozen=True, slots=True, kw_only=True)
class Snapshot:
    """One step. The window may miss any of them."""

    view: View
    radio: Radio = Radio()
    output: Output = Output()
    settings: Settings = Settings()
    notices: tuple[Notice, ...] = ()
    """Those to show now, oldest first. They expire by themselves."""
    recording: bool = False
    inspection: Inspection | None = None
    browsing: Browsing | None = None


class Ended(NamedTuple):
    """The last message. `error` is empty when the run simply came to its end."""

    error: str = ""
