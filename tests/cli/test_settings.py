import re
from pathlib import Path

import pytest

from bot.errors import UserError
from bot.settings import VARIABLES, Settings, load_settings

EXAMPLE = (Path(__file__).parents[2] / ".env.example").read_text(encoding="utf-8")


def test_the_example_lists_every_setting_with_its_default(home, monkeypatch):
    monkeypatch.delenv("GUTENBERG_MIRROR")
    Path(".env").write_text(EXAMPLE, encoding="utf-8")

    assert set(re.findall(r"^(\w+)=", EXAMPLE, re.M)) == {name for name, _ in VARIABLES.values()}
    assert load_settings() == Settings(home=home)


def test_a_dotenv_saved_on_windows_is_read():
    Path(".env").write_bytes('\ufeffDISCORD_TOKEN = "abc"\r\nPSEUDOQUOTE_FILTER=Off\r\n'.encode())

    settings = load_settings()

    assert (settings.token, settings.word_filter) == ("abc", False)
    assert "abc" not in repr(settings)


def test_the_environment_wins_over_dotenv(monkeypatch):
    Path(".env").write_text("DISCORD_TOKEN=from-file")
    monkeypatch.setenv("DISCORD_TOKEN", "from-environment")

    assert load_settings().token == "from-environment"


@pytest.mark.parametrize(
    ("name", "value", "advice"),
    [
        ("PSEUDOQUOTE_FILTER", "maybe", "on or off"),
        ("GUTENBERG_MIRROR", "mirror.test", "begins with https://"),
        ("PSEUDOQUOTE_SHARD_COUNT", "two", "a whole number"),
        ("PSEUDOQUOTE_SHARD_COUNT", "0", "at least 1"),
        ("PSEUDOQUOTE_SHARD_IDS", "0,1", "Set PSEUDOQUOTE_SHARD_COUNT"),
    ],
)
def test_a_bad_value_is_explained(monkeypatch, name, value, advice):
    monkeypatch.setenv(name, value)

    with pytest.raises(UserError, match=advice):
        load_settings()


def test_running_without_a_token_names_the_fix(cli):
    result = cli("run")

    assert result.status == 1
    assert result.stderr.startswith("DISCORD_TOKEN is not set. Get a token at")
