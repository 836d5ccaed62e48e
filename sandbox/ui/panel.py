"""What the window asks of a panel, and the keys that open them. One is open at a time."""

from dataclasses import dataclass
from importlib import import_module
from typing import NamedTuple, Protocol

import pygame
from pygame import Rect
from pygame.event import Event

from sandbox.scenes.view import View
from sandbox.ui.draw.camera import Camera
from sandbox.ui.draw.style import Style
from sandbox.ui.link import AudioLink
from sandbox.ui.messages import Snapshot


@dataclass(frozen=True, slots=True)
class Frame:
    """One picture, as it is being drawn."""

    style: Style
    """Holds the surface."""
    snapshot: Snapshot
    """The newest step."""
    view: View
    """Where things are drawn: between two steps, and a little behind the newest."""
    camera: Camera
    free: Rect
    """The part of the surface to the left of the side panel."""

    @property
    def side(self) -> Rect:
        """The side panel's part of the surface."""
        width, height = self.style.surface.size
        return Rect(self.free.right, 0, width - self.free.right, height)


class Panel(Protocol):
    def side_width(self, style: Style) -> int:
        """How much of the window's right side it fills with opaque paint. The HUD makes room."""

    def reach(self) -> float:
        """How many world pixels round the player it wants in the picture; 0 leaves the camera alone."""

    def handle(self, event: Event, frame: Frame) -> bool:
        """Sees each event before the game does. True keeps it from the game, unless it lets go of a key."""

    def draw_on_map(self, frame: Frame) -> None:
        """Draws over the street and under the HUD."""

    def draw(self, frame: Frame) -> None:
        """Draws over the HUD and the menus."""

    def close(self) -> None: ...


class PanelKey(NamedTuple):
    title: str
    labels: tuple[str, ...]
    """As the help shows its keys."""
    scancodes: tuple[int, ...]
    module: str
    """Imported when first opened. Its `open_panel(link)` gives a `Panel`."""

    def open(self, link: AudioLink) -> Panel:
        panel: Panel = import_module(self.module).open_panel(link)
        return panel


PANELS = (
    PanelKey("Inspector", ("F3", "I"), (pygame.KSCAN_F3, pygame.KSCAN_I), "sandbox.ui.inspector.panel"),
    PanelKey("Samples", ("F4", "B"), (pygame.KSCAN_F4, pygame.KSCAN_B), "sandbox.ui.browser.panel"),
    PanelKey("Settings", ("F2", "O"), (pygame.KSCAN_F2, pygame.KSCAN_O), "sandbox.ui.settings_panel"),
)
