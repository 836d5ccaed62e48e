"""Finding a sample: the groups into which the manifest falls, and searching it."""

from functools import lru_cache

from sandbox.assets.manifest import CUTSCENE, MUSIC, Entry, all_entries
from sandbox.engine.formats.bank import FRONTEND_BANK, VOICE_BANK

ALL, REPLACED = "All", "Replaced"
_BY_BANK = {FRONTEND_BANK: "Menu", VOICE_BANK: "Voices", CUTSCENE: "Cutscenes", MUSIC: "Music"}
GROUPS = (ALL, "Engines", "Loops", "Effects", "Scanner", *_BY_BANK.values(), REPLACED)


def group_of(entry: Entry) -> str:
    if entry.bank in _BY_BANK:
        return _BY_BANK[entry.bank]
    if entry.loop:
        return "Engines" if entry.name.startswith("engine_") else "Loops"
    return "Scanner" if entry.words else "Effects"


@lru_cache(maxsize=8)
def matching(group: str, search: str, replaced: frozenset[int]) -> tuple[int, ...]:
    """The indices in `all_entries` of a group's entries that have every word of `search`."""

    def matches(index: int, entry: Entry) -> bool:
        text = f"{entry.bank} {entry.number:03} {entry.name} {entry.description} {entry.caption}".casefold()
        in_group = index in replaced if group == REPLACED else group in (ALL, group_of(entry))
        return in_group and all(word in text for word in search.casefold().split())

    return tuple(index for index, entry in enumerate(all_entries()) if matches(index, entry))
