"""Whatever bytes a file holds, it is used or refused by name: no traceback, no hang, no huge allocation."""

import io
import tracemalloc
from contextlib import contextmanager

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from sandbox.assets.bank_commands import extract_bank, list_bank
from sandbox.assets.sounds import open_sounds
from sandbox.engine.formats.cars import CarSound, CarSounds, read_car_models
from sandbox.errors import DataError
from sandbox.scenes.game_cars import vehicle_sounds
from tests.modding.builders import (
    FIRST_TRACK,
    SIREN,
    car_record,
    make_bank,
    save,
    style_file,
    tone,
    with_loop_marks,
)

EXAMPLES = 60
MAX_ALLOCATED_BYTES = 40e6
seeded = settings(max_examples=EXAMPLES)
PATCHES = st.binary(max_size=6) | st.sampled_from([bytes(4), b"\xff" * 4, b"\xff\xff\xff\x7f", b"\1\0\0\0"])


@st.composite
def mutated(draw, content):
    """Bytes overwritten, inserted or cut off, mostly near the ends, where the headers and records are."""
    content = bytearray(content)
    places = (
        st.integers(0, 80)
        | st.integers(max(0, len(content) - 450), len(content))
        | st.integers(0, len(content))
    )
    for place, patch, inserted in draw(
        st.lists(st.tuples(places, PATCHES, st.integers(0, 5)), min_size=1, max_size=4)
    ):
        content[place : place + len(patch) * bool(inserted)] = patch
    return bytes(content if draw(st.integers(0, 4)) else content[: draw(places)])


@contextmanager
def used_or_refused(name):
    tracemalloc.start()
    try:
        yield
    except DataError as error:
        assert name in str(error)
    finally:
        peak = tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
    assert peak < MAX_ALLOCATED_BYTES


@seeded
@given(mutated(make_bank("LEVEL000").sdt()), st.sampled_from([None, 0, 5000]))
def test_mutated_banks(tmp_path_factory, sdt, raw_bytes):
    folder = tmp_path_factory.mktemp("bank")
    (folder / "LEVEL000.SDT").write_bytes(sdt)
    (folder / "LEVEL000.RAW").write_bytes(make_bank("LEVEL000").raw[:raw_bytes])
    with used_or_refused("LEVEL000"):
        list_bank(folder / "LEVEL000.SDT")
        extract_bank(folder / "LEVEL000.SDT", folder / "samples")


@pytest.mark.parametrize("encoding", ["16-bit", "float", "extensible", "ima-adpcm", "flac", "ogg", "mp3"])
def test_mutated_audio_files(encoding, game, tmp_path):
    path = save(tmp_path / "mutant", tone(500, 0.1, 16000, channels=2), 16000, encoding)
    clean = with_loop_marks(path.read_bytes(), 10, 900) if path.suffix == ".wav" else path.read_bytes()
    sounds = open_sounds(game)

    @seeded
    @given(mutated(clean))
    def check(content):
        path.write_bytes(content)
        with used_or_refused("mutant"):
            for entry in (SIREN, FIRST_TRACK):
                assert "mutant" in sounds.replace(entry, path).messages[0]
            sounds.track(0).read(0, 1 << 16)
            sounds.restore(FIRST_TRACK)

    check()


@pytest.mark.parametrize("kind", ["G24", "GRY"])
def test_mutated_style_files(kind):
    @seeded
    @given(mutated(style_file(car_record(1, CarSound()) * 2, kind)))
    def check(content):
        with used_or_refused("STYLE001"):
            vehicle_sounds(CarSounds(read_car_models(io.BytesIO(content), "STYLE001")))

    check()
