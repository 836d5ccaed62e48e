"""The whole picture: the street, then the HUD, a menu, a panel and the help."""

from pygame import Rect, Surface

from sandbox.scenes.terrain import clamp
from sandbox.scenes.view import View
from sandbox.ui.draw.camera import Follower, touring
from sandbox.ui.draw.help import draw_help
from sandbox.ui.draw.hud import draw_hud, draw_notices
from sandbox.ui.draw.menus import Button, draw_menu
from sandbox.ui.draw.street import Street
from sandbox.ui.draw.style import Style
from sandbox.ui.messages import Snapshot
from sandbox.ui.panel import Frame, Panel

LONGEST_FRAME_SECONDS = 0.25


class Picture:
    """Remembers what outlasts a step: the camera's place, smoke and tyre marks."""

    def __init__(self) -> None:
        self._follower = Follower()
        self._street = Street()
        self._seconds = 0.0
        self.buttons: list[Button] = []
        """What can be clicked in the last picture. The first that is hit counts."""

    def draw(
        self,
        surface: Surface,
        snapshot: Snapshot,
        view: View,
        *,
        panel: Panel | None = None,
        show_help: bool = False,
    ) -> Frame:
        """`view` is the snapshot's own, or one on the way to it."""
        elapsed, self._seconds = clamp(view.seconds - self._seconds, 0, LONGEST_FRAME_SECONDS), view.seconds
        if view.menu:
            elapsed = 0.0
        style = Style(surface)
        free = Rect(0, 0, surface.width - (panel.side_width(style) if panel else 0), surface.height)
        if view.in_street:
            camera = self._follower.follow(
                view, elapsed, surface.get_rect(), free, panel.reach() if panel else 0.0
            )
        else:
            camera = touring(view.seconds, surface.get_rect())
        frame = Frame(style, snapshot, view, camera, free)

        surface.set_clip(free)
        self._street.draw(
            surface,
            camera,
            view if view.in_street else View(in_street=False, seconds=view.seconds, green="x"),
            elapsed,
        )
        if panel and view.in_street:
            panel.draw_on_map(frame)
        self.buttons = []
        if snapshot.view.menu:
            self.buttons = draw_menu(frame, snapshot.view.menu)
            draw_notices(frame, free.top + style.px(16))
        elif not show_help:
            draw_hud(frame)
        surface.set_clip(None)
        if panel:
            panel.draw(frame)
        if show_help:
            draw_help(style)
        return frame
