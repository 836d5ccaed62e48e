import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from sandbox.assets.bank_commands import extract_bank, list_bank, pack_bank
from sandbox.assets.bank_pair import read_bank
from sandbox.assets.convert import Sample
from sandbox.engine.formats.bank import Bank, Record
from sandbox.errors import DataError, SandboxError
from tests.conftest import ROOT
from tests.modding.builders import (
    CONFORMANCE,
    level_db,
    make_bank,
    pitch_hz,
    save,
    snapshot,
    tone,
    write_pair,
)


def extracted(tmp_path, name="LEVEL001"):
    extract_bank(write_pair(tmp_path / f"old/{name}.SDT", make_bank(name)), tmp_path / "samples")
    return tmp_path / "samples"


def test_the_list_shows_each_samples_name_length_rate_and_use(game):
    lines = list_bank(game / "GTADATA/AUDIO/LEVEL001.SDT")
    assert len(lines) == 1 + 131
    assert lines[1 + 66].split()[:8] == ["066", "siren_wail", "2205", "0.20", "11025", "loop", "The", "siren"]
    assert list_bank(game / "GTADATA/AUDIO/LEVEL000.RAW")[1].split()[:4] == [
        "000",
        "menu_left",
        "17640",
        "0.20",
    ]


@pytest.mark.parametrize("name", ["LEVEL000", "LEVEL001", "VOCALCOM", "MISBRIEF"])
@pytest.mark.parametrize("keep_index", [True, False])
def test_extract_then_pack_gives_the_same_bytes(name, keep_index, tmp_path):
    samples = extracted(tmp_path, name)
    if not keep_index:
        (samples / "bank.toml").unlink()
    lines = pack_bank(samples, tmp_path / "copy.sdt")
    assert (tmp_path / "copy.sdt").read_bytes() == make_bank(name).sdt()
    assert (tmp_path / "copy.raw").read_bytes() == make_bank(name).raw
    assert len(lines) == 1


@pytest.mark.parametrize("name", ["LEVEL000", "LEVEL002", "VOCALCOM"])
def test_empty_one_byte_and_overlong_samples_survive_the_round_trip(name, tmp_path):
    extract_bank(CONFORMANCE / f"{name}.SDT", tmp_path / "samples")
    pack_bank(tmp_path / "samples", tmp_path / f"{name}.SDT")
    assert read_bank(tmp_path / f"{name}.SDT") == read_bank(CONFORMANCE / f"{name}.SDT")


RECORDS = st.builds(
    Record, st.integers(0, 200), st.integers(0, 56), st.sampled_from([0, 1, 4000, 44100, 96000])
)


@settings(max_examples=25)
@given(st.sampled_from([("LEVEL000", 16), ("MISBRIEF", 10)]), st.data())
def test_any_layout_with_gaps_overlaps_and_odd_lengths_survives_the_round_trip(tmp_path_factory, kind, data):
    (name, count), folder = kind, tmp_path_factory.mktemp("layout")
    bank = Bank(tuple(data.draw(st.lists(RECORDS, min_size=count, max_size=count))), bytes(range(256)))
    extract_bank(write_pair(folder / f"{name}.SDT", bank), folder / "samples")
    pack_bank(folder / "samples", folder / "copy.SDT")
    assert read_bank(folder / "copy.SDT") == bank


@pytest.mark.parametrize(
    ("name", "number", "encoding", "rate_hz", "form"),
    [
        ("LEVEL001", 66, "flac", 44100, (11025, 1, 8)),
        ("LEVEL001", 66, "8-bit", 8000, (8000, 1, 8)),
        ("LEVEL001", 47, "8-bit", 8000, (41000, 1, 8)),
        ("LEVEL001", 82, "8-bit", 22050, (6000, 1, 8)),
        ("LEVEL000", 1, "mp3", 48000, (22050, 2, 16)),
        ("LEVEL000", 4, "float", 96000, (22050, 1, 16)),
    ],
)
def test_pack_converts_an_edited_file_and_touches_no_other(name, number, encoding, rate_hz, form, tmp_path):
    samples = extracted(tmp_path, name)
    next(samples.glob(f"{number:03d}_*")).unlink()
    audio = tone(600, 0.5, rate_hz, 0.5, 1 if encoding == "8-bit" else 2)
    save(samples / str(number), audio, rate_hz, encoding)
    lines = pack_bank(samples, tmp_path / f"{name}.SDT")
    bank = read_bank(tmp_path / f"{name}.SDT")
    sample = Sample.of(bank, name, number)
    assert sample.format == form
    assert pitch_hz(sample.to_float(), form[0]) == pytest.approx(600, rel=0.005)
    assert level_db(sample.to_float()) == pytest.approx(level_db(audio), abs=1)
    assert [n for n in range(len(bank.records)) if bank.sample(n) != make_bank(name).sample(n)] == [number]
    assert len(lines) == 2
    assert "dB louder than it was" in lines[1]


@pytest.mark.parametrize(
    ("name", "cycles", "clicks"),
    [
        ("066_siren_wail", 100.25, True),
        ("066_siren_wail", 100.5, True),
        ("066_siren_wail", 100, False),
        ("001_door_shut", 100.25, False),
    ],
)
def test_pack_warns_of_a_loop_that_will_click(name, cycles, clicks, tmp_path):
    save(extracted(tmp_path) / name, tone(2 * cycles, level=0.5))
    lines = pack_bank(tmp_path / "samples", tmp_path / "LEVEL001.SDT")
    assert (
        any(line.startswith("warning:") and f"{name}.wav: this loop will click" in line for line in lines)
        == clicks
    )


@pytest.mark.parametrize("seconds", [70, 200])
def test_pack_names_the_file_that_takes_a_bank_over_1_mb_and_a_length_that_fits(seconds, tmp_path):
    samples = extracted(tmp_path)
    save(samples / "066_siren_wail", np.zeros(seconds * 11025), 11025)
    save(samples / "001_door_shut", np.zeros(11025), 11025)
    message = rf"limit of 1 MB; shorten 066_siren_wail\.wav from {seconds}\.00 s to (\S+) s, or make room"
    with pytest.raises(DataError, match=message) as refusal:
        pack_bank(samples, tmp_path / "LEVEL001.SDT")
    assert not list(tmp_path.glob("LEVEL001.*"))
    fitting = float(re.search(message, str(refusal.value))[1])
    save(samples / "066_siren_wail", np.zeros(round(fitting * 11025)), 11025)
    pack_bank(samples, tmp_path / "LEVEL001.SDT")
    assert 0 <= 2**20 - (tmp_path / "LEVEL001.RAW").stat().st_size < 111


def test_pack_names_every_voice_over_65000_bytes(tmp_path):
    samples = extracted(tmp_path, "VOCALCOM")
    for path, frames in zip(sorted(samples.glob("*.wav")), (65001, 65000, 70000), strict=False):
        save(path, np.zeros(frames))
    with pytest.raises(DataError, match=r"65000 bytes a voice; shorten 000_\S+ .* to 2\.94 s, 002_\S+ "):
        pack_bank(samples, tmp_path / "VOCALCOM.SDT")


def test_nothing_is_replaced_without_force_in_any_letter_case(tmp_path):
    samples = extracted(tmp_path)
    save(samples / "066_siren_wail", tone(500))
    before = snapshot(tmp_path)
    with pytest.raises(DataError, match=r"(?i)level001\.sdt: it is already there; give --force"):
        pack_bank(samples, tmp_path / "old/level001.sdt")
    with pytest.raises(DataError, match=r"066_siren_wail\.wav: it is already there.*--force"):
        extract_bank(tmp_path / "old/LEVEL001.SDT", samples)
    assert snapshot(tmp_path) == before
    pack_bank(samples, tmp_path / "old/level001.sdt", force=True)
    assert sorted(path.name for path in (tmp_path / "old").iterdir()) == ["LEVEL001.RAW", "LEVEL001.SDT"]
    assert read_bank(tmp_path / "old/LEVEL001.SDT").records[66].length == 5512


def test_extracting_a_second_bank_into_a_folder_keeps_the_firsts_index(tmp_path):
    samples = extracted(tmp_path, "MISBRIEF")
    before = snapshot(samples)
    with pytest.raises(DataError, match=r"bank\.toml: it is already there, and differs"):
        extracted(tmp_path, "LEVEL000")
    extracted(tmp_path, "MISBRIEF")
    assert snapshot(samples) == before


@pytest.mark.parametrize(("owner", "step"), [(os, "fsync"), (Path, "replace")])
@pytest.mark.parametrize("call", [1, 2, 3])
@pytest.mark.parametrize("error", [KeyboardInterrupt, PermissionError])
def test_an_interrupted_pack_leaves_the_old_pair_whole(owner, step, call, error, tmp_path, monkeypatch):
    """Windows raises `PermissionError` for a file that another program has open."""
    samples = extracted(tmp_path, "MISBRIEF")
    save(samples / "000_briefing", tone(500))
    before, calls, real = snapshot(tmp_path), [], getattr(owner, step)

    def interrupted(*arguments):
        calls.append(arguments)
        if len(calls) == call:
            raise error
        return real(*arguments)

    monkeypatch.setattr(owner, step, interrupted)
    with pytest.raises(KeyboardInterrupt if error is KeyboardInterrupt else SandboxError):
        pack_bank(samples, tmp_path / "old/MISBRIEF.SDT", force=True)
    assert snapshot(tmp_path) == before


DIES_BEFORE_THE_TABLE_IS_RENAMED = """
import os, sys
from sandbox.cli import main
sys.addaudithook(lambda event, paths: event == "os.rename" and str(paths[1]).endswith(".SDT") and os._exit(9))
main(["bank", "pack", "samples", "old/MISBRIEF.SDT", "--force"])
"""


def test_after_a_kill_between_the_renames_the_old_bank_is_read_until_the_next_pack(tmp_path, caplog):
    samples, sdt = extracted(tmp_path, "MISBRIEF"), tmp_path / "old/MISBRIEF.SDT"
    save(samples / "000_briefing", tone(500))
    command = [sys.executable, "-c", DIES_BEFORE_THE_TABLE_IS_RENAMED]
    assert subprocess.run(command, cwd=tmp_path, env=os.environ | {"PYTHONPATH": str(ROOT)}).returncode == 9
    assert read_bank(sdt) == make_bank("MISBRIEF")
    assert "MISBRIEF.RAW: writing it was cut short" in caplog.text
    pack_bank(samples, sdt, force=True)
    assert read_bank(sdt).records[0].length == 5512
    assert not list(sdt.parent.glob("*.old"))


@pytest.mark.parametrize(
    ("change", "target", "message"),
    [
        (
            lambda folder: (folder / "015_menu_exit.wav").unlink(),
            "x.SDT",
            "no file for sample 015, menu_exit",
        ),
        (
            lambda folder: save(folder / "4", tone(500)),
            "x.SDT",
            r"4\.wav: it and 004_menu_back\.wav are both",
        ),
        (lambda folder: save(folder / "016", tone(500)), "x.SDT", "only the numbers 000 to 015"),
        (
            lambda folder: (folder / "004_menu_back.wav").write_bytes(b""),
            "x.SDT",
            "menu_back.wav: the file is empty",
        ),
        (lambda folder: None, "LEVEL001.SDT", "extracted from the frontend bank"),
        (lambda folder: None, "bank", r"give a bank's \.SDT file"),
        (lambda folder: shutil.rmtree(folder) or folder.touch(), "x.SDT", "the folder of samples first"),
    ],
)
def test_pack_refuses_a_folder_that_does_not_make_a_bank(change, target, message, tmp_path):
    change(extracted(tmp_path, "LEVEL000"))
    with pytest.raises(DataError, match=message):
        pack_bank(tmp_path / "samples", tmp_path / target)


GOOD = make_bank("LEVEL001")
SDT, RAW = GOOD.sdt(), GOOD.raw


@pytest.mark.parametrize(
    ("sdt", "raw", "message"),
    [
        pytest.param(b"", RAW, r"\.SDT: the file is empty", id="empty table"),
        pytest.param(SDT, b"", r"\.RAW: the file is empty", id="empty samples"),
        pytest.param(SDT[:100], RAW, r"\.SDT: byte 100: truncated: .* inside record 8", id="cut in a record"),
        pytest.param(SDT[:120], RAW, r"\.SDT: byte 120: truncated: .* before record 10", id="cut between"),
        pytest.param(SDT, RAW[:5000], r"\.RAW: truncated.* outside it from record 2 on", id="cut samples"),
        pytest.param(RAW, SDT, r"\.SDT: it and LEVEL001\.RAW have been swapped", id="swapped"),
        pytest.param(b"RIFF" + RAW, RAW, r"\.SDT: byte 0: this is a WAV file", id="WAV as table"),
        pytest.param(SDT, b"RIFF" + RAW, r"\.RAW: byte 0: this is a WAV file", id="WAV as samples"),
        pytest.param(b"This is only some text.\n", RAW, r"\.SDT: record 0: .*not a sample table", id="text"),
        pytest.param(
            SDT[:60] + b"\xff" * 8 + SDT[68:],
            RAW,
            r"\.SDT: record 5 points outside LEVEL001\.RAW",
            id="outside",
        ),
    ],
)
def test_a_broken_bank_gets_one_message_with_the_file_and_the_cause(sdt, raw, message, tmp_path):
    (tmp_path / "LEVEL001.SDT").write_bytes(sdt)
    (tmp_path / "LEVEL001.RAW").write_bytes(raw)
    with pytest.raises(DataError, match=f"LEVEL001{message}"):
        list_bank(tmp_path / "LEVEL001.SDT")
