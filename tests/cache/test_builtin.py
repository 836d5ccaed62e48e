"""The real built-in sounds, from a cold cache to a game folder."""

import filecmp
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from sandbox.assets import builtin
from sandbox.assets.folder import GameFolder

# Writes the set to a folder, and prints the files of the project's modules that this had to import.
WRITE = """
import sys
from sandbox.assets.builtin import write_builtin
before = set(sys.modules)
write_builtin(sys.argv[1])
for name in set(sys.modules) - before:
    if name.startswith("sandbox"):
        print(sys.modules[name].__file__)
"""


def start_writing(cache, folder):
    environment = os.environ | {"SANDBOX_CACHE": str(cache)}
    command = [sys.executable, "-c", WRITE, str(folder)]
    return subprocess.Popen(command, env=environment, stdout=subprocess.PIPE, text=True)


def imported_by(process):
    output, _ = process.communicate(timeout=120)
    assert process.returncode == 0
    return {Path(line).resolve().relative_to(builtin.PACKAGE.resolve()) for line in output.splitlines()}


@pytest.fixture(scope="module")
def race(tmp_path_factory):
    """Two copies started together on a cold cache: their folder, and the source files that they ran."""
    root = tmp_path_factory.mktemp("race")
    copies = [start_writing(root / "cache", root / name) for name in "ab"]
    yield root, set().union(*map(imported_by, copies))
    shutil.rmtree(root)


@pytest.fixture
def keys_after_editing(tmp_path, monkeypatch):
    """Edits a file in a copy of the package, and names the recipes whose keys that changed."""
    package = shutil.copytree(builtin.PACKAGE, tmp_path / "sandbox", ignore=shutil.ignore_patterns("*.flac"))
    monkeypatch.setattr(builtin, "PACKAGE", package)

    def edit(file):
        before = {recipe.label: recipe.key for recipe in builtin.recipes()}
        (package / file).write_bytes((package / file).read_bytes() + b"#")
        return {recipe.label for recipe in builtin.recipes() if recipe.key != before[recipe.label]}

    return edit


def test_two_copies_started_together_both_get_the_same_whole_game_folder(race):
    root, _ = race
    files = builtin.builtin_files()
    assert len(files) == len(list((root / "cache").glob("*/*"))) == 26
    for name, path in files.items():
        assert filecmp.cmp(path, root / "a" / name, shallow=False)
        assert filecmp.cmp(path, root / "b" / name, shallow=False)
    assert [len(GameFolder(root / "a").bank(name).records) for name in builtin.BANKS] == [
        16,
        131,
        131,
        131,
        71,
    ]


def test_a_warm_cache_imports_no_synthesiser(race):
    root, _ = race
    assert imported_by(start_writing(root / "cache", root / "a")) == set()


def test_every_module_that_makes_sound_is_in_a_key(race, keys_after_editing):
    makers = [file for file in race[1] if file.parts[0] == "assets"]
    assert len(makers) > 20
    assert [file for file in makers if not keys_after_editing(file)] == []


def test_an_edit_remakes_only_what_it_can_change(keys_after_editing):
    assert keys_after_editing("assets/speech/checksums.txt") == {"effects and speech"}
    assert keys_after_editing("assets/music/songs/harbour_echo.py") == {"effects and speech", "Harbour Echo"}
    assert len(keys_after_editing("assets/synth/dsp.py")) == 11
