"""The city, what moves in it, and the scene files. Nothing here reads a clock, a device or a window."""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from sandbox.scenes.recording import Recording
    from sandbox.scenes.scene import Scene
    from sandbox.scenes.scene_file import builtin_scenes, load_scene, parse_scene, scene_from_dict
    from sandbox.scenes.simulation import Simulation

__all__ = [
    "Recording",
    "Scene",
    "Simulation",
    "builtin_scenes",
    "load_scene",
    "parse_scene",
    "scene_from_dict",
]
_HOMES = {"Recording": "recording", "Scene": "scene", "Simulation": "simulation"}


def __getattr__(name: str) -> object:
    """Import on first use: the window needs only the map and the view, and should start quickly."""
    if name not in __all__:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(f"{__name__}.{_HOMES.get(name, 'scene_file')}"), name)
