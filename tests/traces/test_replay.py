import gzip
import json
import re
import wave
import zlib
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from sandbox.assets.folder import GameFolder
from sandbox.errors import TraceError
from sandbox.traces.compare import first_difference
from sandbox.traces.lines import json_lines
from sandbox.traces.replay import STEP_KEYS, replay

CONFORMANCE = Path(__file__).parents[1] / "conformance"
DATA = CONFORMANCE / "data"
TRACES = sorted(CONFORMANCE.glob("traces/*.trace.jsonl.gz"))
ENGINE_LOOP = CONFORMANCE / "traces" / "02_engine_loop.trace.jsonl.gz"
HEADER = '{"trace": 1}\n'


def text_of(path):
    return gzip.decompress(path.read_bytes()).decode()


def expected_for(trace):
    return [
        json.loads(line)
        for line in text_of(trace.with_name(trace.name.replace(".trace.", ".expected."))).splitlines()
    ]


def write_lines(path, lines):
    path.write_text("".join(json.dumps(line) + "\n" for line in lines))
    return path


@pytest.mark.parametrize("trace", TRACES, ids=lambda path: path.name.split(".")[0])
def test_the_port_does_what_the_reference_did(trace):
    assert list(replay(trace, GameFolder(DATA))) == expected_for(trace)


def test_the_command_prints_the_lines_and_writes_the_audio(cli, tmp_path):
    done = cli("replay", ENGINE_LOOP, "--data", DATA, "-o", "out.wav")
    assert (done.returncode, done.stderr) == (0, "")
    assert [json.loads(line) for line in done.stdout.splitlines()] == expected_for(ENGINE_LOOP)
    with wave.open(str(tmp_path / "out.wav")) as wav:
        assert wav.getparams()[:3] == (2, 2, 22050)
        assert f"{zlib.crc32(wav.readframes(945)):08x}" == expected_for(ENGINE_LOOP)[0]["crc"]


def test_a_plain_trace_with_a_bom_and_crlf_gives_the_same_lines(tmp_path):
    path = tmp_path / "notepad.txt"
    path.write_bytes((text_of(ENGINE_LOOP) + "\n").replace("\n", "\r\n").encode("utf-8-sig"))
    assert list(replay(path, GameFolder(DATA))) == expected_for(ENGINE_LOOP)


def test_a_missing_bank_is_reported_and_the_replay_goes_on(cli, tmp_path):
    steps = [
        {"trace": 1},
        {"call": "Audio_EnterGame"},
        {"call": "Snd_Reset", "args": [7]},
        {"call": "Snd_LevelBank"},
    ]
    done = cli("replay", write_lines(tmp_path / "t.jsonl", steps), "--data", DATA)
    assert (done.returncode, json.loads(done.stdout)) == (0, {"line": 4, "returns": 1})
    assert "line 3: Snd_Reset failed" in done.stderr and "LEVEL007.SDT" in done.stderr


def test_whole_numbers_may_be_written_with_a_point(tmp_path):
    steps = [json.loads(json.dumps(step), parse_int=float) for _, step in json_lines(ENGINE_LOOP)]
    assert list(replay(write_lines(tmp_path / "t", steps), GameFolder(DATA))) == expected_for(ENGINE_LOOP)


def test_expect_names_the_line_and_the_field_and_exits_1(cli, tmp_path):
    lines = expected_for(ENGINE_LOOP)
    good = cli("replay", ENGINE_LOOP, "--data", DATA, "--expect", write_lines(tmp_path / "good", lines))
    assert (good.returncode, f"all {len(lines)} lines agree" in good.stdout) == (0, True)
    lines[4]["loops"][0][3] += 1
    lines[4]["crc"] = "0"
    bad = cli("replay", ENGINE_LOOP, "--data", DATA, "--expect", write_lines(tmp_path / "bad", lines))
    assert bad.returncode == 1
    assert f"line 5 (trace line {lines[4]['line']}): loops[0].volume: expected" in bad.stdout


@pytest.mark.parametrize(
    ("change", "message"),
    [
        (lambda lines: lines[0].update(crc="0"), "crc: .*look at the mixer"),
        (
            lambda lines: lines[0]["voices"].update(talk=[1, 2, 3]),
            r"voices.talk: expected \[1, 2, 3\], replayed nothing",
        ),
        (lambda lines: lines[0]["music"].__setitem__(1, 77), "music.station: expected 77"),
        (lambda lines: lines[0].update(extra=None), "extra"),
        (lambda lines: lines.pop(), "ends before"),
        (lambda lines: lines.append({}), "the file goes on"),
    ],
)
def test_each_kind_of_difference_is_named(tmp_path, change, message):
    lines = expected_for(ENGINE_LOOP)
    change(lines)
    assert re.search(
        message, first_difference(expected_for(ENGINE_LOOP), write_lines(tmp_path / "e", lines))[1]
    )


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "line 1: it is not the header"),
        ('{"trace": 1}\n{"render": true}', "line 2: render must be 0 to"),
        ('{"trace": 2}', "line 1: the trace has version 2"),
        ('{"trace": 1, "tables": {"gear_rates": [1]}}', "gear_rates must hold 13 integers"),
        (HEADER + '{"render": 9', "line 2: not JSON"),
        (HEADER + "[]", "line 2: it is not a JSON object"),
        (HEADER + '{"render": -1}', "line 2: render must be 0 to"),
        (HEADER + '{"render": 99999999999}', "line 2: render must be 0 to"),
        (HEADER + '{"rendr": 1}', "did you mean 'render'"),
        (HEADER + '{"args": []}', "exactly one of"),
        (HEADER + '{"call": "Snd_PlayAtt"}', "did you mean 'Snd_PlayAt'"),
        (HEADER + '{"call": "Snd_PlayAt", "args": [1]}', r"takes the arguments \[x, y, z, n\]"),
        (HEADER + '{"call": "__init__"}', "unknown call"),
        (HEADER + '\n{"world": {"cars": [{"sped": 1}]}}', "line 3: a car has an unknown key 'sped'.*'speed'"),
        (HEADER + '{"world": {"cars": [{"x": 1.5}]}}', "x of a car"),
        (HEADER + '{"world": {"cars": [{"skid": NaN}]}}', "skid of a car must be a finite number"),
        (HEADER + '{"world": {"cars": [{"skid": "a"}]}}', "skid of a car"),
        pytest.param(HEADER + "[" * 100_000, "line 2", id="deep"),
        pytest.param(HEADER + " " * 5_000_000, "line 2: it reaches the limit", id="long"),
    ],
)
def test_a_broken_trace_is_refused_with_its_line_and_cause(tmp_path, text, message):
    (tmp_path / "t.jsonl").write_text(text)
    with pytest.raises(TraceError, match=rf"t\.jsonl: .*{message}"):
        list(replay(tmp_path / "t.jsonl", GameFolder(DATA)))


def test_a_trace_cut_short_leaves_no_audio_file(cli, tmp_path):
    (tmp_path / "t.gz").write_bytes(TRACES[-1].read_bytes()[:20_000])
    done = cli("replay", "t.gz", "--data", DATA, "-o", "out.wav")
    assert (done.returncode, done.stderr.count("\n")) == (2, 1) and "cut short" in done.stderr
    assert [path.name for path in tmp_path.iterdir()] == ["t.gz"]


keys = st.sampled_from([*sorted(STEP_KEYS), "cars", "trains", "heli", "leader", "x", "speed", "skid", "horn"])
values = st.recursive(
    st.none()
    | st.booleans()
    | st.integers(-5, 2000)
    | st.floats()
    | st.sampled_from(["Snd_Reset", "Snd_PlayTalk", 2**70]),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(keys, inner, max_size=2),
)


@given(st.dictionaries(keys, values, max_size=2))
def test_any_step_runs_or_is_refused_by_its_line(tmp_path_factory, step):
    steps = [{"trace": 1}, {"call": "Audio_EnterGame"}, step, {"call": "Audio_Update"}, {"render": 9}]
    try:
        reports = list(
            replay(write_lines(tmp_path_factory.getbasetemp() / "any.jsonl", steps), GameFolder(DATA))
        )
    except TraceError as error:
        assert ": line 3: " in str(error)
    else:
        assert reports[-1]["line"] == 5
