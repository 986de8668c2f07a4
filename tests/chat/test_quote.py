import pytest

from bot.chat.quote import quote_embed
from bot.services.quotes import Quote
from tests.support.prose import invented_book
from tests.support.shelving import shelve


def text_of(result):
    return result.response.embeds[0].description


def refusal(result):
    assert result.ephemeral
    return result.response.content


async def test_a_quote_is_marked_as_generated_and_logged(sim, server):
    result = await server.slash("quote", author="bible")

    [embed] = result.response.embeds
    assert not result.ephemeral
    assert len(embed.description.split()) >= 8
    assert embed.author.name == "In the manner of Douay-Rheims Bible"
    assert "Not a real quotation" in embed.footer.text
    assert await sim.rows("SELECT command, author, outcome FROM requests") == [
        ("quote", "bible", "ok")
    ]


async def test_it_works_in_a_direct_message(env, sim):
    result = await env.create_user("reader").slash("quote", author="poe")

    assert text_of(result)
    assert await sim.rows("SELECT guild_id, author FROM requests") == [(None, "poe")]


async def test_a_typo_gets_a_private_suggestion(server):
    assert "Did you mean Oscar Wilde" in refusal(await server.slash("quote", author="wylde"))


async def test_a_seed_repeats_the_text_but_another_does_not(server):
    first = await server.slash("quote", author="random", seed=7)
    again = await server.slash("quote", author="random", seed=7)
    another = await server.member.click(first.response, label="Another")

    assert text_of(first) == text_of(again) != text_of(another)


async def test_a_random_quote_on_a_cold_cache_prepares_only_its_own_author(server, settings):
    settings.cache.unlink()

    assert text_of(await server.slash("quote", author="random"))
    assert len(list(settings.cache.iterdir())) == 1


async def test_a_chosen_start_is_bold_and_names_whoever_asked(server):
    result = await server.slash("quote", author="bible", start="AND THE LORD")
    pressed = await server.admin.click(result.response, label="Another")

    assert text_of(result).startswith("**And the Lord**")
    assert result.response.embeds[0].footer.text.endswith("chosen by member.")
    assert pressed.response.embeds[0].footer.text.endswith("chosen by admin.")


async def test_another_repeats_every_option_after_a_restart_in_a_new_message(sim, server, home):
    long_word, names = "x" * 40, ("a" * 40, "b" * 40)
    book = f"{long_word} {long_word} was in the {long_word}s.\n{invented_book()}"
    for name in names:
        shelve(home, server.id, name, book + invented_book(author=name))
    options = {"author": names[0], "blend": names[1], "length": "paragraph", "wildness": 0.85}
    first = await server.slash(
        "quote", start=f"{long_word} {long_word} was", about=f"{long_word}s", **options
    )
    before = text_of(first)
    await sim.restart()

    second = await server.admin.click(first.response, label="Another")

    assert second.response.components == first.response.components
    assert text_of(second).lower().startswith(f"**{long_word} {long_word} was**")
    assert text_of(first) == before != text_of(second)


async def test_a_card_is_a_picture_with_alt_text(env, server):
    result = await server.slash("quote", author="wilde", card=True, about="art")

    [picture] = result.response.attachments
    assert picture.filename == "quote.png"
    assert picture.description.startswith("A generated quote in the manner of Oscar Wilde")
    assert "art" in picture.description.lower()


async def test_text_that_the_font_cannot_draw_goes_out_as_the_embed(server, home):
    glyphs = {ord("a") + n: 0x0E01 + n for n in range(26)}
    shelve(home, server.id, "thai", invented_book().lower().translate(glyphs))

    result = await server.slash("quote", author="thai", card=True)

    assert text_of(result)
    assert result.response.attachments == []


def test_markup_and_mentions_in_a_quote_stay_text():
    quote = Quote("Wake up <@123> and <@&42>. *So* she stayed.", (), opening="Wake up")

    assert quote_embed(quote).description == (
        r"**Wake up** \<\@123\> and \<\@&42\>. \*So\* she stayed."
    )


async def test_a_servers_author_is_out_of_reach_of_another_server(sim, server, home):
    shelve(home, server.id, "quill")
    rivals = await sim.add_server("Rivals")
    ours = await server.slash("quote", author="quill")
    # The same button, as if it had been carried into the other server.
    theirs = await rivals.slash("quote", author="poe")
    sim.env.backend.edit_message(
        rivals.channel.id, theirs.response.id, {"components": ours.response.components}
    )

    for attempt in (
        await rivals.member.click(theirs.response, label="Another"),
        await rivals.slash("quote", author="quill"),
        await rivals.slash("quote", author="poe", blend="quill"),
        await rivals.slash("next", author="quill", words="the"),
        await rivals.slash("whowrote", text="The owl.", among="poe, quill"),
        await rivals.slash("authors", author="quill"),
    ):
        assert "no author called" in refusal(attempt)
    assert await rivals.member.autocomplete(rivals.channel, "next", "author", "quil") == []


@pytest.mark.parametrize(
    ("rule", "given", "message"),
    [
        ("hide", {"author": "poe"}, "hidden"),
        ("allow", {"start": False}, "turned off"),
        ("allow", {"cards": False}, "turned off"),
        ("block", {"words": "night"}, "word filter"),
    ],
)
async def test_a_servers_settings_apply_to_old_buttons(server, rule, given, message):
    old = await server.slash("quote", author="poe", start="the", about="night", card=True)

    await server.manage(f"settings {rule}", **given)

    assert message in refusal(await server.member.click(old.response, label="Another"))


async def test_next_lists_what_follows_with_a_chart(server):
    result = await server.slash("next", author="bible", words="thus saith the")

    [embed] = result.response.embeds
    assert "Douay-Rheims Bible" in embed.title
    assert "Lord" in embed.fields[0].value.splitlines()[0]
    assert result.response.attachments[0].description.startswith("Bar chart")


async def test_next_names_punctuation(server):
    result = await server.slash("next", author="austen", words="happy")

    assert ", (comma) · " in result.response.embeds[0].fields[0].value
