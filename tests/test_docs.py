"""What the manual shows is what the product does."""

import re
import shlex
from pathlib import Path

import pytest

from tests.support.prose import invented_book

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
SESSIONS = re.findall(r"^\$ pseudoquote (.*)\n([^$`]*)", PAGES[0].read_text("utf-8"), re.MULTILINE)


@pytest.mark.parametrize(("command", "output"), SESSIONS, ids=range(len(SESSIONS)))
def test_the_readme_shows_real_output(cli, command, output):
    assert cli(*shlex.split(command)).stdout == output


def test_the_librarys_example_runs(capsys):
    Path("book.txt").write_text(invented_book())
    page = (ROOT / "docs" / "library.md").read_text("utf-8")

    exec(re.search(r"```python\n(.*?)```", page, re.DOTALL)[1], {})

    _, about_raven, attribution = capsys.readouterr().out.splitlines()
    assert "raven" in about_raven.lower()
    assert attribution.split()[1] == "poe"


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_to_files_that_exist(page):
    links = re.findall(r'(?:\]\(|src=")(?!http|#)([^)"#]+)', page.read_text("utf-8"))

    assert [link for link in links if not (page.parent / link).exists()] == []
