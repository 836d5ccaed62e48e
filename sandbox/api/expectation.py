"""Reading [[expect]] tables. `docs/testing.md` describes them."""

from dataclasses import dataclass
from typing import Any, Literal, TypedDict

from sandbox.api.selection import Selection, check_has_pitch, read_selection
from sandbox.assets.manifest import LEVEL, entries
from sandbox.assets.music import STATION_NAMES
from sandbox.engine.players.choose import PLAYER_NAMES
from sandbox.errors import SceneError
from sandbox.scenes.scene import Scene
from sandbox.toml_tables import Table

MAX_RUN_SECONDS = 1200
"""A run keeps its audio in memory."""
ENDLESS_SCENE_SECONDS = 30.0
SHORTEST_SECONDS = 0.01
SHORTEST_COURSE_SECONDS = 0.2
"""For a pitch, a trend or a jump: in less there are too few steps, and a level follows the wave itself."""
TRENDS = ("rises", "falls", "steady")
LEAST_CHANGE = {"level": ("by_db", 3.0), "pitch": ("by_semitones", 0.5)}
RANGES = {"level": (-120, 0), "pitch": (-48, 48)}
LIMITS = {"max_peak": (-120, 0), "max_level_jump": (0, 120), "max_pitch_jump": (0, 48)}
CLAIMS = ("heard", "level", "pitch", "side", "station", "says", "clipping", "clicks", *LIMITS)

Trend = Literal["rises", "falls", "steady"]


class ExpectKeys(TypedDict, total=False):
    """The keys of an [[expect]] table."""

    during: tuple[float, float]
    source: str
    sound: str | list[str]
    players: str | list[str]
    note: str
    heard: bool
    level: Trend | tuple[float, float]
    by_db: float
    pitch: Trend | tuple[float, float]
    by_semitones: float
    side: Literal["left", "centre", "right"]
    station: int | str
    says: str | list[str]
    clipping: bool
    clicks: bool
    max_peak: float
    max_level_jump: float
    max_pitch_jump: float


@dataclass(frozen=True, slots=True, kw_only=True)
class Expectation:
    """One claim of a table."""

    place: str
    start: float
    end: float
    selection: Selection
    players: tuple[str, ...]
    note: str
    claim: str
    """One of `CLAIMS`."""
    value: Any
    by: float
    """For a trend, the least change; for "steady", the most."""


def scene_expectations(scene: Scene) -> list[Expectation]:
    seconds = scene.seconds or ENDLESS_SCENE_SECONDS
    return [
        expectation
        for number, raw in enumerate(scene.expect, 1)
        for expectation in read_expectations(
            raw, f"{scene.source}: [[expect]] {number}", scene, seconds, scene.seconds or MAX_RUN_SECONDS
        )
    ]


def read_expectations(
    raw: object, place: str, scene: Scene, seconds: float, latest: float
) -> list[Expectation]:
    """The claims of one table. Its window is by default the first `seconds`, and ends by `latest`."""
    table = Table(raw, place, ExpectKeys.__annotations__, SceneError)
    claims = [key for key in table.raw if key in CLAIMS]
    if not claims:
        raise SceneError(f"{place}: it expects nothing: give one of {', '.join(CLAIMS)}")
    values = {claim: _value(table, claim) for claim in claims}
    for claim, (key, _) in LEAST_CHANGE.items():
        if key in table and values.get(claim) not in TRENDS:
            raise table.refuse(key, f'goes only with {claim} = "rises", "falls" or "steady"')
    start, end = table.pair("during", 0, latest) if "during" in table else (0.0, seconds)
    _check_window(table, values, start, end)
    players = table.choices("players", PLAYER_NAMES) if "players" in table else PLAYER_NAMES
    if not players:
        raise table.refuse("players", "must name at least one")
    selection = read_selection(table, scene)
    return [
        Expectation(
            place=place,
            start=start,
            end=end,
            selection=_subject(table, claim, selection),
            players=players,
            note=table.text("note", ""),
            claim=claim,
            value=value,
            by=_least_change(table, claim),
        )
        for claim, value in values.items()
    ]


def scanner_words() -> dict[str, str]:
    """Each word as an expectation writes it, and its sound."""
    names = (entry.name.partition("_") for entry in entries(LEVEL))
    return {word: f"{kind}_{word}" for kind, _, word in names if kind in ("scanner", "district")}


def _check_window(table: Table, values: dict[str, object], start: float, end: float) -> None:
    if end > MAX_RUN_SECONDS:
        raise table.refuse("during", f"must end within the first {MAX_RUN_SECONDS:,} s")
    for claim, value in values.items():
        has_course = "pitch" in claim or "jump" in claim or value in TRENDS
        shortest = SHORTEST_COURSE_SECONDS if has_course else SHORTEST_SECONDS
        if round(end - start, 6) < shortest:
            cause = f"must end at least {shortest} s after it starts, to measure {claim}"
            raise table.refuse("during", f"{cause}, but is {start:g} to {end:g} s")


def _subject(table: Table, claim: str, selection: Selection) -> Selection:
    if source := {"station": "music", "says": "scanner"}.get(claim):
        if selection.source not in ("", source):
            raise table.refuse(claim, f"is about the source {source!r}, not {selection.source!r}")
        return selection if selection.sounds else Selection(source, label=source)
    if "pitch" in claim:
        check_has_pitch(selection, f"{table.place}: {claim}")
    return selection


def _value(table: Table, claim: str) -> object:
    value = table.value(claim)
    is_text = isinstance(value, str)
    if claim in LIMITS:
        return table.number(claim, *LIMITS[claim])
    match claim:
        case "level" | "pitch" if is_text:
            return table.choice(claim, TRENDS)
        case "level" | "pitch" if not isinstance(value, list | tuple):
            raise table.refuse(claim, 'must be a range, [low, high], or "rises", "falls" or "steady"')
        case "level" | "pitch":
            return tuple(sorted(table.pair(claim, *RANGES[claim])))
        case "side":
            return table.choice(claim, ("left", "centre", "right"))
        case "station" if is_text:
            return STATION_NAMES.index(table.choice(claim, STATION_NAMES))
        case "station":
            return table.integer(claim, 0, len(STATION_NAMES) - 1)
        case "says":
            # A sentence, as `check` prints one, is as good as a list.
            spaced = Table({claim: value.split() if is_text else value}, table.place, [claim], SceneError)
            if words := spaced.choices(claim, scanner_words()):
                return words
            raise table.refuse(claim, "must have at least one word")
    return table.flag(claim)


def _least_change(table: Table, claim: str) -> float:
    if claim not in LEAST_CHANGE:
        return 0.0
    key, default = LEAST_CHANGE[claim]
    return table.number(key, 0.01, 120, default)
