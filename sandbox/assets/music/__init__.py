"""The radio: ten tracks, written as data in `songs` for one small sequencer, and their names.

Importing this is cheap: the sequencer is loaded only when a track is made.
"""

import importlib
from typing import TYPE_CHECKING

from sandbox.assets.manifest import MUSIC, entries

if TYPE_CHECKING:
    from sandbox.assets.music.score import Song
    from sandbox.assets.synth.dsp import Signal
    from sandbox.engine.formats.pcm import Pcm

TRACK_RATE_HZ = 22050

TRACK_NAMES = tuple(entry.name for entry in entries(MUSIC))
TRACK_TITLES = tuple(name.replace("_", " ").title().replace(" And ", " and ") for name in TRACK_NAMES)

# In the order of `Tables.stations`, and named for what each plays.
STATION_NAMES = (
    "Strobe 101",
    "Kerbside FM",
    "Slow Lane Radio",
    "Basement Pirate",
    "Tailgate 88",
    "Mirrorball FM",
    "Night Owl Jazz",
    "Dockside Dub",
    "Haulage AM",
)

# What a passing convertible plays: the track, and which bar of it.
CAR_RADIO_BARS = ((1, 4), (2, 20), (4, 20), (5, 4), (6, 12))


def song(number: int) -> "Song":
    """The score of track `number`, 0..9."""
    score: Song = importlib.import_module(f"{__name__}.songs.{TRACK_NAMES[number]}").SONG
    return score


def make_track(number: int) -> "Pcm":
    """Track `number` as a seamless stereo loop at `TRACK_RATE_HZ`."""
    from sandbox.assets.music.master import master

    return master(song(number))


def car_radio_loop(number: int, rate_hz: int) -> "Signal":
    """Loop 0..4 of a passing convertible: one seamless bar, in mono."""
    from sandbox.assets.music.master import through_car_speaker

    track, bar = CAR_RADIO_BARS[number]
    return through_car_speaker(song(track), bar, rate_hz)
