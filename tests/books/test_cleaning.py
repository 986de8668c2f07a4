import pytest

from markov.books import Rules, read_book

OWL = (
    "The owl had lived in the mill for longer than anyone could say, and she had opinions about "
    "every miller who had ever swept its floor."
)
FOX = (
    "The fox came by on most evenings to hear those opinions, though he was careful never to be "
    "seen agreeing with a single one of them."
)
STORY = [OWL, FOX]
LONG_STORY = STORY * 20


def read(*paragraphs, rules=None):
    return read_book("\n\n".join(paragraphs).encode(), rules=rules)


def cleaned(*paragraphs, rules=None):
    return read(*paragraphs, rules=rules).text.split("\n")


def verses(chapter, count=10):
    return [f"{chapter}:{n}. And the miller swept the floor." for n in range(1, count + 1)]


@pytest.mark.parametrize(
    "start",
    [
        "*** START OF THE PROJECT GUTENBERG EBOOK THE MILL ***",
        "   ***START OF THIS PROJECT GUTENBERG EBOOK THE\nMILL***",
        "*END*THE SMALL PRINT! FOR PUBLIC DOMAIN ETEXTS*END*",
    ],
)
def test_only_what_lies_between_gutenbergs_markers_is_kept(start):
    book = read(
        "Title: The Mill",
        f"You may copy this freely.\n{start}\nProduced by some volunteers.",
        *STORY,
        "End of Project Gutenberg's The Mill",
        "*** END OF THE PROJECT GUTENBERG EBOOK THE MILL ***",
        "Here is a long licence.",
    )

    assert (book.title, book.text) == ("The Mill", f"{OWL}\n{FOX}")


def test_ebooks_pasted_into_one_file_are_each_unwrapped():
    start, end = (f"*** {edge} OF THE PROJECT GUTENBERG EBOOK X ***" for edge in ("START", "END"))

    assert cleaned(start, OWL, end, "A licence.", "A header.", start, FOX, end) == STORY


def test_a_poem_with_no_markers_is_kept_whole():
    poem = cleaned("The wheel is still,\nthe race is dry;", "no grain to fill\nthe sack. Goodbye.")

    assert poem == ["The wheel is still, the race is dry; no grain to fill the sack. Goodbye."]


@pytest.mark.parametrize(
    "line",
    [
        '"Come in," she said. "Sit down," he said.',
        "“Mr. Reed!”",
        "Yes.",
        "He broke out--",
        "Part one of the plan had failed.",
        "We won 🎉. They lost 😢. So did 👩‍👩‍👧.",
        "Wake up <@123456789012345678> and <@&42> now.",
        "天黑了。我们回家吧。",
    ],
)
def test_what_the_author_wrote_stays(line):
    assert cleaned(OWL, line, FOX) == [OWL, line, FOX]


@pytest.mark.parametrize(
    "apparatus",
    [
        "CHAPTER XII.",
        "Chapter the Last: In which nobody is hurt.",
        "XIV",
        "The Miller of the Dee",
        "A visit to the mill",
        "* * * * *",
        "第三回 磨坊",
        "[Illustration: The owl, seen from below.]",
        "[Footnote 2: A long note.\n\nIt goes on for a while.]",
        "[3] The mill burnt down in the next year.",
        "| Sacks | Price |\n|---|---|\n| 3 | 9 |",
        "CHAPTER 2\n\nThe Weir--A Flood--Loss of the Sacks--Remarks on eels.",
        'CHAPTER 2\n\n"All flour is dust."\n--The Old Almanac.',
    ],
)
def test_what_the_printer_added_goes(apparatus):
    assert cleaned(OWL, apparatus, FOX) == STORY


@pytest.mark.parametrize(
    "marked",
    [
        "[Aside] The tea is cold.",
        "The tea[12] is cold.{3}",
        "The _tea_ is **cold**.",
        "The tea is cold. [Exit, pursued by a goose.",
        "{Aside] The tea is cold.",
        "12. The tea is cold.",
        "The tea* is cold.\n\n* It was Assam.",
    ],
)
def test_marks_go_and_the_sentence_stays(marked):
    assert cleaned(OWL, marked, FOX) == [OWL, "The tea is cold.", FOX]


def test_contents_go_with_the_summaries_that_repeat_them():
    one, two = "In which an owl is met.", "In which a fox is let in."
    contents = ["CONTENTS", "CHAPTER I.", one, "CHAPTER II.", two]

    assert cleaned(*contents, "CHAPTER I.", one, OWL, "CHAPTER II.", two, FOX) == STORY


def test_a_preface_between_the_contents_and_the_first_chapter_stays():
    contents = ["CONTENTS", "CHAPTER I", "CHAPTER II"]

    assert cleaned(*contents, "PREFACE", OWL, "CHAPTER I", FOX) == STORY


def test_a_short_first_sentence_after_the_contents_stays():
    book = cleaned("Contents", "The Mill", "The Weir", "The Mill", "Call me late.", OWL)

    assert book == ["Call me late.", OWL]


@pytest.mark.parametrize("heading", ["INDEX.", "Transcriber's Notes:", "THE END"])
def test_back_matter_goes(heading):
    assert cleaned(*LONG_STORY, heading, "Owls, their opinions, 12.") == LONG_STORY


def test_a_chapter_called_notes_stays():
    assert cleaned(*LONG_STORY, "NOTES", OWL, "CHAPTER 9", FOX) == LONG_STORY + STORY


def test_an_introduction_that_talks_about_the_author_goes():
    praise = "Quill was born by a river. No one has described mills as Quill did."

    assert cleaned("by Ada Quill", "INTRODUCTION", praise, "CHAPTER 1", *LONG_STORY) == LONG_STORY
    assert cleaned("by Ada Quill", "INTRODUCTION", OWL, "CHAPTER 1", *LONG_STORY)[:2] == [OWL, OWL]


@pytest.mark.parametrize(
    ("speech", "gap"),
    [
        ("{}.\n{}", "\n\n"),
        ("{}\n{}", "\n\n"),
        ("{}.  {}", "\n\n"),
        ("{}: {}", "\n\n"),
        ("**{}** (sadly). {}", "\n\n"),
        ("{}.\n\n{}", "\n\n"),
        ("  {}. {}", "\n"),
    ],
)
def test_a_play_keeps_only_its_speeches(speech, gap):
    speech = speech.replace("** (sadly).", " (sadly).**")
    lines = ["I'll have the flour by noon.", "This is Uncle Reed."] * 8
    speeches = gap.join(map(speech.format, ["OWL", "SECOND FOX"] * 8, lines))
    front = ["Dramatis Personae", "OWL, a tenant of the mill.", "ACT I", "SCENE I. A mill."]

    assert cleaned(*front, "Enter Owl and a fox.", speeches, "[Exeunt.]") == lines


def test_speakers_need_not_be_in_capitals():
    speeches = ["Owl.  The tea is cold.", "Lady Fox.  So it is."] * 4

    assert cleaned(*speeches) == ["The tea is cold.", "So it is."] * 4


def test_verse_loses_its_line_capitals_but_not_its_names():
    stanza = "The wheel goes round for\nMarian, and round\nThe miller goes,\nAnd I go home."

    assert cleaned(stanza) == [
        "The wheel goes round for Marian, and round the miller goes, and I go home."
    ]


def test_scripture_loses_numbers_summaries_and_notes():
    book = read(
        "Millers Chapter 1",
        "The floor is swept.",
        *verses(1),
        "1:11. And he said to the owl:",
        "The owl. . .That is, the tenant.",
        "1:12. Go in peace.",
    )

    assert book.text.split("\n")[9:] == [
        "And the miller swept the floor.",
        "And he said to the owl: Go in peace.",
    ]
    assert book.removed == {"summaries and notes": 14, "verse numbers": 12}


def test_where_verses_run_together_an_unnumbered_paragraph_is_scripture():
    book = cleaned(
        *verses(1), "1:11 He rose; 1:12 and left.", "And it [was] so.", "The Second Book"
    )

    assert book[10:] == ["He rose; and left.", "And it was so."]


def test_a_book_typed_in_capitals_is_not_all_headings():
    assert cleaned("CHAPTER 1", OWL.upper(), FOX.upper()) == [OWL.upper(), FOX.upper()]


def test_rules_cut_at_their_anchors():
    rules = Rules(start="The owl", end="Afterword", skip=[("A note", "The fox")], drop=["Sic"])
    book = ["A friend writes.", OWL, "A note.", "More of it.", FOX, "Sic.", "Afterword here."]

    assert cleaned(*book, rules=rules) == STORY


def test_a_label_goes_only_from_the_opening_of_a_paragraph():
    book = cleaned(OWL, "Q. Is it Q. Reed who sweeps?", rules=Rules(labels=[r"Q\. "]))

    assert book == [OWL, "Is it Q. Reed who sweeps?"]


def test_a_rule_that_matches_nothing_removes_nothing():
    assert cleaned(*STORY, rules=Rules("Absent", "Absent", [("The owl", "Absent")])) == STORY
