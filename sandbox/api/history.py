"""What each channel was playing in each step, by the names of the manifest."""

import math
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from sandbox.assets.manifest import CUTSCENE, MUSIC, entries
from sandbox.engine.formats.pcm import Clip
from sandbox.engine.players.acoustics import cone_gain, distance_gain
from sandbox.engine.players.handle import MAX_VOLUME, PHASE_BITS, Owner, Status, Voice
from sandbox.engine.players.modern import ModernPlayer
from sandbox.engine.players.stream import Stream
from sandbox.runner import Runner

MOST_NAMES_SHOWN = 12


class ChannelState(NamedTuple):
    """One channel in one step. With a 3D player, rate, volume and pan are those that its place gives."""

    seconds: float
    channel: str
    """Such as "loop3", "shot0", "voice" or "music"."""
    source: str
    """A name in the scene, or else the owner: "car 12", "scanner"."""
    sound: str
    rate_hz: int
    volume: int
    """0 to 127."""
    pan: int
    """0 is left, 127 right."""
    station: int | None = None
    """For the radio."""


class Playing(NamedTuple):
    channel: str
    handle: Voice | Stream
    bank: str
    number: int


class Playhead(NamedTuple):
    """The part of a dry sample that a step begins on."""

    state: ChannelState
    owner: Owner
    clip: Clip
    frame: int
    loops: bool
    dry_hz: int


def playing(runner: Runner) -> Iterator[Playing]:
    engine = runner.engine
    for channel in engine.sounding():
        if channel.voice:
            yield Playing(channel.name, channel.voice, channel.bank, channel.sample)
    music, cutscene = engine.music, engine.cutscene
    if music.stream and music.stream.status is Status.PLAYING and music.playing_track is not None:
        yield Playing("music", music.stream, MUSIC, music.playing_track)
    if cutscene.stream and cutscene.stream.status is Status.PLAYING:
        yield Playing("cutscene", cutscene.stream, CUTSCENE, cutscene.number)


def sound_name(runner: Runner, bank: str, number: int) -> str:
    known = entries(bank)
    if 0 <= number < len(known):
        return known[number].name
    return runner.sounds.track_name(number) if bank == MUSIC else f"{bank} {number}"


def state_of(runner: Runner, now: Playing, names: dict[Owner, str]) -> ChannelState:
    handle, driver, music = now.handle, runner.engine.driver, runner.engine.music
    rate, volume, pan = float(handle.rate_hz), float(handle.volume), float(handle.pan)
    if isinstance(handle, Voice) and isinstance(driver, ModernPlayer):
        volume *= handle.gain
        if place := handle.place:
            distance = math.hypot(*place.position)
            rate *= driver.doppler(place)
            volume *= distance_gain(place, distance) * cone_gain(place, distance)
            pan = (1 + (place.position[0] / distance if distance else 0)) * MAX_VOLUME / 2
    owner = handle.owner
    return ChannelState(
        runner.seconds,
        now.channel,
        names.get(owner) or (str(owner) if owner.number or owner.kind == "car" else owner.kind),
        sound_name(runner, now.bank, now.number),
        round(rate),
        round(volume),
        round(pan),
        music.station if now.bank == MUSIC and not music.sequential else None,
    )


def playhead_of(runner: Runner, now: Playing, state: ChannelState) -> Playhead | None:
    """None for a stream."""
    voice = now.handle
    if not isinstance(voice, Voice) or voice.clip is None:
        return None
    records = runner.sounds.bank(now.bank).records
    dry_hz = records[now.number].rate_hz if 0 <= now.number < len(records) else 0
    return Playhead(state, voice.owner, voice.clip, voice.phase >> PHASE_BITS, voice.loop_count != 1, dry_hz)


def source_names(runner: Runner) -> dict[Owner, str]:
    return {owner: name for name, owner in runner.simulation.owners.items()}


def listed(names: Iterable[str]) -> str:
    """Each name once, in order, and not too many of them."""
    unique = list(dict.fromkeys(names))
    more = len(unique) - MOST_NAMES_SHOWN
    return (", ".join(unique[:MOST_NAMES_SHOWN]) or "nothing") + (f" and {more} more" if more > 0 else "")
