"""How a round of real or fake looks, before and after the vote."""

import discord

from bot.chat.replies import COLOUR
from bot.chat.text import FIELD_LIMIT, TITLE_LIMIT, escape
from bot.services.game import CHOICES, Result
from bot.services.roster import Author
from bot.storage.rounds import Round
from bot.wording import listed

_WINNERS_NAMED = 30


def round_embed(round_: Round, author: Author) -> discord.Embed:
    embed = _two_sentences(round_, author, dict(zip(CHOICES, CHOICES, strict=True)))
    embed.description = (
        "One of these is from a book, and I made the other up. Which is real?\n"
        f"Voting closes <t:{round_.closes_at:.0f}:R>."
    )
    return embed


def result_embed(result: Result) -> discord.Embed:
    round_ = result.round
    headings = {choice: f"{choice} · generated" for choice in CHOICES}
    headings[round_.answer] = f"{round_.answer} · real ✅"
    embed = _two_sentences(round_, result.author, headings)
    book = escape(round_.book, TITLE_LIMIT)
    embed.description = f"**{round_.answer}** is real. It comes from *{book}*."
    score = f" · {len(result.winners):,} of {result.voter_count:,}" if result.voter_count else ""
    embed.add_field(name=f"Who was right{score}", value=_winners(result), inline=False)
    embed.set_footer(text="/leaderboard has the scores.")
    return embed


def _two_sentences(round_: Round, author: Author, headings: dict[str, str]) -> discord.Embed:
    embed = discord.Embed(title=escape(f"Real or fake? {author.name}", TITLE_LIMIT), colour=COLOUR)
    for choice, sentence in zip(CHOICES, (round_.sentence_a, round_.sentence_b), strict=True):
        embed.add_field(name=headings[choice], value=escape(sentence, FIELD_LIMIT), inline=False)
    return embed


def _winners(result: Result) -> str:
    if not result.winners:
        return "Nobody: the fake fooled you all." if result.voter_count else "Nobody voted."
    names = [f"<@{user_id}>" for user_id in result.winners[:_WINNERS_NAMED]]
    if more := len(result.winners) - len(names):
        names.append(f"{more:,} more")
    return listed(names)
