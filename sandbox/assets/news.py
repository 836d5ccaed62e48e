"""What a change to the sounds has to tell the screen."""

from typing import NamedTuple


class News(NamedTuple):
    messages: tuple[str, ...] = ()
    changed: bool = False
    """Whether the engine must take its data anew."""

    def then(self, later: "News") -> "News":
        return News(self.messages + later.messages, self.changed or later.changed)


def printable(text: str) -> str:
    """Without the stray bytes that a file's name may hold, which no font or terminal takes."""
    return text.encode(errors="replace").decode()
