"""What the request log adds up to, for a server and for the operator."""

import csv
import math
from array import array
from collections import Counter, defaultdict
from dataclasses import dataclass, field
from datetime import UTC, date, datetime, time, timedelta
from typing import TextIO

import numpy as np

from bot.storage.request_log import Outcome
from bot.storage.request_queries import RequestQueries

DAYS_SHOWN = 30
PERCENTILES = (50, 95, 99)

# The commands in which a member asks for an author. In /whowrote the bot picks one.
_ASKING_COMMANDS = ("quote", "another", "next", "game", "play-again")
_COLUMNS = ("time", "command", "guild_id", "user_id", "author", "outcome", "latency_ms")
_FORMULA_STARTS = ("=", "+", "-", "@", "\t", "\r", "\n")


@dataclass(frozen=True)
class Activity:
    """A server's requests on each UTC day, oldest first, and how often it asked for each slug."""

    days: list[tuple[date, int]]
    authors: Counter[str]


@dataclass
class Tally:
    """The requests for one command, or for all of them."""

    outcomes: Counter[str] = field(default_factory=Counter)
    latencies: "array[float]" = field(default_factory=lambda: array("f"))

    @property
    def requests(self) -> int:
        return len(self.latencies)

    @property
    def error_rate(self) -> float:
        """The share of requests that the bot failed. A member's mistake is not among them."""
        return (self.outcomes[Outcome.ERROR] + self.outcomes[Outcome.EXPIRED]) / self.requests

    def percentiles(self) -> list[float]:
        """Latencies in milliseconds, one for each of `PERCENTILES`."""
        return list(np.percentile(self.latencies, PERCENTILES, method="inverted_cdf").tolist())


@dataclass
class Totals:
    """The whole log, summed. `first` and `last` are Unix seconds."""

    commands: defaultdict[str, Tally] = field(default_factory=lambda: defaultdict(Tally))
    servers: set[int] = field(default_factory=set)
    users: set[int] = field(default_factory=set)
    first: float = math.inf
    last: float = -math.inf

    def overall(self) -> Tally:
        whole = Tally()
        for tally in self.commands.values():
            whole.outcomes += tally.outcomes
            whole.latencies += tally.latencies
        return whole


class Statistics:
    def __init__(self, queries: RequestQueries) -> None:
        self._queries = queries

    async def activity(self, guild_id: int, today: date) -> Activity:
        days = [today + timedelta(days=offset) for offset in range(1 - DAYS_SHOWN, 2)]
        midnights = [datetime.combine(day, time(), UTC).timestamp() for day in days]
        counts = await self._queries.counts_between(guild_id, midnights)
        authors = await self._queries.author_counts(guild_id, _ASKING_COMMANDS, midnights[0])
        return Activity(list(zip(days[:-1], counts, strict=True)), authors)

    async def totals(self, since: float) -> Totals:
        totals = Totals()
        async for batch in self._queries.batches(_COLUMNS, since):
            times, commands, servers, users, _, outcomes, latencies = zip(*batch, strict=True)
            totals.first, totals.last = min(totals.first, *times), max(totals.last, *times)
            totals.servers.update(filter(None, servers))
            totals.users.update(filter(None, users))
            for command, outcome, latency in zip(commands, outcomes, latencies, strict=True):
                tally = totals.commands[command]
                tally.outcomes[outcome] += 1
                tally.latencies.append(latency)
        return totals

    async def export(self, output: TextIO, since: float) -> None:
        """Write the log as CSV, in constant memory. `output` must not translate line ends."""
        writer = csv.writer(output)
        writer.writerow(_COLUMNS)
        async for batch in self._queries.batches(_COLUMNS, since):
            writer.writerows(
                (_iso(at), _as_text(command), guild, user, _as_text(author), outcome, f"{ms:.2f}")
                for at, command, guild, user, author, outcome, ms in batch
            )


def _iso(seconds: float) -> str:
    return datetime.fromtimestamp(seconds, UTC).isoformat(timespec="milliseconds")


def _as_text(cell: str | None) -> str | None:
    """Keep a spreadsheet from running a cell as a formula."""
    return f"'{cell}" if cell and cell.startswith(_FORMULA_STARTS) else cell
