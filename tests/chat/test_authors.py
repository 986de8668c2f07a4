import pytest

from bot.storage.shelf import Shelf, Work


async def suggestions(server, command, option, typed):
    choices = await server.member.autocomplete(server.channel, command, option, typed)
    return [choice["value"] for choice in choices]


async def test_authors_lists_everyone_with_their_books(sim, server):
    [embed] = (await server.slash("authors")).response.embeds

    assert embed.title == "26 authors"
    for author in sim.services.roster.shipped:
        assert author.name in embed.description
        assert all(work in embed.description for work in author.works)
    assert "Project Gutenberg" in embed.footer.text


@pytest.mark.parametrize("added", [10, 100])
async def test_a_long_list_still_fits(server, home, added):
    for number in range(added):
        works = {Work("*" * 300, "0", 1): "."}
        Shelf(home, server.id).put(f"a{number}", f"_Author_ {number}", works, 1, lambda _: None)

    [embed] = (await server.slash("authors")).response.embeds

    assert embed.title == f"{26 + added} authors"
    assert "Wodehouse" in embed.description


async def test_one_author_is_shown_in_full(server):
    [embed] = (await server.slash("authors", author="boz")).response.embeds

    assert embed.title == "Charles Dickens"
    assert "1812–1870" in embed.description


@pytest.mark.parametrize("environment", [{"PSEUDOQUOTE_CONTACT": "the_host@example.org"}])
async def test_help_names_every_command_and_the_operator(sim, server):
    [embed] = (await server.slash("help")).response.embeds

    anywhere, in_a_server, for_managers, contact = (field.value for field in embed.fields)
    assert "`/forgetme`" in anywhere
    assert "`/game`" in in_a_server
    assert "`/settings`" in for_managers
    assert contact == r"the\_host\@example.org"


async def test_autocomplete_offers_names_aliases_and_random(server):
    everything = await suggestions(server, "quote", "author", "")

    assert (len(everything), everything[0]) == (25, "random")
    assert await suggestions(server, "quote", "author", "bibl") == ["bible", "kjv"]
    assert await suggestions(server, "quote", "author", "jeev") == ["wodehouse"]
    assert await suggestions(server, "quote", "author", "dikens") == ["dickens"]
    assert await suggestions(server, "whowrote", "among", "poe,lovec") == ["poe, lovecraft"]
