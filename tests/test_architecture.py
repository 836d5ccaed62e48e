"""The import rules of docs/architecture.md."""

import ast
import sys
from pathlib import Path

import pytest

PACKAGE = Path(__file__).parents[1] / "sandbox"
BASE = ("sandbox.errors", "sandbox.atomic", "sandbox.toml_tables")
# Innermost first. A module belongs to the first part that it lies in.
MAY_IMPORT = {
    "sandbox.engine.formats": ("numpy", "sandbox.errors"),
    "sandbox.engine.players": ("numpy", "sandbox.errors", "sandbox.engine.formats"),
    "sandbox.engine": ("numpy", "sandbox.errors"),
    "sandbox.scenes": (*BASE, "sandbox.engine", "numpy"),
    "sandbox.assets": (*BASE, "sandbox.engine", "numpy", "soundfile", "soxr", "platformdirs"),
    "sandbox.traces": (*BASE, "sandbox.engine"),
    "sandbox.runner": (
        *BASE,
        "numpy",
        "sandbox.engine",
        "sandbox.scenes",
        "sandbox.assets",
        "sandbox.options",
    ),
}
CLOCKS_AND_DEVICES = ("time", "datetime", "threading", "subprocess", "socket")


def imports():
    for path in sorted(PACKAGE.rglob("*.py")):
        module = ".".join(path.relative_to(PACKAGE.parent).with_suffix("").parts)
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
            if isinstance(node, ast.Import):
                yield from ((module, alias.name) for alias in node.names)
            elif isinstance(node, ast.ImportFrom):
                yield from ((module, f"{node.module}.{alias.name}") for alias in node.names)


IMPORTS = list(imports())


def within(name, *parts):
    return any(f"{name}.".startswith(f"{part}.") for part in parts)


@pytest.mark.parametrize("part", MAY_IMPORT)
def test_each_part_imports_only_what_lies_below_it(part):
    inner = list(MAY_IMPORT)[: list(MAY_IMPORT).index(part)]
    own = [(module, name) for module, name in IMPORTS if within(module, part) and not within(module, *inner)]
    allowed = (part, *MAY_IMPORT[part], *sys.stdlib_module_names)
    assert own and [(module, name) for module, name in own if not within(name, *allowed)] == []


def test_only_the_ui_imports_pygame():
    users = {module for module, name in IMPORTS if within(name, "pygame")}
    assert users and [module for module in users if not within(module, "sandbox.ui")] == []


def test_only_the_commands_reach_into_the_ui():
    users = {
        module for module, name in IMPORTS if within(name, "sandbox.ui") and not within(module, "sandbox.ui")
    }
    assert users == {"sandbox.commands", "sandbox.rendering"}


def test_the_way_from_controls_to_pcm_reads_no_clock():
    deterministic = ("sandbox.engine", "sandbox.scenes", "sandbox.runner")
    found = [
        pair for pair in IMPORTS if within(pair[0], *deterministic) and within(pair[1], *CLOCKS_AND_DEVICES)
    ]
    assert [pair for pair in found if not within(pair[0], "sandbox.engine.players.openal")] == []
