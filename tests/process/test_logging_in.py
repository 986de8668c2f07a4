from bot.storage.logins import SPARE_AFTER_FAILURE
from tests.support.bot_process import until


async def test_a_wrong_token_gives_one_message_that_names_the_fix(launch):
    bot = await launch(DISCORD_TOKEN="wrong")

    assert await bot.exit_status() == 1
    [message] = bot.log.splitlines()
    assert "rejected DISCORD_TOKEN" in message
    assert "Reset Token" in message


async def test_a_restart_loop_is_slowed_down_but_a_new_token_is_not(discord, launch):
    discord.close_code = 4004
    for _ in range(1 + SPARE_AFTER_FAILURE):
        assert await (await launch()).exit_status() == 1

    waiting = await launch()
    await until(lambda: "restarted many times" in waiting.log)

    assert len(discord.identified) == discord.token_checks == 1 + SPARE_AFTER_FAILURE
    assert await waiting.terminate() == 0
    assert await (await launch(DISCORD_TOKEN="another")).exit_status() == 1


async def test_the_last_logins_of_the_day_are_not_used(discord, launch):
    discord.logins_left = 10

    bot = await launch()
    await until(lambda: "Only 10 logins are left" in bot.log)

    assert discord.identified == []


async def test_start_up_logs_the_invite_link_and_syncs_only_the_first_time(discord, bot, launch):
    await until(lambda: "Registered" in bot.log)
    await bot.terminate()
    again = await (await launch()).connected()

    assert await again.terminate() == 0
    assert "https://discord.com/oauth2/authorize?client_id=900" in again.log
    assert len(discord.synced) == 1


async def test_the_health_check_follows_the_gateway(discord, bot, cli):
    await until(lambda: cli("health").status == 0)

    discord.close_code = 1000
    await discord.sessions[0].socket.send_json({"op": 9, "d": False})  # The session is invalid.

    await until(lambda: cli("health").status == 1)
    assert bot.process.returncode is None
