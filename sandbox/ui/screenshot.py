"""The window's picture of one step, as a file. It needs no display."""

from pathlib import Path

import pygame

from sandbox.atomic import replacing
from sandbox.errors import SandboxError
from sandbox.ui.draw.picture import Picture
from sandbox.ui.draw.style import DESIGN_SIZE
from sandbox.ui.messages import Snapshot


def save_screenshot(snapshot: Snapshot, path: Path, size: tuple[int, int] = DESIGN_SIZE) -> None:
    """Write a PNG. Raises `SandboxError` if it cannot be written."""
    surface = pygame.Surface(size, depth=32)
    Picture().draw(surface, snapshot, snapshot.view)
    with replacing(path) as scratch, scratch.open("wb") as file:
        try:
            pygame.image.save(surface, file, "png")
        except pygame.error as error:
            raise SandboxError(f"{path}: cannot be written: {error}") from error
