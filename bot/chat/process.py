"""The life of the bot's process: log in within Discord's budget, serve, and stop cleanly."""

import asyncio
import gc
import logging
import signal
from contextlib import suppress

import aiohttp
import discord

from bot.chat.client import Client
from bot.chat.periodic import contained
from bot.errors import UserError
from bot.services.container import open_services
from bot.settings import TOKEN_ADVICE, Settings
from bot.storage.heartbeat import Heartbeat
from bot.storage.logins import LoginRation

logger = logging.getLogger(__name__)

GRACE_SECONDS = 3
RESERVED_LOGINS = 50

_REJECTED_TOKEN = f"Discord rejected DISCORD_TOKEN. {TOKEN_ADVICE}"
_CLOSE_CODES = {
    4004: _REJECTED_TOKEN,
    4010: "Discord rejected a shard. Check PSEUDOQUOTE_SHARD_IDS and PSEUDOQUOTE_SHARD_COUNT.",
    4011: "The bot needs more shards. Raise PSEUDOQUOTE_SHARD_COUNT, or leave it empty.",
}


def run_bot(settings: Settings) -> None:
    """Serve until SIGTERM or Ctrl-C."""
    logging.basicConfig(level=logging.INFO, format="%(asctime)s %(levelname)s %(message)s")
    logging.getLogger("discord").setLevel(logging.WARNING)
    discord.VoiceClient.warn_nacl = discord.VoiceClient.warn_dave = False
    gc.freeze()  # Scanning every imported object would pause the bot at each full collection.
    with suppress(KeyboardInterrupt):
        asyncio.run(_serve(settings))


async def _serve(settings: Settings) -> None:
    stop = asyncio.Event()
    with suppress(NotImplementedError):  # Windows has only Ctrl-C.
        for number in (signal.SIGTERM, signal.SIGINT):
            asyncio.get_running_loop().add_signal_handler(number, stop.set)

    async with open_services(settings) as services, Client(services) as client:
        endless = (_connect(client, settings), _report_health(client), _keep_warm(client))
        tasks = [asyncio.create_task(work) for work in (*endless, stop.wait())]
        done, _ = await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED)
        for task in tasks:
            task.cancel()
        for task in done:
            task.result()
        await _finish_answering(client)
    logger.info("Stopped.")


async def _connect(client: Client, settings: Settings) -> None:
    ration = LoginRation(settings)
    await _hold_off(ration.seconds_to_wait(), "The bot has restarted many times")
    ration.spend()
    try:
        await client.login(settings.token)
        await _respect_discords_count(client)
        await client.connect()
    except Exception as error:
        ration.note_failure()
        if advice := _advice(error):
            raise UserError(advice) from error
        raise


async def _respect_discords_count(client: Client) -> None:
    """The ration knows only this state folder. Discord's own count covers every host."""
    limits = await client.fetch_session_start_limits()
    if limits.remaining < RESERVED_LOGINS:
        await _hold_off(limits.reset_after / 1000, f"Only {limits.remaining} logins are left today")


async def _hold_off(seconds: float, reason: str) -> None:
    if seconds:
        logger.warning("%s. Waiting %.0f s, so that Discord keeps the token.", reason, seconds)
        await asyncio.sleep(seconds)


def _advice(error: Exception) -> str | None:
    match error:
        case discord.LoginFailure():
            return _REJECTED_TOKEN
        case discord.ConnectionClosed(code=code):
            return _CLOSE_CODES.get(code, f"Discord closed the connection with code {code}.")
        case aiohttp.ClientError() | discord.HTTPException() | TimeoutError():
            return f"Cannot reach Discord ({error}). Check the network, then start the bot again."
    return None


async def _report_health(client: Client) -> None:
    heartbeat = Heartbeat(client.services.settings)
    try:
        while True:
            all_open = not any(shard.is_closed() for shard in client.shards.values())
            heartbeat.report(connected=client.is_ready() and all_open)
            await asyncio.sleep(1)
    finally:
        heartbeat.report(connected=False)


async def _keep_warm(client: Client) -> None:
    await client.wait_for("connect")
    while True:
        with contained("Preparing the authors"):
            await client.services.warm.prepare_ahead()
        await asyncio.sleep(60 * 60)


async def _finish_answering(client: Client) -> None:
    """Take no new requests, and give those under way a moment to be answered and logged."""
    await asyncio.gather(*(shard.disconnect() for shard in client.shards.values()))
    with suppress(TimeoutError):
        async with asyncio.timeout(GRACE_SECONDS):
            while client.unanswered:  # noqa: ASYNC110 (polling here spares every request an event)
                await asyncio.sleep(0.01)
