"""Scenes with everything checked, their expectations included."""

import os
from typing import Any

from sandbox.api.expectation import scene_expectations
from sandbox.scenes import scene_file
from sandbox.scenes.scene import Scene

SceneLike = Scene | str | os.PathLike[str]


def load_scene(scene: SceneLike) -> Scene:
    """A built-in scene by its name, or else a scene file. Raises `SandboxError` at any mistake in it."""
    return _checked(scene if isinstance(scene, Scene) else scene_file.load_scene(scene))


def parse_scene(text: str, source: str = "scene") -> Scene:
    """A scene from the text of its file. Messages call it `source`."""
    return _checked(scene_file.parse_scene(text, source))


def build_scene(**keys: Any) -> Scene:
    """A scene from the keys of its file: a dict for each [table], and a list of dicts for [[tables]]."""
    return _checked(scene_file.scene_from_dict({"format": scene_file.FORMAT, **keys}))


def _checked(scene: Scene) -> Scene:
    scene_expectations(scene)
    return scene
