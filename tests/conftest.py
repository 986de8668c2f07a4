"""Every test gets an empty state folder, default settings and no route to the internet."""

import io
import itertools
from dataclasses import dataclass
from random import Random

import pytest
from hypothesis import HealthCheck
from hypothesis import settings as hypothesis_settings

from bot.cli import main
from bot.settings import VARIABLES, load_settings
from tests.support import SHARED
from tests.support.loopback_only import CLOSED_PORT, refuse_other_hosts

pytest_plugins = ["tests.support.loopback_mirror", "tests.support.simulated_discord"]

refuse_other_hosts()
hypothesis_settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=[HealthCheck.too_slow, HealthCheck.function_scoped_fixture],
)
hypothesis_settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def home(tmp_path_factory, monkeypatch):
    """The state folder. The working folder is a new one too, so that no `.env` is read."""
    folder = tmp_path_factory.mktemp("run")
    monkeypatch.chdir(folder)
    for variable in VARIABLES.values():
        monkeypatch.delenv(variable.name, raising=False)
    monkeypatch.setenv("PSEUDOQUOTE_HOME", str(folder / "home"))
    monkeypatch.setenv("GUTENBERG_MIRROR", CLOSED_PORT)
    return folder / "home"


@pytest.fixture(autouse=True)
def repeatable_chance(monkeypatch):
    """Seed the services' one source of chance, differently after each restart."""
    seeds = itertools.count()
    monkeypatch.setattr("bot.services.core.Random", lambda: Random(next(seeds)))


@pytest.fixture
def environment():
    """Settings to change, by variable name. Override or parametrise it."""
    return {}


@pytest.fixture(scope="session")
def model_cache(tmp_path_factory):
    """One cache for every test, so that each shipped author is prepared only once."""
    return tmp_path_factory.mktemp("cache")


@pytest.fixture
def settings(environment, monkeypatch, home, model_cache):
    home.mkdir(exist_ok=True)
    (home / "cache").symlink_to(model_cache)
    for name, value in environment.items():
        monkeypatch.setenv(name, str(value))
    return load_settings()


@pytest.fixture(scope="session")
def shared():
    """The folder of real books and Discord's schema, which are not part of the repository."""
    if not SHARED:
        pytest.skip("PSEUDOQUOTE_SHARED does not name the folder of books and Discord's schema")
    return SHARED


@dataclass
class Finished:
    status: int
    stdout: str
    stderr: str


@pytest.fixture
def cli(settings, capsys, monkeypatch):
    """Run `pseudoquote` in this process: `cli("quote", "bible").stdout`."""

    def run(*arguments, stdin=b""):
        data = stdin.encode() if isinstance(stdin, str) else stdin
        monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(data)))
        with pytest.raises(SystemExit) as stopped:
            main([str(argument) for argument in arguments])
        stdout, stderr = capsys.readouterr()
        if isinstance(stopped.value.code, str):
            return Finished(1, stdout, f"{stderr}{stopped.value.code}\n")
        return Finished(stopped.value.code or 0, stdout, stderr)

    return run
