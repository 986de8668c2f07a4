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


def test_evaluate_does_not_mind_how_a_shipped_authors_folder_is_spelt(cli, corpus):
    (corpus / "cy").rename(corpus / "poe")
    by_slug = cli("evaluate", corpus, "--passages", 3).stdout
    (corpus / "poe").rename(corpus / "edgar allan poe")

    assert cli("evaluate", corpus, "--passages", 3).stdout.split() == by_slug.split()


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
