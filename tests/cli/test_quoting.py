import json
import math
import subprocess
import sys
from pathlib import Path

import pytest

from bot.services.roster import SHIPPED_MODELS
from markov import Model

# The raw chain often copies its source, and does with this seed.
BARD = Model.load(SHIPPED_MODELS / "shakespeare.pqm").sample(seed=1)


def test_quotes_come_one_a_line_and_repeat_with_a_seed(cli):
    result = cli("quote", "bible", "--count", 5, "--seed", 3)

    assert len(set(result.stdout.splitlines())) == 5
    assert result == cli("quote", "bible", "--count", 5, "--seed", 3)
    assert result.stdout.startswith(cli("quote", "bible", "--seed", 3).stdout)


def test_a_random_quote_on_a_cold_cache_prepares_only_its_own_author(cli, settings):
    settings.cache.unlink()

    assert cli("quote", "random").status == 0
    assert len(list(settings.cache.iterdir())) == 1


def test_options_combine(cli):
    text = cli("quote", "wodehouse", "--start", "i say", "--about", "aunt", "--seed", 1).stdout

    assert "I say" in text[:7]
    assert "aunt" in text.lower()


def test_a_card_is_saved(cli):
    assert cli("quote", "wilde", "--card", "card.png").status == 0
    assert Path("card.png").read_bytes().startswith(b"\x89PNG")


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (("quote", "austin"), "Did you mean Jane Austen"),
        (("quote", "poe", "--length", "epic"), "short, medium, long or paragraph"),
        (("quote", "austen", "--start", "Zeppelin"), "does not occur in Jane Austen"),
        (("next", "austen", "zorblat"), "does not occur in Jane Austen"),
        (("whowrote", "--file", "missing.txt"), "missing.txt: No such file"),
        (("whowrote", "hello", "--among", "poe"), "two or more authors"),
        (("whowrote",), "empty"),
    ],
)
def test_a_mistake_is_one_line_on_stderr(cli, arguments, message):
    result = cli(*arguments)

    assert (result.status, result.stdout) == (1, "")
    assert message in result.stderr
    assert result.stderr.count("\n") == 1


def test_authors_as_json(cli):
    authors = json.loads(cli("authors", "--json").stdout)

    assert len(authors) == 26
    assert {"bible", "kjv", "wodehouse"} < {author["slug"] for author in authors}
    assert "Pride and Prejudice" in cli("authors").stdout


def test_whowrote_json_ranks_every_candidate(cli):
    answer = json.loads(cli("whowrote", BARD, "--json").stdout)

    assert (answer["verdict"], answer["ranking"][0]["author"]) == ("likely", "shakespeare")
    assert len(answer["ranking"]) == 26
    assert sum(entry["probability"] for entry in answer["ranking"]) == pytest.approx(1)
    assert all(-math.inf < entry["log_probability"] < 0 for entry in answer["ranking"])


def test_whowrote_reads_an_argument_a_file_or_stdin_alike(cli):
    Path("passage.txt").write_bytes(f"{BARD}\r\n".encode("utf-16"))

    table = cli("whowrote", BARD)

    assert table.stdout.startswith("Likely William Shakespeare.")
    assert table == cli("whowrote", "--file", "passage.txt") == cli("whowrote", stdin=BARD)


def test_each_line_can_be_a_passage(cli):
    result = cli("whowrote", "--lines", "--json", stdin=f"{BARD}\r\n\r\n* * *\r\nlol ok\r\n")

    verdicts = [json.loads(line)["verdict"] for line in result.stdout.splitlines()]
    assert verdicts[:2] == ["likely", "none"]
    assert len(verdicts) == 3


def test_next_is_ordered_by_frequency(cli):
    rows = json.loads(cli("next", "kjv", "the", "--json", "--limit", 20).stdout)["next"]

    assert [row["count"] for row in rows] == sorted((row["count"] for row in rows), reverse=True)
    assert rows[0]["word"].lower() == "lord"
    assert rows[0]["word"] in cli("next", "kjv", "the").stdout


@pytest.mark.parametrize(("phrase", "is_cut"), [("said he ,", False), ("whale,said he", True)])
def test_next_says_so_only_when_it_dropped_words(cli, phrase, is_cut):
    assert ("only this much" in cli("next", "kjv", phrase).stdout) == is_cut


def test_printing_a_quote_imports_nothing_slow(settings):
    program = "import atexit, sys, bot.cli; atexit.register(lambda: print(*sys.modules)); "
    run = [sys.executable, "-c", program + "bot.cli.main(['quote', 'poe'])"]

    imported = set(subprocess.check_output(run, text=True).splitlines()[-1].split())

    assert "markov" in imported
    assert not imported & {"discord", "aiohttp", "asyncio", "PIL", "rich", "chardet", "sqlite3"}


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (["random", "--about", "white whale"], "white whale"),
        (["random", "--blend", "wodehouse", "--about", "Jeeves"], "jeeves"),
        (["bible", "--blend", "random", "--about", "Jeeves"], "jeeves"),
    ],
)
def test_random_finds_an_author_who_has_the_words(cli, arguments, words):
    quotes = cli("quote", *arguments, "--count", 5, "--seed", 1).stdout.splitlines()

    assert [words in quote.lower() for quote in quotes] == [True] * 5
