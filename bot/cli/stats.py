"""`pseudoquote stats`."""

import sys
import time
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Option

from bot.cli.output import print_table
from bot.errors import UserError
from bot.settings import load_settings
from bot.wording import counted

if TYPE_CHECKING:
    from bot.services.statistics import Statistics, Totals


def stats(
    days: Annotated[
        int | None, Option(min=1, max=36_500, help="Only the last so many days.")
    ] = None,
    csv: Annotated[
        Path | None, Option(metavar="FILE", help="Export every request instead; - means stdout.")
    ] = None,
) -> None:
    """Show totals, error rates and latencies from the request log."""
    import asyncio

    from bot.services.statistics import Statistics
    from bot.storage.database import Database
    from bot.storage.request_queries import RequestQueries

    path = load_settings().database
    if csv and csv.resolve() == path.resolve():
        raise UserError("That is the database itself. Choose another file for the export.")
    since = time.time() - days * 24 * 60 * 60 if days else 0

    async def report() -> None:
        database = await Database.open(path)
        try:
            statistics = Statistics(RequestQueries(database))
            if csv:
                await _export(statistics, csv, since)
            else:
                _show(await statistics.totals(since))
        finally:
            await database.close()

    asyncio.run(report())


async def _export(statistics: "Statistics", path: Path, since: float) -> None:
    if path == Path("-"):
        await statistics.export(sys.stdout, since)
    else:
        with path.open("w", encoding="utf-8", newline="") as output:
            await statistics.export(output, since)


def _show(totals: "Totals") -> None:
    from bot.services.statistics import PERCENTILES
    from bot.storage.request_log import Outcome

    if not totals.commands:
        print("No requests have been logged.")
        return
    overall = totals.overall()
    first, last = (time.strftime("%Y-%m-%d", time.gmtime(at)) for at in (totals.first, totals.last))
    print(
        f"{counted(overall.requests, 'request')} from {counted(len(totals.users), 'user')} "
        f"in {counted(len(totals.servers), 'server')}, {first} to {last} (UTC)\n"
    )
    percentiles = (f"p{percentile} ms" for percentile in PERCENTILES)
    rows = [("command", "requests", "refused", "limited", "errors", *percentiles)]
    busiest_first = sorted(totals.commands.items(), key=lambda item: -item[1].requests)
    for name, tally in (*busiest_first, ("all", overall)):
        counts = (tally.requests, tally.outcomes[Outcome.REFUSED], tally.outcomes[Outcome.LIMITED])
        latencies = (f"{ms:,.1f}" for ms in tally.percentiles())
        rows.append((name, *(f"{n:,}" for n in counts), f"{tally.error_rate:.2%}", *latencies))
    print_table(rows, "<" + ">" * (len(rows[0]) - 1))
