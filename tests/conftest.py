import os
import subprocess
import sys
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings

ROOT = Path(__file__).parents[1]

# The cache is keyed by what made it, so test runs can share one. It is not the user's.
os.environ.setdefault("SANDBOX_CACHE", str(ROOT / ".pytest_cache" / "sounds"))
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")

settings.register_profile(
    "seeded", derandomize=True, database=None, deadline=None, suppress_health_check=[HealthCheck.too_slow]
)
settings.load_profile("seeded")


def pytest_addoption(parser):
    parser.addoption("--no-skips", action="store_true", help="fail any test that would be skipped")


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport(item):
    report = yield
    if report.skipped and item.config.getoption("--no-skips"):
        report.outcome = "failed"
    return report


@pytest.fixture(autouse=True, scope="session")
def _settings_are_not_the_users(tmp_path_factory):
    os.environ["SANDBOX_CONFIG"] = str(tmp_path_factory.mktemp("config"))


@pytest.fixture
def cli(tmp_path):
    """Runs the real program in the test's own folder. Keywords are environment variables."""

    def run(*words, **environment):
        return subprocess.run(
            [sys.executable, "-m", "sandbox", *map(str, words)],
            cwd=tmp_path,
            env={**os.environ, "PYTHONPATH": str(ROOT), **environment},
            capture_output=True,
            text=True,
            timeout=120,
        )

    return run
