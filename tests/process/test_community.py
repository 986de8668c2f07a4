"""A server's own data, where only the real gateway or a real lock can show what happens."""

import sqlite3
from contextlib import closing

from tests.support import payloads
from tests.support.shelving import shelve


async def test_a_locked_database_defers_the_answer_and_confirms_nothing(discord, home, bot):
    shelve(home, payloads.GUILD_ID, "quill")
    round_ = await discord.slash("game", author="quill")

    with closing(sqlite3.connect(home / "pseudoquote.db")) as other:
        other.execute("BEGIN IMMEDIATE")
        setting = await discord.start_command("settings block", words="tea")
        vote = await discord.click(round_)
        await setting.answer()

    assert "You chose" not in vote["content"]
    *_, setting, voting = discord.exchanges.values()
    assert setting.deferred and voting.deferred
    assert "You chose" in (await discord.click(round_))["content"]


async def test_a_members_own_install_works_in_a_server_without_the_bot(discord, bot):
    async def slash(command, **options):
        owners = {"1": str(payloads.USER_ID)}
        data = payloads.command(command, options)
        exchange = await discord.send(2, data, 9 << 22, authorizing_integration_owners=owners)
        return await exchange.answer()

    quote = await slash("quote", author="poe")

    assert (await discord.click(quote, guild_id=9 << 22))["embeds"]
    assert (await slash("next", author="poe", words="the"))["embeds"]
    assert (await slash("help"))["embeds"]
    assert "bot has been added" in (await slash("game", author="poe"))["content"]
