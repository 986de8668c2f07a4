"""The path that every command and button takes, tried with a feature made for the purpose."""

import asyncio

import discord
import pytest
from discord import app_commands

from bot.chat import client, replies
from bot.chat.feature import Feature, server_only
from bot.chat.replies import in_time, lasting_view, reply
from bot.chat.requests import APOLOGY, Interaction, handled, request_of, suggesting
from bot.errors import UserError


async def act(action):
    if action.startswith("slow"):
        await asyncio.sleep(0.05)
    if action.endswith("refuse"):
        raise UserError("No *such* thing, @everyone.")
    if action == "crash":
        raise RuntimeError("a secret detail")


class Press(discord.ui.DynamicItem[discord.ui.Button], template=r"press:(?P<action>\w+)"):
    def __init__(self, action):
        super().__init__(discord.ui.Button(label=action, custom_id=f"press:{action}"))
        self.action = action

    @classmethod
    async def from_custom_id(cls, interaction, item, match):
        return cls(match["action"])

    @handled("press")
    async def callback(self, interaction):
        await act(self.action)
        await reply(interaction, "pressed")


@suggesting
async def complete(interaction: Interaction, typed: str):
    await act(typed)
    return [app_commands.Choice(name=typed, value=typed)]


class Trial(Feature):
    buttons = (Press,)

    @app_commands.command()
    @server_only
    @app_commands.autocomplete(action=complete)
    async def trial(self, interaction: Interaction, action: str):
        """Do as asked."""
        request_of(interaction).author = "austen"
        await in_time(interaction, act(action))
        await reply(interaction, "done", view=lasting_view(Press("work"), Press("refuse")))


@pytest.fixture(autouse=True)
def trial_feature(monkeypatch):
    monkeypatch.setattr(client, "FEATURES", (Trial, *client.FEATURES))
    monkeypatch.setattr(replies, "PATIENCE_SECONDS", 0.02)


async def test_a_command_is_logged_without_its_text(sim, server):
    await server.slash("trial", action="private words")

    [row] = await sim.rows("SELECT * FROM requests")
    assert row[2:7] == ("trial", server.id, server.member.id, "austen", "ok")
    assert row[7] > 0
    assert "private" not in str(row)


async def test_a_mistake_is_answered_privately_as_plain_text(sim, server):
    result = await server.slash("trial", action="refuse")

    assert result.ephemeral
    assert result.response.content == r"No \*such\* thing, \@everyone."
    assert await sim.rows("SELECT outcome FROM requests") == [("refused",)]


async def test_a_fault_gets_an_apology_and_goes_to_the_log(sim, server, caplog):
    sim.expects_errors = True

    result = await server.slash("trial", action="crash")

    assert result.response.content == APOLOGY
    assert "a secret detail" in caplog.text
    assert await sim.rows("SELECT outcome FROM requests") == [("error",)]


async def test_a_database_that_cannot_be_read_gets_an_apology_too(sim, server):
    sim.expects_errors = True
    await sim.services.database.write("DROP TABLE restrictions")

    result = await server.slash("quote", author="poe")

    assert result.response.content == APOLOGY
    assert await sim.rows("SELECT outcome FROM requests") == [("error",)]


async def test_slow_work_is_deferred(env, server):
    result = await server.slash("trial", action="slow")

    assert {"type": 5} in [request.json for request in env.http_requests]
    assert result.response.content == "done"


async def test_a_mistake_found_after_deferring_is_still_private(server):
    result = await server.slash("trial", action="slow refuse")

    assert [message.ephemeral for message in result.followups] == [True]
    assert server.channel.history() == []


async def test_buttons_take_the_same_path_after_a_restart(sim, server):
    message = (await server.slash("trial", action="work")).response
    await sim.restart()

    assert (await server.member.click(message, label="work")).response.content == "pressed"
    assert (await server.member.click(message, label="refuse")).ephemeral
    rows = await sim.rows("SELECT outcome FROM requests WHERE command = 'press'")
    assert rows == [("ok",), ("refused",)]


async def test_failed_autocomplete_offers_nothing(server):
    assert await server.member.autocomplete(server.channel, "trial", "action", "refuse") == []


async def test_commands_sync_once_however_often_the_bot_is_ready_or_restarts(sim, env):
    for _ in range(5):
        sim.client.dispatch("ready")
    await sim.restart()

    assert [request.method for request in env.http_requests].count("PUT") == 1
