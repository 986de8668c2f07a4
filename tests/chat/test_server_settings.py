import pytest

from bot.services.server_settings import MOST_BLOCKED_WORDS


def shown(result):
    [embed] = result.response.embeds
    return {"Blocked": embed.description, **{field.name: field.value for field in embed.fields}}


async def test_everything_is_allowed_and_the_daily_quote_is_off_at_first(server):
    result = await server.manage("settings show")

    assert result.ephemeral
    assert list(shown(result).values()) == ["**Blocked words**\nNone", "Off", "None", "On", "On"]


async def test_manage_server_is_checked_even_if_the_command_is_opened_to_all(sim, server):
    [command] = [one for one in await sim.client.tree.fetch_commands() if one.name == "settings"]
    server.guild.set_command_permissions(command, {server.member: True})

    result = await server.slash("settings hide", author="austen")

    assert "Manage Server" in result.response.content
    assert await sim.rows("SELECT * FROM restrictions") == []


async def test_settings_survive_a_restart_and_bind_one_server(sim, server):
    other = await sim.add_server("Other")
    await server.manage("settings hide", author="Jane Austen")
    await server.manage("settings block", words="Tea, cold  SUPPER")
    await server.manage("settings allow", start=False)
    await sim.restart()

    here, there = [shown(await one.manage("settings show")) for one in (server, other)]

    assert "cold supper, tea" in here["Blocked"]
    assert (here["Hidden authors"], here["Choosing a quote's start"]) == ("Jane Austen", "Off")
    assert (there["Hidden authors"], there["Choosing a quote's start"]) == ("None", "On")


async def test_a_hidden_author_is_offered_only_for_unhiding(server):
    async def offered(command):
        choices = await server.admin.autocomplete(server.channel, command, "author", "aust")
        return [choice["value"] for choice in choices]

    await server.manage("settings hide", author="austen")
    assert "austen" not in await offered("authors")
    assert await offered("settings unhide") == ["austen"]

    await server.manage("settings unhide", author="austen")
    assert await offered("authors") == ["austen"]


async def test_a_word_is_unblocked_however_it_is_spelt(server):
    await server.manage("settings block", words="café, tea")

    assert shown(await server.manage("settings unblock", words="CAFE"))["Blocked"].endswith(
        "||tea||"
    )


@pytest.mark.parametrize(
    ("command", "options", "advice"),
    [
        ("block", {"words": ", !"}, "one or more words"),
        ("block", {"words": "word " * 20}, "commas"),
        ("block", {"words": ",".join(map(str, range(MOST_BLOCKED_WORDS + 1)))}, "Unblock some"),
        ("unblock", {"words": "tea"}, "not on"),
        ("hide", {"author": "austin"}, "Jane Austen"),
        ("allow", {}, "True or False"),
        ("daily-off", {}, "no daily quote"),
    ],
)
async def test_a_mistake_changes_nothing(sim, server, command, options, advice):
    result = await server.manage(f"settings {command}", **options)

    assert result.ephemeral
    assert advice in result.response.content
    assert await sim.rows("SELECT * FROM restrictions") == []


async def test_the_fullest_lists_fit_in_the_overview(sim, server):
    words = ",".join(f"{n}{'*' * 36}" for n in range(MOST_BLOCKED_WORDS))
    await sim.services.server_settings.block(server.id, words)
    for author in sim.services.roster.shipped:
        await sim.services.server_settings.hide(server.id, author.slug)

    assert shown(await server.manage("settings show"))["Blocked"].endswith("…||")
