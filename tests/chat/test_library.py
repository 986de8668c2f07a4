import asyncio

import pytest

from bot.services.training import Source, add_works
from bot.storage.shelf import Shelf
from tests.support.loopback_mirror import ebook
from tests.support.prose import invented_book

BOOK = invented_book(6000)
FILE = ("the-mill.txt", f"CHAPTER I\n\n{BOOK}".encode())


def shelve(home, guild_id):
    add_works(Shelf(home, guild_id), "ada-quill", "Ada Quill", [Source(*FILE)])


def fields(result):
    return {field.name: field.value for field in result.response.embeds[0].fields}


async def suggested(server, command, option):
    choices = await server.admin.autocomplete(server.channel, command, option, "quill")
    return [choice["value"] for choice in choices]


async def test_an_uploaded_author_is_quoted_and_recognised_in_that_server_only(sim, server):
    other = await sim.add_server("Elsewhere")
    unseen = invented_book(120, seed=1)

    added = await server.manage("library add", name="Ada Quill", file=FILE)

    assert "6,000 words from 1 work" in added.response.embeds[0].description
    assert fields(added)["Cleaned away"] == "headings: 2 words"
    assert fields(added)["Sample quote"].split()[1].lower() in BOOK.lower()

    assert "ada-quill" in await suggested(server, "quote", "author")
    quote = await server.slash("quote", author="ada quill")
    assert "Ada Quill" in quote.response.embeds[0].author.name
    assert (await server.slash("next", author="ada-quill", words="the")).response.embeds
    judged = await server.slash("whowrote", text=unseen)
    assert "Ada Quill" in judged.response.embeds[0].title

    assert "ada-quill" not in await suggested(other, "quote", "author")
    assert await suggested(other, "library remove", "name") == []
    for command, options in [
        ("quote", {"author": "ada-quill"}),
        ("quote", {"author": "poe", "blend": "ada-quill"}),
        ("whowrote", {"text": unseen, "among": "poe, ada-quill"}),
        ("next", {"author": "ada-quill", "words": "the"}),
        ("authors", {"author": "ada-quill"}),
        ("game", {"author": "ada-quill"}),
    ]:
        refusal = await other.slash(command, **options)
        assert "no author called" in refusal.response.content
    for result in (await other.slash("whowrote", text=unseen), await other.manage("library list")):
        assert "Quill" not in str(result.response.embeds[0].to_dict())


async def test_more_works_come_by_ebook_number_and_a_repeat_is_noticed(mirror, server, home):
    shelve(home, server.id)
    mirror.books = {7: ebook(BOOK), 8: ebook(invented_book(500, seed=2), "The Weir")}

    added = await server.manage("library add", name="ADA QUILL", ebooks="7, a.test/ebooks/8")

    assert fields(added)["Added"] == "The Weir"
    assert "“Ebook 7” has already been added" in fields(added)["Left out"]
    listing = (await server.manage("library list")).response.embeds[0]
    assert listing.description == "**Ada Quill**, 6,500 words: the-mill; The Weir"
    assert listing.footer.text.startswith("1 of 20 authors")


async def test_one_bad_ebook_installs_none(mirror, server, home):
    mirror.books = {7: ebook(BOOK), 8: ebook(BOOK)[:900]}

    result = await server.manage("library add", name="Ada Quill", ebooks="7 8")

    assert "only part of the file" in result.response.content
    assert not Shelf(home, server.id).authors()


@pytest.mark.parametrize(
    ("environment", "options", "message"),
    [
        ({}, {"name": "Dickens", "file": FILE}, "Charles Dickens, who comes with the bot"),
        ({}, {"name": "Owl"}, "Attach a book"),
        ({}, {"name": "Owl", "ebooks": "Emma"}, "not a Project Gutenberg ebook"),
        ({}, {"name": "Owl", "ebooks": "1 2 3 4 5 6 7 8 9 10 11"}, "at most 10"),
        ({}, {"name": "Owl", "file": ("big.txt", bytes(20 * 2**20 + 1))}, "limit of 20 MB"),
        ({}, {"name": "Owl", "file": ("owl.txt", b"The owl sat still.")}, "4 words"),
        ({"PSEUDOQUOTE_UPLOADS": "off"}, {"name": "Owl", "file": FILE}, "turned off"),
        ({"PSEUDOQUOTE_UPLOADS": "12,34"}, {"name": "Owl", "file": FILE}, "turned off"),
        ({"PSEUDOQUOTE_SERVER_AUTHORS": 0}, {"name": "Owl", "file": FILE}, "limit of 0"),
    ],
    ids=range(9),
)
async def test_a_refusal_is_private_and_names_its_cause(server, options, message):
    result = await server.manage("library add", **options)

    assert result.response.ephemeral
    assert message in result.response.content


async def test_manage_server_is_checked_when_the_command_runs(sim, server, home):
    [command] = [one for one in await sim.client.tree.fetch_commands() if one.name == "library"]
    server.guild.set_command_permissions(command, {server.member: True})

    result = await server.slash("library add", name="Ada Quill", file=FILE)

    assert "Manage Server" in result.response.content
    assert not Shelf(home, server.id).authors()


@pytest.mark.parametrize(("button", "remains"), [("Remove", []), ("Keep", ["ada-quill"])])
async def test_removal_waits_for_confirmation(sim, server, home, button, remains):
    shelve(home, server.id)
    question = await server.manage("library remove", name="Ada Quill")
    assert await suggested(server, "library remove", "name") == ["ada-quill"]
    await sim.restart()

    await server.admin.click(question.response, label=button)

    assert await suggested(server, "library remove", "name") == remains
    assert question.response.components == []


async def test_the_hosts_author_appears_without_a_restart_and_is_not_the_servers(server, home):
    assert "ada-quill" not in await suggested(server, "quote", "author")

    await asyncio.to_thread(shelve, home, None)

    assert "ada-quill" in await suggested(server, "quote", "author")
    refusal = await server.manage("library remove", name="Ada Quill")
    assert "added by the bot's host" in refusal.response.content
