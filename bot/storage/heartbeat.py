"""A file that the bot keeps touching while it is connected, for health checks to read."""

import time
from contextlib import suppress

from bot.settings import Settings

STALE_SECONDS = 30


class Heartbeat:
    def __init__(self, settings: Settings) -> None:
        self._path = settings.home / "run" / f"connected-{settings.first_shard}"

    def report(self, *, connected: bool) -> None:
        # A disk that refuses this makes the bot look unhealthy, which is no reason to stop it.
        with suppress(OSError):
            if connected:
                self._path.touch()
            else:
                self._path.unlink()

    def is_beating(self) -> bool:
        try:
            return time.time() - self._path.stat().st_mtime < STALE_SECONDS
        except FileNotFoundError:
            return False
