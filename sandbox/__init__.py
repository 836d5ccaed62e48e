"""Sound Sandbox: a city to drive around in order to hear it. `docs/python-api.md` describes these names."""

TYPE_CHECKING = False  # Importing `typing` for it would slow `--help` and pytest's start.
if TYPE_CHECKING:
    from sandbox.api.audio import Audio as Audio
    from sandbox.api.history import ChannelState as ChannelState
    from sandbox.api.loading import build_scene as build_scene
    from sandbox.api.loading import load_scene as load_scene
    from sandbox.api.loading import parse_scene as parse_scene
    from sandbox.api.pitch import Pitch as Pitch
    from sandbox.api.running import Run as Run
    from sandbox.api.running import run as run
    from sandbox.api.verdict import Verdict as Verdict
    from sandbox.assets.sounds import open_sounds as open_sounds
    from sandbox.engine.players.choose import PlayerOptions as PlayerOptions
    from sandbox.errors import SandboxError as SandboxError
    from sandbox.rendering import render as render
    from sandbox.scenes.controls import Controls as Controls
    from sandbox.scenes.controls import Press as Press
    from sandbox.scenes.scene import Scene as Scene

__version__ = "0.1.0"

_HOMES = {
    "Audio": "api.audio",
    "ChannelState": "api.history",
    "Controls": "scenes.controls",
    "Pitch": "api.pitch",
    "PlayerOptions": "engine.players.choose",
    "Press": "scenes.controls",
    "Run": "api.running",
    "SandboxError": "errors",
    "Scene": "scenes.scene",
    "Verdict": "api.verdict",
    "build_scene": "api.loading",
    "load_scene": "api.loading",
    "open_sounds": "assets.sounds",
    "parse_scene": "api.loading",
    "render": "rendering",
    "run": "api.running",
}

if not TYPE_CHECKING:
    __all__ = list(_HOMES)

    def __getattr__(name):
        """Import on first use, so that importing the package costs nothing."""
        if name not in _HOMES:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        from importlib import import_module

        return getattr(import_module(f"{__name__}.{_HOMES[name]}"), name)

    def __dir__():
        return [*globals(), *_HOMES]
