"""Fixtures that run the real client and a real database against simcord."""

import logging
from contextlib import AsyncExitStack

import discord
import pytest
import simcord

from bot.chat.client import Client
from bot.services.container import open_services
from tests.support import SHARED
from tests.support.discord_schema import schema_errors


class Server:
    """A server with one channel, an ordinary member and an admin."""

    def __init__(self, env, name, **options):
        self.env = env
        self.guild = env.create_guild(name, **options)
        self.id = self.guild.id
        self.channel = self.guild.create_text_channel("general")
        managers = self.guild.create_role(
            "Managers", permissions=discord.Permissions(manage_guild=True)
        )
        self.member = self.join("member")
        self.admin = self.join("admin", roles=[managers])

    def join(self, name, **options):
        return self.guild.add_member(self.env.create_user(name), **options)

    async def slash(self, command, /, **options):
        """Run a command as the ordinary member."""
        return await self.member.slash(self.channel, command, **options)

    async def manage(self, command, /, **options):
        """Run a command as the admin."""
        return await self.admin.slash(self.channel, command, **options)


class Simulation:
    """The bot, logged in to a simulated Discord."""

    def __init__(self, settings):
        self.settings = settings
        self.expects_errors = False
        self._resources = AsyncExitStack()

    async def start(self):
        self.env = simcord.Env(
            await self._new_client(),
            shard_count=self.settings.shard_count or 1,
            check_errors=False,
            settle_timeout=60,
        )
        await self.env.start()

    async def restart(self):
        """Replace the client and its services, keeping only the state folder and Discord."""
        await self.env.settle()
        stopped, self._resources = self._resources, AsyncExitStack()
        await self.env.restart_bot(await self._new_client())
        await stopped.aclose()

    async def stop(self):
        await self.env.shutdown()
        await self._resources.aclose()

    async def add_server(self, name="Book club", **options):
        server = Server(self.env, name, **options)
        await self.env.settle()
        return server

    async def rows(self, sql, *parameters):
        """Query the database, once the request log has been written."""
        await self.services.request_log.flush()
        return [tuple(row) for row in await self.services.database.read(sql, parameters)]

    async def _new_client(self):
        self.services = await self._resources.enter_async_context(open_services(self.settings))
        self.client = Client(self.services)
        return self.client


@pytest.fixture
async def sim(settings, caplog):
    """Fails the test if the bot logs an error, could ping anyone, or breaks Discord's schema."""
    simulation = Simulation(settings)
    await simulation.start()
    yield simulation
    await simulation.stop()

    records = caplog.get_records("setup") + caplog.get_records("call")
    errors = [record.getMessage() for record in records if record.levelno >= logging.ERROR]
    assert simulation.expects_errors or not errors
    for request in simulation.env.http_requests:
        if request.json:
            _assert_pings_nobody(request.json)
            if SHARED:
                assert not schema_errors(request.method, request.path, request.json)


@pytest.fixture
def env(sim):
    """simcord's own controls, such as `advance_time`."""
    return sim.env


@pytest.fixture
async def server(sim, env):
    return await sim.add_server()


def _assert_pings_nobody(payload):
    message = payload.get("data", payload) if isinstance(payload, dict) else {}
    if message.get("content"):
        assert message["allowed_mentions"] == {"parse": []}
