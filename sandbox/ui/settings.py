"""The choices of the settings screen, remembered between runs. Only `play` reads them."""

import json
import logging
import os
from dataclasses import asdict, dataclass, replace
from pathlib import Path

from sandbox.atomic import replacing
from sandbox.engine.players.choose import PLAYER_NAMES, PlayerOptions
from sandbox.errors import SandboxError
from sandbox.toml_tables import Table, parse_toml, read_text

FORMAT = 1
MAX_BYTES = 1 << 16
HRTF_CHOICES = {"auto": None, "on": True, "off": False}

log = logging.getLogger("sandbox")


@dataclass(frozen=True, slots=True, kw_only=True)
class Settings:
    player: str = "miles"
    hrtf: str = "auto"
    """A key of `HRTF_CHOICES`. "auto" is on for headphones."""
    reverb: bool = True
    compressor: bool = True
    device: str = ""
    """Empty for the system's default."""

    def applied_to(self, options: PlayerOptions) -> PlayerOptions:
        hrtf = HRTF_CHOICES[self.hrtf]
        return replace(options, name=self.player, hrtf=hrtf, reverb=self.reverb, compressor=self.compressor)


def settings_path() -> Path:
    import platformdirs

    folder = os.environ.get("SANDBOX_CONFIG") or platformdirs.user_config_dir(
        "sound-sandbox", appauthor=False
    )
    return Path(folder, "settings.toml")


def load_settings() -> Settings:
    """The saved settings. If the file is damaged, say so and use the defaults."""
    path, default = settings_path(), Settings()
    if not os.path.exists(path):  # noqa: PTH110  (Path.exists raises on an unreadable folder)
        return default
    try:
        raw = parse_toml(read_text(path, SandboxError, max_bytes=MAX_BYTES), str(path), SandboxError)
        table = Table(raw, str(path), ["format", *asdict(default)], SandboxError)
        table.integer("format", FORMAT, FORMAT)
        return Settings(
            player=table.choice("player", PLAYER_NAMES, default.player),
            hrtf=table.choice("hrtf", HRTF_CHOICES, default.hrtf),
            reverb=table.flag("reverb", default.reverb),
            compressor=table.flag("compressor", default.compressor),
            device=table.text("device", default.device),
        )
    except SandboxError as error:
        log.warning("%s; using the default settings", error)
        return default


def save_settings(settings: Settings) -> None:
    """Raises `SandboxError` if the file cannot be written."""
    path = settings_path()
    # JSON's strings and booleans are also TOML's.
    fields = {"format": FORMAT, **asdict(settings)}
    lines = [f"{key} = {json.dumps(value, ensure_ascii=False)}\n" for key, value in fields.items()]
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise SandboxError(f"{path}: cannot be written: {error.strerror}") from error
    with replacing(path) as scratch:
        scratch.write_text("".join(lines), encoding="utf-8")
