"""Every example in the README and the manual runs. A page is read from top to bottom in an empty folder."""

import os
import re
import shlex
import subprocess
import sys
import tomllib
from pathlib import Path

import pytest

import sandbox
from sandbox.cli import PROGRAM, _parser
from tests.conftest import ROOT

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
BLOCK = re.compile(r"^( *)```(\w*)\n(.*?)^\1```", re.DOTALL | re.MULTILINE)
FILE_NAME = re.compile(r"[\w/-]+\.toml")
PLACEHOLDER = re.compile(r"[A-Z]{3,}(\.\w+|\.\.\.)?$|~|path/to")
NOT_SCENES = ("bank.toml", "settings.toml", "pyproject.toml")


def blocks(page):
    """Each block's language, its code padded to its line in the page, and the text that leads up to it."""
    text, end = page.read_text(encoding="utf-8"), 0
    for block in BLOCK.finditer(text):
        code = re.sub(rf"^{block[1]}", "", block[3], flags=re.MULTILINE)
        yield block[2], "\n" * text.count("\n", 0, block.start(3)) + code, text[end : block.start()]
        end = block.end()


def run_toml(code, lead_in):
    """Its first line may name its file, and otherwise the paragraph or heading above it may."""
    document = tomllib.loads(code)
    first_line, paragraph = code.strip().splitlines()[0], "".join(lead_in.strip().split("\n\n")[-2:])
    names = FILE_NAME.findall(paragraph + " " + first_line)
    path = Path(names[-1] if names else "example.toml")
    path.parent.mkdir(exist_ok=True)
    path.write_text(code, encoding="utf-8")
    if path.name == "mod.toml":
        assert sandbox.run("flyby", 1, mod=path.parent).audio.heard
    elif path.name not in NOT_SCENES:
        with sandbox.Run(path if "format" in document else sandbox.build_scene(**document)) as run:
            assert [str(verdict) for verdict in run.advance(0.1).verdicts() if not verdict] == []


def run_python(code, page, namespace):
    if "def test_" not in code:
        exec(compile(code, page, "exec"), namespace)
        return
    Path("test_example.py").write_text(code, encoding="utf-8")
    command = [sys.executable, "-m", "pytest", "-p", "sandbox.pytest_plugin", "test_example.py"]
    environment = {**os.environ, "PYTHONPATH": str(ROOT), "PYTEST_DISABLE_PLUGIN_AUTOLOAD": "1"}
    result = subprocess.run(command, env=environment, capture_output=True, text=True)
    assert result.returncode == 0, result.stdout


def run_shell(code, cli):
    for line in code.replace("\\\n", " ").splitlines():
        if not re.match(rf"(\$ )?{PROGRAM}( |$)", line):
            continue
        words = shlex.split(re.split(r" [|>] ", line.removeprefix("$ "))[0], comments=True)[1:]
        if not words or (words[0].startswith("--") and words[0] not in ("--help", "--version")):
            words.insert(0, "play")
        if words[0] == "play" or any(map(PLACEHOLDER.match, words)):
            _parser().parse_args(words)
        else:
            result, status = cli(*words), re.search(r"# exits (\d)", line)
            assert result.returncode == (int(status[1]) if status else 0), (
                line + result.stdout + result.stderr
            )


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_the_examples_of_a_page_run(page, cli, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    namespace = {"__name__": "example"}
    for language, code, lead_in in blocks(page):
        if language == "toml":
            run_toml(code, lead_in)
        elif language == "python":
            run_python(code, page, namespace)
        elif language in ("sh", "bash", "console"):
            run_shell(code, cli)


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_the_links_of_a_page_lead_to_files(page):
    targets = re.findall(r"\]\((?!https?:)([^)#]+)", BLOCK.sub("", page.read_text(encoding="utf-8")))
    assert [target for target in targets if not (page.parent / target).exists()] == []


def test_the_manual_names_every_key_source_and_export():
    from sandbox.api.expectation import ExpectKeys
    from sandbox.api.selection import KINDS

    testing, api = ((ROOT / "docs" / name).read_text("utf-8") for name in ("testing.md", "python-api.md"))
    assert [key for key in (*ExpectKeys.__annotations__, *KINDS) if f"`{key}" not in testing] == []
    assert [name for name in sandbox.__all__ if name not in api] == []


def test_the_example_tests_pass_with_the_fixture(tmp_path):
    (tmp_path / "ambulance.toml").write_bytes((ROOT / "examples" / "ambulance.toml").read_bytes())
    with pytest.MonkeyPatch.context() as patch:
        patch.chdir(tmp_path)
        run_python((ROOT / "examples" / "test_ambulance.py").read_text("utf-8"), "", {})


OWN_GAME = """
import runpy, sys, pygame
sound, queued = pygame.mixer.Sound, []
def keep(buffer):
    queued.append(buffer)
    if len(queued) == 45:
        pygame.event.post(pygame.event.Event(pygame.QUIT))
    return sound(buffer=buffer)
pygame.mixer.Sound, pygame.mouse.get_pos = keep, lambda: (450, 300)
runpy.run_path(sys.argv[1])
sys.stdout.buffer.write(b"".join(queued))
"""


def test_the_engine_plays_in_another_pygame_game_of_under_40_lines():
    import numpy as np

    game = ROOT / "examples" / "own_game.py"
    assert len(game.read_text("utf-8").splitlines()) < 40
    drivers = {"SDL_VIDEODRIVER": "dummy", "SDL_AUDIODRIVER": "dummy", "PYTHONPATH": str(ROOT)}
    result = subprocess.run(
        [sys.executable, "-c", OWN_GAME, game], env={**os.environ, **drivers}, capture_output=True, timeout=60
    )
    assert (result.returncode, result.stderr) == (0, b"")
    audio = sandbox.Audio(np.frombuffer(result.stdout, np.int16).reshape(-1, 2), 22050)
    assert (audio.between(0, 0.4).side, audio.between(1.5, 1.9).side) == ("right", "left")
