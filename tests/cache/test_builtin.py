"""The real built-in sounds in a cold and a warm cache."""

import filecmp
import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from sandbox.assets import builtin, manifest

# Opens the cache, and prints the files of the project's modules that this had to import.
OPEN = """
import sys
from sandbox.assets.builtin import builtin_files
before = set(sys.modules)
builtin_files()
for name in set(sys.modules) - before:
    if name.startswith("sandbox"):
        print(sys.modules[name].__file__)
"""


def start(cache):
    environment = os.environ | {"SANDBOX_CACHE": str(cache)}
    command = [sys.executable, "-c", OPEN]
    return subprocess.Popen(command, env=environment, stdout=subprocess.PIPE, text=True)


def imported_by(process):
    output, _ = process.communicate(timeout=120)
    assert process.returncode == 0
    return {Path(line).resolve().relative_to(builtin.PACKAGE.resolve()) for line in output.splitlines()}


@pytest.fixture(scope="module")
def race(tmp_path_factory):
    """Two copies started together on a cold cache: the cache, and the source files that they ran."""
    root = tmp_path_factory.mktemp("race")
    copies = [start(root) for _ in range(2)]
    yield root, set().union(*map(imported_by, copies))
    shutil.rmtree(root)


@pytest.fixture
def keys_after_editing(tmp_path, monkeypatch):
    """Edits a file in a copy of the package, and names the recipes whose keys that changed."""
    package = shutil.copytree(builtin.PACKAGE, tmp_path / "sandbox")
    monkeypatch.setattr(builtin, "PACKAGE", package)

    def edit(file):
        before = {recipe.label: recipe.key for recipe in builtin.recipes()}
        (package / file).write_bytes((package / file).read_bytes() + b"#")
        return {recipe.label for recipe in builtin.recipes() if recipe.key != before[recipe.label]}

    return edit


def test_two_copies_started_together_leave_one_whole_set_like_any_other(race, monkeypatch):
    root, _ = race
    expected = builtin.builtin_files()
    monkeypatch.setenv("SANDBOX_CACHE", str(root))
    files = builtin.builtin_files(lambda *step: pytest.fail("something had to be made again"))
    assert sorted(files.values()) == sorted(root.glob("*/*"))
    assert len(files) == 26
    for name, path in files.items():
        assert filecmp.cmp(path, expected[name], shallow=False)
    data = builtin.builtin_data()
    assert [len(data.bank(name).records) for name in manifest.GAME_BANKS] == [16, 131, 131, 131, 71]


def test_a_warm_cache_imports_no_synthesiser(race):
    root, _ = race
    assert imported_by(start(root)) == set()


def test_every_module_that_makes_sound_is_in_a_key(race, keys_after_editing):
    makers = [file for file in race[1] if file.parts[0] == "assets"]
    assert len(makers) > 20
    assert [file for file in makers if not keys_after_editing(file)] == []


def test_an_edit_remakes_only_what_it_can_change(keys_after_editing):
    assert keys_after_editing("assets/speech/scanner_ten.flac") == {"effects and speech"}
    assert keys_after_editing("assets/music/songs/harbour_echo.py") == {"effects and speech", "Harbour Echo"}
    assert len(keys_after_editing("assets/synth/dsp.py")) == 11
