import asyncio
import shutil

from bot.storage.schema import migrate, migrations
from tests.support import payloads
from tests.support.bot_process import BotProcess, until
from tests.support.loopback_discord import LoopbackDiscord
from tests.support.shelving import shelve


async def test_a_quote_goes_from_the_gateway_to_its_row_in_sqlite(discord, bot):
    message = await discord.slash("quote", author="bible")
    await until(bot.logged_requests)

    assert message["embeds"][0]["description"]
    assert bot.rows("SELECT command, guild_id, user_id, author, outcome FROM requests") == [
        ("quote", payloads.GUILD_ID, payloads.USER_ID, "bible", "ok")
    ]


async def test_fifty_commands_at_once_are_answered_and_sigterm_logs_them_all(discord, bot):
    answers = await asyncio.gather(*(discord.slash("quote", author="poe") for _ in range(50)))

    assert await bot.terminate() == 0
    assert all(answer["embeds"][0]["description"] for answer in answers)
    assert bot.logged_requests() == 50


async def test_an_author_added_by_another_process_is_prepared_and_quoted(discord, bot, home):
    shelve(home, None, "quill")

    message = await discord.slash("quote", author="quill")

    assert message["embeds"][0]["author"]["name"] == "In the manner of Quill"


async def test_a_servers_button_reaches_nothing_from_another_server(discord, bot, home):
    shelve(home, payloads.GUILD_ID, "quill")
    quote = await discord.slash("quote", author="quill")
    question = await discord.slash("library remove", name="quill")

    for message in (quote, question):
        refusal = await discord.click(message, guild_id=payloads.GUILD_ID + 1)
        assert "There is no" in refusal["content"]
    assert (await discord.click(quote))["embeds"]


async def test_after_an_upgrade_the_database_is_copied_and_old_models_rebuilt(
    discord, launch, home, settings
):
    migrate(settings.database, migrations()[:1])
    shelve(home, payloads.GUILD_ID, "quill").model.write_bytes(b"pseudoquote model 0\n")

    await (await launch()).connected()

    assert (await discord.slash("quote", author="quill"))["embeds"]
    assert (await discord.slash("settings hide", author="poe"))["embeds"]
    assert (home / "pseudoquote.db.v1.bak").exists()


async def test_each_process_runs_its_own_shard_and_only_the_first_syncs(home, settings):
    guild_ids = (2 << 22, 3 << 22)
    async with LoopbackDiscord(guild_ids, shard_count=2) as discord:
        first, second = (
            BotProcess(discord, home, PSEUDOQUOTE_SHARD_COUNT="2", PSEUDOQUOTE_SHARD_IDS=shard)
            for shard in "01"
        )
        async with first, second:
            await until(lambda: len(discord.identified) == 2 and discord.synced)
            for guild_id in guild_ids:
                await discord.slash("help", guild_id=guild_id)
            assert [await first.terminate(), await second.terminate()] == [0, 0]

    assert sorted(discord.identified) == [0, 1]
    assert len(discord.synced) == 1
    assert sorted(first.rows("SELECT guild_id FROM requests")) == [(one,) for one in guild_ids]


async def test_a_backup_of_a_running_bot_restores(discord, bot, launch, home, cli):
    shelve(home, payloads.GUILD_ID, "quill")
    await discord.slash("settings hide", author="poe")
    assert cli("backup", "copy").status == 0
    await bot.kill()

    shutil.rmtree(home)
    shutil.move("copy", home)
    await (await launch()).connected()

    assert "hidden" in (await discord.slash("quote", author="poe"))["content"]
    assert (await discord.slash("quote", author="quill"))["embeds"]
