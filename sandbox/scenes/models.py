"""The catalogue of vehicles: how each looks, handles and sounds. Lengths are pixels, times game frames."""

# ruff: noqa: E501  (the table reads best with a model to a line)

from dataclasses import dataclass
from typing import Literal

from sandbox.engine.formats.cars import CarSound
from sandbox.scenes.view import Colour

Shape = Literal[
    "saloon", "compact", "sports", "muscle", "convertible", "jeep", "taxi", "limousine", "van", "bike",
    "bus", "truck", "police", "ambulance", "fire_engine", "tank", "model_car", "boat",
]  # fmt: skip

CARRIAGE_SIZE = (176, 52)
HELI_SIZE = (120, 36)
ROTOR_RADIUS = 76
JIB_LENGTH = 352
JIB_HEIGHT = 150
PERSON_RADIUS = 8


@dataclass(frozen=True, slots=True)
class Model:
    name: str
    shape: Shape
    length: int
    width: int
    top_speed: float
    acceleration: float
    """From rest, in pixels a frame each frame."""
    grip: float
    """The sideways acceleration at which the tyres let go."""
    mass: float
    """A saloon is 1."""
    sound: CarSound
    colours: tuple[Colour, ...]
    beacons: bool = False

    @property
    def label(self) -> str:
        return "police car" if self.name == "police" else self.name.replace("_", " ")

    @property
    def floats(self) -> bool:
        return self.shape == "boat"


_RED, _ORANGE, _YELLOW = (214, 48, 49), (240, 128, 40), (250, 204, 40)
_GREEN, _TEAL, _BLUE = (62, 150, 84), (36, 168, 170), (52, 104, 208)
_PURPLE, _PINK, _CREAM = (128, 78, 184), (240, 136, 176), (232, 220, 186)
_WHITE, _SILVER, _BLACK = (240, 242, 245), (170, 178, 188), (44, 46, 54)
_OLIVE, _RUST = (98, 112, 62), (146, 92, 58)
_EVERYDAY = (_BLUE, _SILVER, _GREEN, _CREAM, _RED, _TEAL)

# CarSound: convertible, engine, radio, horn, sound_fn, fast_change.
# fmt: off
MODELS = {model.name: model for model in (
    #     name           shape          size     top  accel grip  mass
    Model("saloon",      "saloon",      60, 28,  30,  0.50, 2.00, 1.0,  CarSound(0, 0, 1, 2, 0, 0), _EVERYDAY),
    Model("estate",      "saloon",      66, 29,  27,  0.43, 1.80, 1.2,  CarSound(0, 7, 2, 14, 0, 0), _EVERYDAY),
    Model("compact",     "compact",     46, 26,  25,  0.52, 2.30, 0.7,  CarSound(0, 1, 0, 24, 0, 0), (_YELLOW, _TEAL, _PINK, _WHITE)),
    Model("taxi",        "taxi",        62, 28,  31,  0.54, 2.00, 1.1,  CarSound(0, 0, 5, 16, 0, 0), (_YELLOW,)),
    Model("limousine",   "limousine",   96, 30,  29,  0.38, 1.60, 1.9,  CarSound(0, 3, 6, 30, 1, 0), (_BLACK, _WHITE)),
    Model("banger",      "saloon",      58, 28,  21,  0.36, 1.35, 0.9,  CarSound(0, 7, 8, 20, 0, 0), (_RUST,)),
    Model("sports_car",  "sports",      60, 29,  43,  0.82, 2.85, 0.9,  CarSound(0, 2, 3, 42, 0, 1), (_RED, _YELLOW, _ORANGE)),
    Model("muscle_car",  "muscle",      66, 30,  38,  0.78, 1.70, 1.3,  CarSound(0, 3, 4, 10, 0, 1), (_ORANGE, _PURPLE, _BLACK)),
    Model("roadster",    "convertible", 54, 27,  37,  0.70, 2.55, 0.8,  CarSound(1, 2, 0, 45, 0, 1), (_GREEN, _SILVER)),
    Model("cruiser",     "convertible", 72, 30,  29,  0.46, 1.55, 1.4,  CarSound(1, 3, 1, 31, 0, 0), (_PINK, _TEAL)),
    Model("cabriolet",   "convertible", 56, 27,  30,  0.54, 2.15, 0.9,  CarSound(1, 7, 5, 6, 0, 0), (_WHITE, _BLUE)),
    Model("jeep",        "jeep",        54, 30,  26,  0.56, 2.10, 1.3,  CarSound(1, 4, 4, 12, 0, 0), (_OLIVE, _CREAM)),
    Model("buggy",       "jeep",        44, 28,  29,  0.74, 1.60, 0.6,  CarSound(1, 1, 3, 48, 0, 1), (_ORANGE, _PURPLE)),
    Model("bike",        "bike",        38, 14,  41,  1.00, 3.10, 0.35, CarSound(0, 5, 3, 28, 0, 1), (_RED, _BLUE, _BLACK)),
    Model("van",         "van",         68, 32,  24,  0.38, 1.60, 1.6,  CarSound(0, 4, 4, 35, 0, 0), (_WHITE, _BLUE, _RUST)),
    Model("bus",         "bus",         124, 38, 21,  0.26, 1.45, 4.5,  CarSound(0, 6, 7, 54, 5, 0), (_RED, _TEAL)),
    Model("truck",       "truck",       108, 38, 22,  0.28, 1.45, 4.0,  CarSound(0, 6, 8, 50, 1, 0), (_BLUE, _GREEN, _ORANGE)),
    Model("police",      "police",      62, 29,  37,  0.72, 2.45, 1.2,  CarSound(0, 3, 2, 127, 0, 1), (_WHITE,), beacons=True),
    Model("ambulance",   "ambulance",   76, 34,  29,  0.46, 1.80, 1.9,  CarSound(0, 4, 5, 127, 0, 0), (_WHITE,), beacons=True),
    Model("fire_engine", "fire_engine", 116, 38, 25,  0.33, 1.55, 4.5,  CarSound(0, 6, 4, 33, 1, 1), (_RED,), beacons=True),
    Model("tank",        "tank",        88, 52,  11,  0.36, 5.20, 14.0, CarSound(0, 11, 8, 52, 4, 0), (_OLIVE,)),
    Model("model_car",   "model_car",   22, 13,  22,  1.10, 2.60, 0.08, CarSound(0, 9, 0, 49, 0, 1), (_ORANGE,)),
    Model("boat",        "boat",        92, 36,  20,  0.30, 0.80, 2.0,  CarSound(0, 12, 7, 51, 2, 0), (_WHITE, _BLUE)),
    Model("speedboat",   "boat",        68, 28,  31,  0.55, 1.25, 0.9,  CarSound(0, 12, 3, 40, 3, 1), (_RED, _YELLOW)),
)}
# fmt: on
