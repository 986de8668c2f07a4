import csv
import io
from pathlib import Path

import pytest
from PIL import Image


def rows_of(text):
    heading, *rows = csv.reader(io.StringIO(text))
    return {row[0]: dict(zip(heading[1:], map(float, row[1:]), strict=True)) for row in rows}


def test_matrix_prints_normalised_rows_over_the_commonest_words(cli):
    rows = rows_of(cli("matrix", "kjv", "--size", 8).stdout)

    assert [*rows][:3] == ["the", "and", "of"]
    assert max(rows["of"], key=rows["of"].get) == "the"
    assert [sum(row.values()) for row in rows.values()] == pytest.approx([1] * 8)


def test_matrix_saves_a_heat_map(cli):
    assert cli("matrix", "poe", "--image", "poe.png").stdout == ""
    assert Image.open("poe.png").format == "PNG"


def test_textbook_walks_a_tiny_text_exports_its_matrix_and_adds_no_author(cli):
    Path("owls.txt").write_text("The owl sat. The owl ran. The fox ran.")

    finished = cli("textbook", "owls.txt", "--length", 12, "--seed", 1, "--csv", "owls.csv")

    assert len(finished.stdout.replace(".", " .").split()) == 12
    assert rows_of(Path("owls.csv").read_text())["the"]["owl"] == pytest.approx(2 / 3)
    assert "owls" not in cli("authors").stdout


def test_textbook_lists_the_transitions_of_a_higher_order(cli):
    Path("owls.txt").write_text("The owl sat. The owl ran. The fox ran.")

    cli("textbook", "owls.txt", "--order", 2, "--csv", "owls.csv")

    assert "the owl,sat,0.5" in Path("owls.csv").read_text().splitlines()


def test_textbook_never_exports_over_its_book(cli):
    Path("owls.txt").write_text("The owl sat.")

    assert cli("textbook", "owls.txt", "--csv", "owls.txt").status == 1
    assert Path("owls.txt").read_text() == "The owl sat."
