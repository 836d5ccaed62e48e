"""The city and everything in it, from the ground up."""

from pygame import Surface, draw

from sandbox.scenes.view import View
from sandbox.ui.draw.camera import Camera


class Street:
    def draw(self, surface: Surface, camera: Camera, view: View, elapsed: float) -> None:
        surface.fill((70, 74, 84))
        for car in view.vehicles:
            draw.circle(surface, car.colour, camera.to_screen(car.x, car.y), 20 * camera.scale)
