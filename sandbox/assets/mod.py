"""A mod: a folder of replacement sounds, and files dropped on the window, followed as they are saved."""

from collections.abc import Collection, Iterator
from functools import lru_cache
from pathlib import Path

from sandbox.assets.audio_file import is_audio
from sandbox.assets.bank_pair import Edit, over_the_limit
from sandbox.assets.convert import Sample
from sandbox.assets.listing import MAX_FOLDER_ENTRIES, list_folder, require_folder
from sandbox.assets.manifest import CITY_BANKS, GAME_BANKS, Entry
from sandbox.assets.mod_names import SUBFOLDERS, Target, find_target
from sandbox.assets.mod_settings import SETTINGS_FILE, ModSettings, SoundSettings, read_settings
from sandbox.assets.news import News
from sandbox.assets.originals import Originals
from sandbox.assets.replacement import NoAudioError, Replacement, prepare
from sandbox.assets.watch import Stamp, Watcher, stamp
from sandbox.engine.formats.bank import Bank
from sandbox.errors import DataError

MAX_LISTED = 12
SUBFOLDER_NAMES = "Music, Cutscene, LEVEL000 to LEVEL003 and VOCALCOM"
NOTEPAD_SETTINGS_FILE = f"{SETTINGS_FILE}.txt"


class Mod:
    """One thread changes it while another reads: each change is published by assigning a whole value."""

    def __init__(self, folder: Path | None, originals: Originals, *, live: bool) -> None:
        """Unless `live`, a file that cannot be used raises `DataError`. In play it can still be mended."""
        if folder:
            for place in (folder, *(path for path in list_folder(folder) if path.name.upper() in SUBFOLDERS)):
                require_folder(place, "a folder of replacement sounds")
        self.folder = folder
        self.settings = ModSettings()
        self.settings_path: Path | None = None
        self.banks: dict[str, Bank] = {}
        """Those that it changes."""
        self._originals = originals
        self._live = live
        self._from_folder: dict[Target, Replacement] = {}
        self._dropped: dict[Entry, tuple[Replacement, Stamp | None]] = {}
        self._tried: dict[Target, tuple[Path, Stamp, SoundSettings]] = {}
        self._name_complaints: list[str] = []
        self._watcher = Watcher(self._files)
        self.report = self._report(self._update(set(self._watcher.settled))[1])

    def replacement(self, entry: Entry, bank: str = "") -> Replacement | None:
        """What stands in for an entry. A level sample may differ by `bank`."""
        if dropped := self._dropped.get(entry):
            return dropped[0]
        city = bank if bank in CITY_BANKS else None
        return self._from_folder.get(Target(entry, city)) or self._from_folder.get(Target(entry))

    def refresh(self) -> News:
        """Rebuild whatever has been saved, added or removed since the last call."""
        changed = self._watcher.poll()
        if not changed:
            return News()
        news, warnings = self._update(changed)
        news = _summarised(news).then(_warned(warnings))
        for entry, (replacement, seen) in self._dropped.items():
            if replacement.path in changed and stamp(replacement.path) not in (seen, None):
                news = news.then(self.drop(entry, replacement.path))
        return news

    def drop(self, entry: Entry, path: Path) -> News:
        """Put a file in place of an entry, over whatever the folder has for it."""
        target, seen = Target(entry), stamp(path)
        try:
            replacement = prepare(path, target, self.settings.of(target), self._originals, copy=True)
        except DataError as error:
            return _warned([f"{error}. The old sound stays"])
        self._dropped = {**self._dropped, entry: (replacement, seen)}
        warnings = self._rebuild_banks(set(target.banks))
        return News((_announce(target, replacement),), True).then(_warned(replacement.warnings + warnings))

    def undrop(self, entry: Entry) -> News:
        if entry not in self._dropped:
            return News()
        name = self._dropped[entry][0].path.name
        self._forget_drop(entry)
        self._rebuild_banks(set(Target(entry).banks))
        return News((f"{name} no longer replaces {Target(entry)}",), True)

    def too_large(self, names: Collection[str] = GAME_BANKS) -> str | None:
        """Why the real game would not load the fullest of these banks, if the mod has made it too large."""
        changed = [name for name in GAME_BANKS if name in names and name in self.banks]
        for name in sorted(changed, key=lambda name: -len(self.banks[name].raw)):
            records = self._originals.bank(name).records
            edits = (
                Edit(replacement.path.name, replacement.samples[name], records[number].length)
                for number, replacement in self._edits(name).items()
            )
            if why := over_the_limit(name, len(self.banks[name].raw), edits):
                return f"the real game cannot load {name}: {why}"
        return None

    def _edits(self, name: str) -> dict[int, Replacement]:
        """What replaces samples of a bank, by number."""
        edited = [target.entry for target, made in self._from_folder.items() if not made.unedited]
        return {
            entry.number: replacement
            for entry in (*edited, *self._dropped)
            if name in Target(entry).banks and (replacement := self.replacement(entry, name))
        }

    def _files(self) -> Iterator[Path]:
        yield from (replacement.path for replacement, _ in self._dropped.values())
        for path in list_folder(self.folder) if self.folder else ():
            if is_audio(path) or path.name.lower() in (SETTINGS_FILE, NOTEPAD_SETTINGS_FILE):
                yield path
            else:
                yield from filter(is_audio, list_folder(path))

    def _update(self, changed: set[Path]) -> tuple[News, list[str]]:
        """What was replaced or put back, and what went wrong."""
        warnings: list[str] = []
        news = self._update_settings(changed, warnings)
        wanted = self._wanted(warnings)
        current = dict(self._from_folder)
        touched: set[str] = set()
        for target in [target for target in self._tried if target not in wanted]:
            del self._tried[target]
            if gone := current.pop(target, None):
                touched.update(target.banks)
                news = news.then(News((f"{gone.path.name} no longer replaces {target}",), True))
        for target, path in wanted.items():
            key = path, self._watcher.settled[path], self.settings.of(target)
            if self._tried.get(target) == key:
                continue
            self._tried[target] = key
            try:
                current[target] = prepare(path, target, key[2], self._originals, copy=self._live)
            except DataError as error:
                warnings.append(self._kept(error, "The old sound stays"))
                continue
            # Whichever came last, the drop or the save, is the one that the user wants to hear.
            touched.update(Target(target.entry).banks if target.entry in self._dropped else target.banks)
            self._forget_drop(target.entry)
            warnings += current[target].warnings
            news = news.then(News((_announce(target, current[target]),), True))
        self._from_folder = current
        return news, warnings + self._rebuild_banks(touched)

    def _update_settings(self, changed: set[Path], warnings: list[str]) -> News:
        if not any(path.name.lower() == SETTINGS_FILE for path in changed):
            return News()
        path = next((path for path in self._watcher.settled if path.name.lower() == SETTINGS_FILE), None)
        try:
            settings = read_settings(path) if path else ModSettings()
        except DataError as error:
            warnings.append(self._kept(error, "The old settings stay"))
            return News()
        self.settings, self.settings_path = settings, path
        return News((f"{SETTINGS_FILE} {'is in use' if path else 'has gone'}",), True)

    def _kept(self, error: DataError, outcome: str) -> str:
        if not self._live and not isinstance(error, NoAudioError):
            raise error
        return f"{error}. {outcome}"

    def _wanted(self, warnings: list[str]) -> dict[Target, Path]:
        """The file for each sound: of several, the one saved last. What is not used is complained of once."""
        files = self._watcher.settled
        wanted: dict[Target, Path] = {}
        complaints = [
            f"{path}: not used: take .txt off its name"
            for path in files
            if path.name.lower() == NOTEPAD_SETTINGS_FILE
        ]
        # A copy may keep the time of its original, whose name is shorter.
        for path in sorted(
            filter(is_audio, files), key=lambda path: (-files[path].saved_ns, len(path.name), path)
        ):
            target = _named_target(self.folder, path)
            if not isinstance(target, Target):
                if target and all(path != replacement.path for replacement, _ in self._dropped.values()):
                    complaints.append(target)
                continue
            if wanted.setdefault(target, path) != path:
                complaints.append(
                    f"{path}: not used, because {wanted[target].name} is a later file for {target}"
                )
        complaints += (
            f"{self.settings_path}: [sounds] has settings for {target}, and no file replaces that"
            for target in self.settings.sounds
            if all(target.entry != other.entry for other in wanted) and target.entry not in self._dropped
        )
        warnings += (text for text in sorted(set(complaints)) if text not in self._name_complaints)
        self._name_complaints = complaints
        return dict(sorted(wanted.items(), key=lambda item: item[1]))

    def _forget_drop(self, entry: Entry) -> None:
        self._dropped = {other: drop for other, drop in self._dropped.items() if other != entry}

    def _rebuild_banks(self, names: set[str]) -> list[str]:
        banks = dict(self.banks)
        for name in names:
            original = self._originals.bank(name)
            edits = {number: made.samples[name] for number, made in self._edits(name).items()}
            banks.pop(name, None)
            if any(sample != Sample.of(original, name, number) for number, sample in edits.items()):
                banks[name] = Bank.of(
                    (edits[number].data, edits[number].format.rate_hz)
                    if number in edits
                    else (original.sample(number), record.rate_hz)
                    for number, record in enumerate(original.records)
                )
        self.banks = banks
        # Only in play, where the file is still being worked on. `assets` refuses it in the same words.
        excess = self.too_large(names) if self._live else None
        return [f"The mod plays here, but {excess}"] if excess else []

    def _report(self, warnings: list[str]) -> list[str]:
        if self.folder is None:
            return []
        count = len(self._from_folder)
        lines = [_announce(target, made) for target, made in self._from_folder.items() if not made.unedited]
        unedited = f" ({count - len(lines)} not yet edited)" if len(lines) < count else ""
        if len(lines) > MAX_LISTED:
            lines[MAX_LISTED - 2 :] = [f"and {len(lines) - MAX_LISTED + 2} more"]
        if not self._watcher.settled:
            lines.append(
                "it holds no audio files yet; name one for the sound to replace, such as siren_wail.wav"
            )
        if any(
            path.name.upper() == "GTADATA" or path.suffix.upper() == ".SDT"
            for path in list_folder(self.folder)
        ):
            lines.append("whole banks are not read from a mod: give a folder of them as --data")
        title = f"Mod {self.settings.name!r}" if self.settings.name else "Mod"
        extra = f", and {self.settings_path.name}" if self.settings_path else ""
        head = f"{title} in {self.folder}: {count} sound{'s' * (count != 1)}{unedited}{extra}"
        return [head, *(f"  {line}" for line in (*lines, *warnings))]


@lru_cache(MAX_FOLDER_ENTRIES)
def _named_target(folder: Path | None, path: Path) -> Target | str | None:
    """What a file replaces, or why it replaces nothing; None for a dropped file from elsewhere.

    Cached because every save asks about every file, and the audio thread waits while this one computes.
    """
    if folder not in (path.parent, path.parent.parent):
        return None
    subfolder = None if path.parent == folder else path.parent.name.upper()
    if subfolder is not None and subfolder not in SUBFOLDERS:
        return f"{path.parent}: not used: a mod's subfolders are {SUBFOLDER_NAMES}"
    try:
        return find_target(path.stem, subfolder, str(path))
    except DataError as error:
        return str(error)


def _announce(target: Target, replacement: Replacement) -> str:
    return f"{replacement.path.name} replaces {target} ({replacement})"


def _warned(warnings: list[str]) -> News:
    return News(tuple(f"warning: {text}" for text in warnings))


def _summarised(news: News) -> News:
    if len(news.messages) <= 3:
        return news
    return news._replace(messages=(*news.messages[:2], f"and {len(news.messages) - 2} more changes"))
