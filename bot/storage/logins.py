"""Ration logins across restarts: Discord resets the token of a bot that makes 1,000 in a day."""

import hashlib
import os
import time

from bot.settings import Settings

SECONDS_PER_LOGIN = 180
SPARE_LOGINS = 30
SPARE_AFTER_FAILURE = 2


class LoginRation:
    """A token bucket that refills by 480 logins a day, shared out between the shards.

    Its whole state is the moment when it will be full again. That is kept as the modification time
    of an empty file, which can still be set when the disk is full. A new token has a new bucket.
    """

    def __init__(self, settings: Settings) -> None:
        token = hashlib.sha256(settings.token.encode()).hexdigest()[:12]
        self._path = settings.home / "run" / f"logins-{token}-{settings.first_shard}"
        self._interval = SECONDS_PER_LOGIN * (settings.shard_count or 1)

    def seconds_to_wait(self) -> float:
        return max(0.0, self._debt() - (SPARE_LOGINS - 1) * self._interval)

    def spend(self) -> None:
        self._set_debt(self._debt() + self._interval)

    def note_failure(self) -> None:
        """Start slowing down sooner, since the next start will probably fail in the same way."""
        self._set_debt(max(self._debt(), (SPARE_LOGINS - SPARE_AFTER_FAILURE) * self._interval))

    def _debt(self) -> float:
        full_at = self._path.stat().st_mtime if self._path.exists() else 0.0
        # The upper bound keeps a clock that was set back from causing a long wait.
        return min(max(0.0, full_at - time.time()), SPARE_LOGINS * self._interval)

    def _set_debt(self, seconds: float) -> None:
        self._path.parent.mkdir(exist_ok=True)
        self._path.touch()
        full_at = time.time() + seconds
        os.utime(self._path, (full_at, full_at))
