"""Views made by hand, and pictures of them."""

import numpy as np
import pygame

from sandbox.engine.players.handle import Owner
from sandbox.scenes.models import MODELS
from sandbox.scenes.view import VehicleView, View
from sandbox.ui.draw.picture import Picture
from sandbox.ui.messages import Snapshot

STEP_SECONDS = 3 / 70
ROAD = {"x": 62.0 * 64, "y": 73.0 * 64}
TUNNEL = {"x": 44.0 * 64, "y": 13.0 * 64}


def car(model="saloon", **changes):
    still = VehicleView(
        1, Owner("car", 1), model, MODELS[model].colours[0], ROAD["x"], ROAD["y"], *[0] * 4, *[False] * 7
    )
    return still._replace(**changes)


def view(**changes):
    return View(**ROAD | {"riding": "car"} | changes)


class Screen:
    def __init__(self, size=(1280, 720)):
        self.surface, self.picture = pygame.Surface(size, depth=32), Picture()

    def show(self, shown, **options):
        """Draws a View or a Snapshot, and returns the pixels as (x, y, RGB)."""
        snapshot = Snapshot(view=shown) if isinstance(shown, View) else shown
        self.frame = self.picture.draw(self.surface, snapshot, snapshot.view, **options)
        return pygame.surfarray.array3d(self.surface).astype(np.int16)

    def around(self, pixels, x, y, reach=40):
        across, down = map(round, self.frame.camera.to_screen(x, y))
        return pixels[across - reach : across + reach, down - reach : down + reach]


def pixels_near(pixels, colour, within=30):
    return int((np.abs(pixels - np.array(colour)).max(axis=-1) < within).sum())
