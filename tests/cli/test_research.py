import csv
import io
from importlib.resources import files
from pathlib import Path

import pytest
from PIL import Image

from tests.support.prose import invented_book


@pytest.fixture
def corpus(tmp_path):
    for author, works in {"ada": 2, "bea": 2, "cy": 1}.items():
        (tmp_path / author).mkdir()
        for seed in range(works):
            (tmp_path / author / f"{author}{seed}.txt").write_text(
                invented_book(2000, author, seed)
            )
    return tmp_path


def rows_of(text):
    heading, *rows = csv.reader(io.StringIO(text))
    return {row[0]: dict(zip(heading[1:], map(float, row[1:]), strict=True)) for row in rows}


@pytest.mark.parametrize("method", ["product", "classic"])
def test_evaluate_holds_out_each_work_of_authors_who_have_several(cli, corpus, method):
    finished = cli("evaluate", corpus, "--method", method, "--passages", 5, "--confusion", "c.png")
    lines = [line.split() for line in finished.stdout.splitlines()]

    assert [line[:5] for line in lines[1:5]] == [
        [f"{author}{seed}.txt", author, author, "yes", "1"]
        for author in ("ada", "bea")
        for seed in (0, 1)
    ]
    assert [line[:2] for line in lines[-3:]] == [["25", "20"], ["100", "20"], ["300", "20"]]
    assert Image.open("c.png").format == "PNG"


def test_evaluate_leaves_out_copies_and_what_it_cannot_read(cli, corpus):
    (corpus / "cy" / "cy1.txt").write_bytes((corpus / "cy" / "cy0.txt").read_bytes())
    (corpus / "cy" / "cover.pdf").write_bytes(b"%PDF-1.4")

    finished = cli("evaluate", corpus, "--method", "classic")

    assert "4 of 4 works" in finished.stdout
    assert "cy1.txt” is a copy" in finished.stderr
    assert "PDF" in finished.stderr


def test_evaluate_explains_the_layout_it_needs(cli, corpus):
    finished = cli("evaluate", corpus / "ada")

    assert finished.status == 1
    assert "Give each author a subfolder" in finished.stderr


def test_refit_refuses_a_corpus_too_small_to_fit_on(cli, corpus):
    assert "Fitting needs 12 authors" in cli("refit", corpus).stderr


def test_a_shipped_model_is_rebuilt_byte_for_byte_from_its_books(cli, shared, tmp_path):
    (tmp_path / "carroll").symlink_to(shared / "corpus" / "authors" / "carroll")

    cli("build-models", tmp_path, "--to", "built")

    assert Path("built/carroll.pqm").read_bytes() == (files("models") / "carroll.pqm").read_bytes()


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
