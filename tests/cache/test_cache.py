"""Keeping the built-in sounds. Two tiny recipes stand in for the real ones."""

import errno
import os
import shutil
import tempfile
import time
from pathlib import Path

import pytest

from sandbox.assets import builtin, cache
from sandbox.assets.builtin import Recipe, builtin_data, builtin_files
from sandbox.assets.cache import cache_folder
from sandbox.errors import SandboxError

SDT, RAW, TRACK = "GTADATA/AUDIO/LEVEL001.SDT", "GTADATA/AUDIO/LEVEL001.RAW", "Music/Track1.wav"
CONTENT = {SDT: bytes(12), RAW: b"samples", TRACK: b"a long track"}


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    (tmp_path / "temp").mkdir()
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path / "temp"))
    monkeypatch.setenv("SANDBOX_CACHE", str(tmp_path / "home" / "cache"))
    return tmp_path / "home"


@pytest.fixture(autouse=True)
def made(monkeypatch):
    """The labels of the recipes that have run."""
    labels = []

    def recipe(label, *files):
        def make():
            labels.append(label)
            return [CONTENT[file] for file in files]

        return Recipe(label, files, "key", make)

    monkeypatch.setattr(builtin, "recipes", lambda: [recipe("bank", SDT, RAW), recipe("track", TRACK)])
    return labels


def contents():
    return {name: path.read_bytes() for name, path in builtin_files().items()}


def test_a_first_run_shows_progress_and_a_second_makes_nothing(made):
    steps = []
    for _ in range(2):
        builtin_data(lambda done, total, label: steps.append((done, total)))
    assert steps == [(0, 2), (1, 2), (2, 2)]
    assert sorted(made) == ["bank", "track"]


def keeping_the_time(content):
    def damage(path):
        before = path.stat()
        path.write_bytes(content)
        os.utime(path, ns=(before.st_atime_ns, before.st_mtime_ns))

    return damage


@pytest.mark.parametrize(
    "damage",
    [
        Path.unlink,
        keeping_the_time(CONTENT[TRACK][:3]),
        keeping_the_time(bytes(len(CONTENT[TRACK]))),
        lambda path: path.write_bytes(path.read_bytes()[::-1]),
    ],
    ids=["deleted", "cut short", "blanked", "written to"],
)
def test_only_what_is_damaged_is_made_again(made, damage):
    damage(builtin_files()[TRACK])
    assert contents() == CONTENT
    assert sorted(made) == ["bank", "track", "track"]


def test_play_goes_on_when_the_cache_is_deleted_under_it(home):
    data = builtin_data()
    shutil.rmtree(home)
    assert data.bank("LEVEL001").raw == CONTENT[RAW]


def test_only_the_last_two_versions_of_a_file_are_kept():
    cache.store("Music/Track10.wav", "a", b"another track")
    for key in "abc":
        cache.store(TRACK, key, b"version")
        time.sleep(0.03)  # File times are coarse.
    assert [key for key in "abc" if cache.find(TRACK, key)] == ["b", "c"]
    assert cache.find("Music/Track10.wav", "a")


def test_the_scraps_of_a_killed_run_are_swept_but_not_those_of_a_running_one(monkeypatch):
    scrap = cache.store(TRACK, "a", b"").with_name(".0123.part.wav")
    scrap.touch()
    cache.store(TRACK, "a", b"")
    assert scrap.exists()
    tomorrow = time.time() + 86400
    monkeypatch.setattr(time, "time", lambda: tomorrow)
    cache.store(TRACK, "a", b"")
    assert not scrap.exists()


def test_a_home_that_cannot_be_written_moves_the_cache_among_temporary_files(home, made, tmp_path):
    home.touch()  # Unlike a permission, a file in the way also stops root.
    assert contents() == contents() == CONTENT
    assert len(made) == 2
    assert cache_folder().parent == tmp_path / "temp"


def test_a_full_disk_leaves_no_part_of_a_file_and_does_not_stop_play(home, made, monkeypatch):
    write_bytes = Path.write_bytes

    def filling(path, content):
        if path.is_relative_to(home):
            write_bytes(path, content[:2])
            raise OSError(errno.ENOSPC, "No space left on device")
        return write_bytes(path, content)

    monkeypatch.setattr(Path, "write_bytes", filling)
    assert contents() == contents() == CONTENT
    assert len(made) == 2
    assert not [path for path in home.rglob("*") if path.is_file()]


def test_with_nowhere_to_write_the_message_names_the_way_out(home, monkeypatch):
    home.touch()
    monkeypatch.setattr(tempfile, "tempdir", str(home))
    with pytest.raises(SandboxError, match="Set SANDBOX_CACHE"):
        builtin_data()
