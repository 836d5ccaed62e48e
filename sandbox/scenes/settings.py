"""What the menus change."""

from dataclasses import dataclass, field

TEXT_SPEEDS = {"slow": 1.6, "normal": 1.0, "fast": 0.6}
"""How long text stays up."""


@dataclass(slots=True, kw_only=True)
class Settings:
    bank: int = 1
    sfx_level: int = 7
    music_level: int = 7
    text_speed: str = "normal"
    cutscene: int = 0
    names: list[str] = field(default_factory=lambda: ["Robin", "Kit", "Jules", "Morgan"])
    player: int = 0

    @property
    def name(self) -> str:
        return self.names[self.player]

    @property
    def reading_time(self) -> float:
        return TEXT_SPEEDS[self.text_speed]
