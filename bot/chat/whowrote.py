"""/whowrote, /whowrote-long and the message menu's "Who wrote this?"."""

import asyncio

import discord
from discord import app_commands

from bot.chat.authors import complete_several_authors
from bot.chat.feature import Feature, consult, download
from bot.chat.quote import is_quote
from bot.chat.replies import COLOUR, Share, add_shares, reply
from bot.chat.requests import Interaction, audience_of, handled, masked, request_of
from bot.chat.text import FIELD_LIMIT, TITLE_LIMIT, escape, fit, unescape
from bot.errors import UserError
from bot.services.attributions import MOST_CHARACTERS
from markov.books import read_passage

LONGEST_OPTION = 6000
LONGEST_PASTE = 4000
FILE_LIMIT = f"{MOST_CHARACTERS / 1e6:g} MB"
EXCERPT_LENGTH = 300
AMONG = "Choose only between these authors, such as: austen, dickens"

Passage = app_commands.Range[str, 1, LONGEST_OPTION]
Names = app_commands.Range[str, 1, 1000]

_Part = discord.Message | discord.MessageSnapshot

_ABOUT_A_QUOTE = "No author did: that quote is generated. Here is whom it sounds like."
_ABOUT_A_CARD = (
    "No author did: that quote is generated. I cannot read a picture, so to see whom it sounds "
    "like, give its words to /whowrote."
)
_VERDICT_COLOURS = {
    "likely": discord.Colour(0x4F8A5B),
    "unsure": COLOUR,
    "none": discord.Colour(0x8A8A8A),
}


class PasteForm(discord.ui.Modal):
    def __init__(self, among: str | None) -> None:
        super().__init__(title="Who wrote this?", timeout=30 * 60)
        self._among = among
        self._passage: discord.ui.TextInput[PasteForm] = discord.ui.TextInput(
            style=discord.TextStyle.paragraph, max_length=LONGEST_PASTE, custom_id="passage"
        )
        hint = f"Up to {LONGEST_PASTE:,} characters. For more, give the command a file."
        self.add_item(discord.ui.Label(text="Passage", description=hint, component=self._passage))

    @handled("whowrote-paste")
    async def on_submit(self, interaction: Interaction, /) -> None:
        await _answer(interaction, self._passage.value, self._among)


class WhoWroteCommands(Feature):
    async def cog_load(self) -> None:
        menu = app_commands.ContextMenu(name="Who wrote this?", callback=self.who_wrote_this)
        self.client.tree.add_command(menu)

    @app_commands.command()
    @app_commands.describe(text="A sentence or, better, a paragraph", among=AMONG)
    @app_commands.autocomplete(among=complete_several_authors)
    async def whowrote(
        self, interaction: Interaction, text: Passage, among: Names | None = None
    ) -> None:
        """Find out which author a passage is most like."""
        await _answer(interaction, text, among)

    @app_commands.command(name="whowrote-long")
    @app_commands.describe(file=f"A text file of up to {FILE_LIMIT}", among=AMONG)
    @app_commands.autocomplete(among=complete_several_authors)
    async def whowrote_long(
        self,
        interaction: Interaction,
        file: discord.Attachment | None = None,
        among: Names | None = None,
    ) -> None:
        """Like /whowrote, with a box to paste into, or a text file."""
        if among:  # A mistyped name must not cost the member what they have pasted.
            self.services.roster.find_several(among, await audience_of(interaction))
        if file is None:
            await interaction.response.send_modal(PasteForm(among))
        elif file.size > MOST_CHARACTERS:
            raise UserError(f"That file is over the limit of {FILE_LIMIT}. A few pages are plenty.")
        else:
            await interaction.response.defer(thinking=True)
            text = await asyncio.to_thread(read_passage, await download(file), file.filename)
            await _answer(interaction, text, among)

    async def who_wrote_this(self, interaction: Interaction, message: discord.Message) -> None:
        parts: list[_Part] = [message, *message.message_snapshots]  # It may forward another.
        if quote := next((e for part in parts for e in part.embeds if is_quote(e)), None):
            if not quote.description:
                raise UserError(_ABOUT_A_CARD)
            await _answer(interaction, unescape(quote.description), preface=_ABOUT_A_QUOTE)
        elif message.author == self.client.user:
            raise UserError("I did. Try me on someone else's message, or on one of my quotes.")
        elif text := _text_of(parts):
            await _answer(interaction, text)
        else:
            raise UserError("That message has no text. For a file, use /whowrote-long.")


def _text_of(parts: list[_Part]) -> str:
    """What they say, or else show in embeds."""
    written = [part.content for part in parts if part.content]
    embedded = [embed.description for part in parts for embed in part.embeds if embed.description]
    return "\n".join(written or embedded)


async def _answer(
    interaction: Interaction, text: str, among: str | None = None, preface: str | None = None
) -> None:
    identify = interaction.client.services.attributions.identify
    finding = await consult(
        interaction,
        lambda who: identify(text, who, among, explain=True),
        slow=len(text) > LONGEST_OPTION,
    )
    request_of(interaction).author = finding.winner.slug

    excerpt = await masked(interaction, " ".join(text[: 4 * EXCERPT_LENGTH].split()))
    paragraphs = [f"> {escape(excerpt, EXCERPT_LENGTH)}", *map(escape, finding.notes)]
    embed = discord.Embed(
        title=escape(finding.headline, TITLE_LIMIT),
        description="\n\n".join(paragraphs),
        colour=_VERDICT_COLOURS[finding.result.verdict],
    )
    shares = [Share(author.name, probability) for author, probability in finding.leaders]
    chart = add_shares(embed, "Closest authors", shares)
    if phrases := finding.phrases:
        embed.add_field(
            name=escape(finding.phrases_heading, TITLE_LIMIT),
            value=fit("\n".join(f"“{escape(phrase, 200)}”" for phrase in phrases), FIELD_LIMIT),
            inline=False,
        )
    embed.set_footer(text=finding.basis)
    await reply(interaction, preface, embed=embed, file=chart)
