"""The one family of errors that users see as a message, not as a traceback."""

from collections.abc import Iterable


class SandboxError(Exception):
    """Bad input. The message names the file, the place and the cause."""


class DataError(SandboxError):
    """A bank, track or other sound file that cannot be used."""


class SceneError(SandboxError):
    """A scene that cannot be run."""


class TraceError(SandboxError):
    """A trace, or a file of expected lines, that cannot be read."""


class PlayerError(SandboxError):
    """A player that cannot start."""


def nearest_hint(word: str, valid: Iterable[str]) -> str:
    """The end of a message about a misspelt name: "did you mean 'siren'?"."""
    import difflib

    nearest = difflib.get_close_matches(word.lower(), list(valid), n=1, cutoff=0)
    return f"did you mean {nearest[0]!r}?" if nearest else "there is none to choose from"
