"""All that a window draws of one step, small enough to send to another process.

Lengths are pixels (64 to a block), with y down the screen. Headings are radians, clockwise from +x, and are
not wrapped. Speeds are pixels per game frame. An `id` names one thing for as long as it moves without a jump:
interpolate between two views only where the ids are equal. What never moves is in `city_map`.
"""

from dataclasses import dataclass
from typing import Literal, NamedTuple

from sandbox.engine.players.handle import Owner

Colour = tuple[int, int, int]
Riding = Literal["foot", "car", "boat", "train", "crane", "heli"]
Pose = Literal["stand", "walk", "run", "chant", "down", "burning"]
Role = Literal["player", "walker", "cop", "leader", "follower"]
EffectKind = Literal["explosion", "shot", "flame", "spark", "splash", "dust", "splinters", "shout"]


class VehicleView(NamedTuple):
    id: int
    owner: Owner
    model: str
    """A key of `models.MODELS`."""
    colour: Colour
    x: float
    y: float
    heading: float
    altitude: float
    """Above the street in a jump or on a hook; below 0 while it sinks."""
    speed: float
    """Below 0 in reverse."""
    damage: int
    """Smoke from 50 on."""
    driven: bool
    braking: bool
    skidding: bool
    """Leaving tyre marks; for a boat, spray."""
    honking: bool
    flashing: bool
    """Beacons where the model has them; otherwise the indicators of a car alarm."""
    burning: bool
    wrecked: bool


class PersonView(NamedTuple):
    id: int
    x: float
    y: float
    heading: float
    pose: Pose
    role: Role
    colour: Colour


class TrainView(NamedTuple):
    id: int
    owner: Owner
    carriages: tuple[tuple[float, float, float], ...]
    """(x, y, heading) of each, front first. Their size is `models.CARRIAGE_SIZE`."""
    speed: float
    doors: float
    """0 shut to 1 open."""


class CraneView(NamedTuple):
    id: int
    owner: Owner
    x: float
    y: float
    heading: float
    """Of the jib, which is `models.JIB_LENGTH` long and `models.JIB_HEIGHT` up."""
    reach: float
    """From the tower to the hook."""
    hook_altitude: float
    state: int


class HeliView(NamedTuple):
    id: int
    owner: Owner
    x: float
    y: float
    heading: float
    altitude: float
    rotor_angle: float
    state: int


class RocketView(NamedTuple):
    id: int
    owner: Owner
    x: float
    y: float
    heading: float


class CrateView(NamedTuple):
    x: float
    y: float
    contents: str


class EffectView(NamedTuple):
    """Something brief. It stays in the view for all its life, so a skipped view loses nothing."""

    id: int
    kind: EffectKind
    x: float
    y: float
    end_x: float
    """Where a shot or flame ends; otherwise the same as x."""
    end_y: float
    age: int
    life: int
    """In steps."""


class EmitterView(NamedTuple):
    """A phone or a bell that is ringing."""

    owner: Owner
    x: float
    y: float


class MenuItem(NamedTuple):
    label: str
    value: str = ""
    """If not empty, left and right change it."""
    note: str = ""


class MenuView(NamedTuple):
    screen: Literal["title", "options", "name", "cutscene", "pause", "goodbye"]
    """Only "pause" and its "options" have the street behind them: see `View.in_street`."""
    title: str
    items: tuple[MenuItem, ...] = ()
    selected: int = 0
    typing: bool = False
    """Send letters as `Controls.typed`, Backspace as DELETE, and no other meaning of those keys."""
    progress: float = 0.0
    """Seconds into a cutscene's speech."""


@dataclass(frozen=True, slots=True, kw_only=True)
class View:
    step: int = 0
    seconds: float = 0.0
    in_street: bool = True
    scripted: bool = False
    """The scene's script has the controls."""
    menu: MenuView | None = None

    # The player, who is also the listener.
    x: float = 0.0
    y: float = 0.0
    vx: float = 0.0
    vy: float = 0.0
    heading: float = 0.0
    altitude: float = 0.0
    speed: float = 0.0
    cuts: int = 0
    """Goes up when the player jumps to another place: cut the camera, do not glide."""
    riding: Riding = "foot"
    ride: Owner | None = None
    ride_name: str = ""
    damage: int = 0
    district: str = ""
    weapon: str = ""
    wanted: int = 0
    """0 to 3."""
    score: int = 0
    shake: float = 0.0
    """0 to 1, after a crash or a blast."""

    hint: str = ""
    """What a key would do now, such as "Enter: drive the bus". It names Enter, Space, H, F and R."""
    radio_note: str = ""
    """Why there is no radio, or no other track; else empty."""
    subtitle: str = ""
    """What the scanner, a phone or a cutscene is saying."""
    banner: str = ""
    """Large and brief: "Busted"."""
    pager: str = ""
    countdown: float | None = None
    """Seconds left on the pager."""
    goal: tuple[float, float] | None = None
    """Where the pager says to go."""
    green: Literal["x", "y", ""] = ""
    """The axis along which every junction's lights are green; empty while they change."""

    vehicles: tuple[VehicleView, ...] = ()
    people: tuple[PersonView, ...] = ()
    trains: tuple[TrainView, ...] = ()
    cranes: tuple[CraneView, ...] = ()
    heli: HeliView | None = None
    rockets: tuple[RocketView, ...] = ()
    crates: tuple[CrateView, ...] = ()
    effects: tuple[EffectView, ...] = ()
    ringing: tuple[EmitterView, ...] = ()
    leader: EmitterView | None = None
    """The head of the procession."""
