"""A server's own data, where only the real gateway or a real lock can show what happens."""

import sqlite3
from contextlib import closing

from tests.support import payloads
from tests.support.shelving import shelve


async def test_a_locked_database_neither_misses_the_deadline_nor_confirms(discord, home, bot):
    shelve(home, payloads.GUILD_ID, "quill")
    round_ = await discord.slash("game", author="quill")

    with closing(sqlite3.connect(home / "pseudoquote.db")) as other:
        other.execute("BEGIN IMMEDIATE")
        setting = await discord.start_command("settings block", words="tea")
        vote = await discord.click(round_)
        await setting.answer()

    assert "You chose" not in vote["content"]
    assert all(exchange.acknowledged_after < 3 for exchange in discord.exchanges.values())
    assert "You chose" in (await discord.click(round_))["content"]
