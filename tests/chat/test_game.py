import discord
import pytest

from bot.services.game import ROUND_SECONDS
from data.catalogue import load_catalogue
from tests.support.downtime import stay_down
from tests.support.loopback_mirror import ebook
from tests.support.prose import invented_book
from tests.support.shelving import shelve

BOOK = invented_book().replace(" and ", ", and ")


@pytest.fixture(autouse=True)
def added_author(mirror, server, home):
    shelve(home, server.id, "quill", BOOK)


class Table:
    """A round as the members see it. They can look the sentences up in the book."""

    def __init__(self, server, message, book):
        self.server, self.message = server, message
        self.sentences = {field.name: field.value for field in message.embeds[0].fields}
        [self.real] = [letter for letter, text in self.sentences.items() if text in book]
        [self.fake] = self.sentences.keys() - {self.real}

    async def vote(self, member, letter):
        return await member.click(self.message, label=f"{letter} is real")

    def as_it_is_now(self):
        return next(one for one in self.server.channel.history() if one.id == self.message.id)

    def buttons(self):
        return [button.label for row in self.as_it_is_now().components for button in row.children]


async def deal(server, author="quill", book=BOOK):
    return Table(server, (await server.slash("game", author=author)).response, book)


async def leaderboard(server):
    return [field.value for field in (await server.slash("leaderboard")).response.embeds[0].fields]


async def test_a_round_with_several_voters_survives_a_restart(sim, env, server):
    third = server.join("third")
    table = await deal(server)
    assert (await table.vote(server.member, table.real)).ephemeral
    await table.vote(server.admin, table.fake)

    await sim.restart()
    await table.vote(third, table.real)
    again = await table.vote(server.admin, table.real)
    await env.advance_time(ROUND_SECONDS + 1)

    assert f"already voted for {table.fake}" in again.response.content
    revealed = table.as_it_is_now()
    assert table.buttons() == ["Play again", "Random author"]
    [embed] = revealed.embeds
    assert embed.description == f"**{table.real}** is real. It comes from *Collected Works*."
    assert embed.fields[2].name == "Who was right · 2 of 3"
    assert embed.fields[2].value == f"{server.member.mention} and {third.mention}"
    assert await sim.rows("SELECT * FROM votes") == []


async def test_a_round_that_closed_during_downtime_is_revealed_once(sim, env, server):
    table = await deal(server)
    await table.vote(server.member, table.real)
    env.inject_error("PATCH", "/channels/*", status=503)
    sim.expects_errors = True

    await stay_down(sim, hours=2)
    assert "over" in (await table.vote(server.admin, table.real)).response.content
    await env.advance_time(60)

    assert "Play again" in table.buttons()
    assert await sim.rows("SELECT played, won FROM players") == [(1, 1)]


async def test_the_leaderboard_keeps_scores_streaks_and_who_was_fooled(sim, env, server):
    for member_is_right in (True, True, False, True):
        table = await deal(server)
        await table.vote(server.member, table.real if member_is_right else table.fake)
        await table.vote(server.admin, table.fake)
        await env.advance_time(ROUND_SECONDS + 1)

    players, streaks, fakes = await leaderboard(server)

    assert players.splitlines() == [
        f"1. {server.member.mention} · **3** right of 4 (75%)",
        f"2. {server.admin.mention} · **0** right of 4 (0%)",
    ]
    assert streaks.strip() == f"1. {server.member.mention} · **2** in a row"
    assert fakes.strip() == "1. Quill · **62%** of 8 votes"
    other = await sim.add_server("Other")
    assert "No scores yet" in (await other.slash("leaderboard")).response.content
    assert "no author" in (await other.slash("game", author="quill")).response.content


async def test_neither_order_nor_buttons_give_the_answer_away(server):
    tables = [await deal(server) for _ in range(24)]

    assert {table.real for table in tables} == {"A", "B"}
    for table in tables:
        first, second = table.message.components[0]["components"]
        assert first["style"] == second["style"]
        assert first["custom_id"].removesuffix("A") == second["custom_id"].removesuffix("B")


async def test_a_shipped_authors_book_is_fetched_once(mirror, sim, server):
    ebooks = load_catalogue().authors["austen"].ebooks
    mirror.books |= {one.number: ebook(BOOK) for one in ebooks}

    await deal(server, "austen")
    await sim.restart()
    await deal(server, "austen")

    assert len(mirror.requests) == 1


async def test_without_a_book_it_says_why_and_what_to_do(sim, server):
    result = await server.slash("game", author="austen")

    assert result.ephemeral
    assert "mirror has no plain text" in result.response.content
    assert "pseudoquote fetch austen" in result.response.content
    assert await sim.rows("SELECT * FROM rounds") == []


async def test_random_falls_back_on_a_book_that_is_already_here(server):
    assert "Quill" in (await deal(server, "random")).message.embeds[0].title


async def test_permissions_are_checked_before_a_round_begins(sim, server):
    no_embeds = {server.guild.default_role: discord.PermissionOverwrite(embed_links=False)}
    plain = server.guild.create_text_channel("plain", overwrites=no_embeds)

    result = await server.member.slash(plain, "game", author="quill")

    assert "Embed Links" in result.response.content
    assert await sim.rows("SELECT * FROM rounds") == []


async def test_a_deleted_round_is_still_scored(sim, env, server):
    table = await deal(server)
    await table.vote(server.member, table.real)
    await table.as_it_is_now().delete()

    await env.advance_time(ROUND_SECONDS + 1)

    assert await sim.rows("SELECT won FROM players") == [(1,)]
    assert await sim.rows("SELECT * FROM rounds") == []


async def test_hiding_the_author_calls_the_round_off(env, server):
    table = await deal(server)
    await server.manage("settings hide", author="quill")

    assert "off" in (await table.vote(server.member, "A")).response.content
    await env.advance_time(ROUND_SECONDS + 1)
    assert table.as_it_is_now().embeds[0].fields == []


async def test_blocked_words_stay_out_of_both_sentences_and_the_reveal(env, server):
    before = await deal(server)
    word = before.sentences[before.real].split()[3]
    await server.manage("settings block", words=word)

    after = await deal(server)
    await env.advance_time(ROUND_SECONDS + 1)

    fields = [*after.message.embeds[0].fields, *before.as_it_is_now().embeds[0].fields]
    assert not any(word in field.value.split() for field in fields)


async def test_play_again_deals_a_new_round_even_after_a_restart(sim, env, server):
    table = await deal(server)
    await env.advance_time(ROUND_SECONDS + 1)
    await sim.restart()

    again = (await server.admin.click(table.message, label="Play again")).response
    await server.manage("settings hide", author="quill")
    refused = await server.admin.click(table.message, label="Play again")

    assert Table(server, again, BOOK).buttons() == ["A is real", "B is real"]
    assert "hidden" in refused.response.content


async def test_a_reveal_that_discord_refuses_is_not_tried_for_ever(sim, env, server):
    await deal(server)
    env.inject_error("PATCH", "/channels/*", status=400, code=50083, message="Thread is archived")

    await env.advance_time(ROUND_SECONDS + 1)

    assert await sim.rows("SELECT * FROM rounds") == []


async def test_a_mirror_that_hangs_does_not_outlast_the_interaction(server, monkeypatch):
    monkeypatch.setattr("bot.services.game_books.DOWNLOAD_SECONDS", 0)

    assert "taking too long" in (await server.slash("game", author="austen")).response.content


async def test_a_player_who_asks_to_be_forgotten_leaves_the_round_and_the_scores(sim, env, server):
    for _ in range(2):
        await env.advance_time(ROUND_SECONDS + 1)
        table = await deal(server)
        await table.vote(server.member, table.real)
        await table.vote(server.admin, table.real)

    await server.slash("forgetme")
    await env.advance_time(ROUND_SECONDS + 1)

    assert table.as_it_is_now().embeds[0].fields[2].value == server.admin.mention
    users = "SELECT user_id FROM players UNION SELECT user_id FROM requests WHERE user_id"
    assert await sim.rows(users) == [(server.admin.id,)]
