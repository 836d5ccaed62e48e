import pytest

from tests.modding.builders import make_install


@pytest.fixture(scope="session")
def game(tmp_path_factory):
    """A clean, complete install that no test changes."""
    return make_install(tmp_path_factory.mktemp("game"))


@pytest.fixture
def mod(tmp_path):
    (tmp_path / "mod").mkdir()
    return tmp_path / "mod"
