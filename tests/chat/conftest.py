import pytest


@pytest.fixture(autouse=True)
def patience(monkeypatch):
    """Never defer an answer only because the machine is slow, which would change its shape."""
    monkeypatch.setattr("bot.chat.replies.PATIENCE_SECONDS", 60)
