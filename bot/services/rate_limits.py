"""Fair use: how often one member, and one channel, may ask for something."""

import math
from collections import OrderedDict

from bot.errors import UserError
from bot.wording import counted

PER_USER = 60
PER_CHANNEL = 300
PERIOD_SECONDS = 60


class RateLimitedError(UserError):
    def __init__(self, who: str, wait: float) -> None:
        seconds = counted(math.ceil(wait), "second")
        super().__init__(f"{who} going a little fast for me. Please try again in {seconds}.")


class RateLimits:
    """A refused request costs nothing, so one member cannot use up a channel's allowance."""

    def __init__(self, *, enabled: bool) -> None:
        self._enabled = enabled
        self._users = _Buckets(PER_USER)
        self._channels = _Buckets(PER_CHANNEL)

    def admit(self, user_id: int, channel_id: int | None, now: float) -> None:
        """Count a request made at `now`, in seconds, or raise RateLimitedError."""
        if not self._enabled:
            return
        channel_id = channel_id or user_id
        if wait := self._users.wait(user_id, now):
            raise RateLimitedError("You are", wait)
        if wait := self._channels.wait(channel_id, now):
            raise RateLimitedError("This channel is", wait)
        self._users.take(user_id, now)
        self._channels.take(channel_id, now)


class _Buckets:
    """Token buckets that refill in one period. A full one is forgotten, which bounds memory."""

    def __init__(self, capacity: int) -> None:
        self._capacity = capacity
        self._rate = capacity / PERIOD_SECONDS
        self._used: OrderedDict[int, tuple[float, float]] = OrderedDict()  # tokens left, and when

    def wait(self, key: int, now: float) -> float:
        """Seconds until `key` has a token."""
        return max(0.0, (1 - self._tokens(key, now)) / self._rate)

    def take(self, key: int, now: float) -> None:
        self._used[key] = self._tokens(key, now) - 1, now
        self._used.move_to_end(key)
        while abs(now - next(iter(self._used.values()))[1]) > PERIOD_SECONDS:
            self._used.popitem(last=False)

    def _tokens(self, key: int, now: float) -> float:
        tokens, then = self._used.get(key, (self._capacity, now))
        # A clock that is set back counts as time passing: it must not lock anyone out.
        return min(self._capacity, tokens + abs(now - then) * self._rate)
