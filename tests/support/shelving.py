"""Add an author directly, for tests that are not about adding authors."""

from hashlib import sha256

from bot.storage.shelf import Shelf, Work
from markov import train
from tests.support.prose import invented_book


def shelve(home, guild_id, slug, text=None):
    text = text or invented_book(author=slug)
    model = train([text])
    work = Work("Collected Works", sha256(text.encode()).hexdigest(), len(text))
    return Shelf(home, guild_id).put(slug, slug.title(), {work: text}, model.word_count, model.save)
