"""`pseudoquote run` and `pseudoquote health`."""

from bot.errors import UserError
from bot.settings import load_settings
from bot.storage.heartbeat import Heartbeat


def run() -> None:
    """Start the Discord bot."""
    settings = load_settings()
    settings.require_token()

    from bot.chat.process import run_bot

    run_bot(settings)


def health() -> None:
    """Exit 0 if the running bot is connected to Discord."""
    if not Heartbeat(load_settings()).is_beating():
        raise UserError("The bot is not connected to Discord. Its log says why.")
    print("Connected to Discord.")
