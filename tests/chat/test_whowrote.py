import codecs

import pytest

from bot.services.attributions import MOST_CHARACTERS
from bot.services.roster import SHIPPED_MODELS
from markov import Model
from tests.support.downtime import stay_down
from tests.support.prose import invented_book
from tests.support.shelving import shelve

# The raw chain often copies its source, and does with this seed.
AUSTEN = Model.load(SHIPPED_MODELS / "austen.pqm").sample(seed=0)


def embed_of(result):
    return result.response.embeds[0]


async def ask_about(server, message):
    return await server.member.context_menu(server.channel, "Who wrote this?", message)


async def test_the_reply_gives_a_verdict_five_authors_a_chart_and_reasons(sim, server):
    result = await server.slash("whowrote", text=AUSTEN)

    embed = embed_of(result)
    ranking, reasons = embed.fields
    assert embed.title == "Likely Jane Austen"
    assert "word for word" in embed.description
    assert [line[0] for line in ranking.value.splitlines()] == list("12345")
    assert all(
        phrase.strip("“”").lower() in AUSTEN.lower() for phrase in reasons.value.splitlines()
    )
    assert "Jane Austen" in result.response.attachments[0].description
    assert await sim.rows("SELECT command, author FROM requests") == [("whowrote", "austen")]


async def test_pasted_text_is_kept_nowhere(sim, server, home, caplog):
    await server.slash("whowrote", text="The zorblat smiled at the quuxling.")
    await sim.services.request_log.flush()

    stored = b"".join(path.read_bytes() for path in home.glob("pseudoquote.db*"))
    assert b"whowrote" in stored
    assert b"zorblat" not in stored
    assert "zorblat" not in caplog.text


async def test_among_limits_the_candidates(server):
    embed = embed_of(await server.slash("whowrote", text=AUSTEN, among="Poe, mark twain"))

    assert len(embed.fields[0].value.splitlines()) == 2
    assert "Austen" not in str(embed.to_dict())


@pytest.mark.parametrize(
    "options",
    [{"text": AUSTEN, "among": "poe"}, {"text": "*" * 1500}, {"text": AUSTEN, "among": ","}],
)
async def test_what_cannot_be_judged_is_explained_privately(sim, server, options):
    assert (await server.slash("whowrote", **options)).ephemeral
    assert await sim.rows("SELECT outcome FROM requests") == [("refused",)]


@pytest.mark.parametrize(
    "text", ["a" * 1990, "*a " * 2000, "owl " * 1500, "山高水长", "🎉 ok " * 900]
)
async def test_odd_text_gets_a_reply_that_fits_and_is_never_likely(server, text):
    assert not embed_of(await server.slash("whowrote", text=text)).title.startswith("Likely")


async def test_the_passage_is_shown_as_text_without_slurs(server):
    slur = codecs.decode("avttre", "rot13")

    embed = embed_of(await server.slash("whowrote", text=f"@everyone the {slur}\n# is off"))

    assert embed.description.startswith(r"> \@everyone the ██████ \# is off")
    assert slur not in str(embed.to_dict())


async def test_a_hidden_author_is_never_named(server):
    await server.manage("settings hide", author="austen")

    assert "Austen" not in str(embed_of(await server.slash("whowrote", text=AUSTEN)).to_dict())


async def test_an_added_author_competes_only_at_home(sim, server, home):
    shelve(home, server.id, "quill")
    rivals = await sim.add_server("Rivals")
    unseen = invented_book(seed=1)[:800]

    assert "Quill" in embed_of(await server.slash("whowrote", text=unseen)).title
    assert "Quill" not in str(embed_of(await rivals.slash("whowrote", text=unseen)).to_dict())


async def test_the_box_takes_a_pasted_passage(server):
    form = await server.slash("whowrote-long", among="austen, poe")

    embed = embed_of(await server.member.submit_modal(form, {"passage": AUSTEN}))

    assert "Jane Austen" in embed.title
    assert "among 2 authors" in embed.footer.text


async def test_a_mistyped_name_is_caught_before_anything_is_pasted(server):
    result = await server.slash("whowrote-long", among="austin, poe")

    assert "Did you mean Jane Austen" in result.response.content


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
async def test_a_file_is_read_however_it_was_saved(server, encoding):
    upload = ("passage.txt", AUSTEN.replace(", ", ",\r\n").encode(encoding))

    assert embed_of(await server.slash("whowrote-long", file=upload)).title == "Likely Jane Austen"


async def test_a_file_that_is_too_large_or_not_text_is_refused(server):
    large = await server.slash("whowrote-long", file=("a.txt", b"a " * MOST_CHARACTERS))
    pdf = await server.slash("whowrote-long", file=("a.pdf", b"%PDF-1.7\n"))

    assert "limit of 1 MB" in large.response.content
    assert "PDF" in pdf.followups[0].content


async def test_the_message_menu_judges_a_message(server):
    result = await ask_about(server, await server.admin.send(server.channel, AUSTEN))

    assert embed_of(result).title == "Likely Jane Austen"


async def test_the_message_menu_judges_a_quote_and_says_that_it_is_generated(server):
    quote = await server.slash("quote", author="lovecraft", length="paragraph", start="the old")

    result = await ask_about(server, quote.response)

    assert "generated" in result.response.content
    assert "Lovecraft" in embed_of(result).title
    assert embed_of(result).description.lstrip("> “").lower().startswith("the old")


async def test_the_message_menu_judges_the_daily_quote_and_not_its_heading(sim, server):
    await server.manage("settings daily", channel=server.channel, time="9", zone="UTC")
    await stay_down(sim, hours=10)

    result = await ask_about(server, server.channel.history()[-1])

    assert "generated" in result.response.content
    assert "Quote of the day" not in embed_of(result).description


@pytest.mark.parametrize(
    ("command", "options", "answer"),
    [
        ("quote", {"author": "poe", "card": True}, "that quote is generated"),
        ("next", {"author": "poe", "words": "the"}, "I did."),
    ],
)
async def test_the_message_menu_owns_up_to_cards_and_replies(server, command, options, answer):
    result = await ask_about(server, (await server.slash(command, **options)).response)

    assert result.ephemeral
    assert answer in result.response.content
