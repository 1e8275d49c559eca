import io
import re

import pytest
from documents.files import at, pdf, text_of
from hypothesis import given, settings
from hypothesis import strategies as st

from closeread.documents.reading import document_from_bytes

pytestmark = pytest.mark.filterwarnings("error::closeread.errors.CloseReadWarning")


def lines(x, y, *texts, step=14):
    return b"".join(at(x, y - step * number, text) for number, text in enumerate(texts))


def page(*commands):
    return text_of(pdf([b"".join(commands)]))


def test_paragraphs_are_told_by_a_gap_an_indent_or_a_size():
    assert page(
        at(50, 720, "Findings", 16),
        lines(50, 706, "The pump failed and the", "yard flooded."),
        at(70, 678, "The fitter came on"),
        at(50, 664, "Monday."),
        at(50, 640, "He left."),
    ) == (
        "Findings\n\nThe pump failed and the\nyard flooded.\n\n"
        "The fitter came on\nMonday.\n\nHe left."
    )


def test_a_numbered_and_double_spaced_pleading_reads_as_paragraphs():
    words = ["The plaintiff bought the house and", "later sold it to", "Smith in May."] * 4
    numbers = [at(20, 700 - 24 * n, n + 1) for n in range(12)]
    texts = [at(50 if n % 3 else 80, 700 - 24 * n, text) for n, text in enumerate(words)]
    expected = "\n\n".join(["\n".join(words[:3])] * 4)
    assert page(*numbers, *texts) == expected
    assert page(*(part for line in zip(numbers, texts, strict=True) for part in line)) == expected


def test_a_table_keeps_the_numbers_of_its_rows():
    rows = (at(20, 700 - 14 * n, n) + at(50, 700 - 14 * n, "pump failed") for n in range(1, 13))
    assert page(*rows) == "\n".join(f"{n}\tpump failed" for n in range(1, 13))


def test_a_row_is_one_line_and_a_cell_stays_in_its_column():
    assert page(
        at(50, 714, "The log for that day, which the master kept, shows this:"),
        at(50, 700, "Time") + at(120, 700, "Who") + at(250, 700, "What"),
        at(50, 686, "09:15")
        + lines(120, 686, "Chief", "Engineer")
        + lines(250, 686, "Tried a re-", "start"),
        at(50, 658, "09:30") + at(250, 658, "Power lost"),
        at(120, 644, "Master") + at(250, 644, "Called a tug"),
        at(50, 630, "That was all that the master had written in the log."),
    ).split("\n") == [
        "The log for that day, which the master kept, shows this:",
        "",
        "Time\tWho\tWhat",
        "09:15\tChief Engineer\tTried a restart",
        "09:30\t\tPower lost",
        "\tMaster\tCalled a tug",
        "",
        "That was all that the master had written in the log.",
    ]


def test_a_table_of_sentences_is_not_taken_for_columns():
    rows = [
        ("On 4 April 2015", "the old mill burned down."),
        ("On 9 May 2020", "the school opened."),
    ]
    drawn = (at(50, 700 - 14 * n, a) + at(300, 700 - 14 * n, b) for n, (a, b) in enumerate(rows))
    assert page(*drawn) == "\n".join("\t".join(row) for row in rows)


@pytest.mark.parametrize("by_line", [False, True])
def test_columns_are_read_in_turn_and_a_sentence_runs_on(by_line):
    left = ["The mill burned. It had", "stood by the river since", "the war, and was sold on"]
    right = ["the next day to a builder", "who put up a school that", "opened in October 2020."]
    drawn = [
        at(x, 700 - 14 * n, t) for x, side in ((50, left), (300, right)) for n, t in enumerate(side)
    ]
    order = [0, 3, 1, 4, 2, 5] if by_line else range(6)
    body = "\n".join(left + right)
    title = at(50, 740, "A history of the mill and of the school that took its place")
    assert page(title, *(drawn[n] for n in order)).partition("\n\n")[2] == body


def test_a_footer_that_is_drawn_first_comes_last():
    body = lines(50, 700, "It rained and", "then it dried.")
    assert page(at(50, 30, "Page 1"), body, at(50, 770, "Report")) == (
        "Report\n\nIt rained and\nthen it dried.\n\nPage 1"
    )


def test_a_turned_page_is_read_and_a_stamp_in_its_margin_cuts_no_sentence():
    stamp = b"q 0 1 -1 0 20 300 cm " + at(0, 0, "FILED") + b"Q "
    drawn = at(50, 700, "It rained and") + stamp + at(50, 686, "then it dried.")
    expected = "It rained and\nthen it dried.\n\nFILED"
    assert page(drawn) == expected
    assert page(b"0 0.7 -0.7 0 580 20 cm " + drawn) == expected


def test_a_list_mark_is_no_cell_and_a_footnote_mark_no_digit():
    item = at(50, 700, "12.") + b"BT /F1 12 Tf 90 700 Td (It burst in 2019) Tj "
    assert (
        page(item, b"/F1 8 Tf 4 Ts (1) Tj /F1 12 Tf 0 Ts (.) Tj ET") == "12. It burst in 2019[1]."
    )


@pytest.mark.parametrize(
    ("first", "second", "joined"),
    [
        ("the crew evac-", "uated it", "the crew evacuated\nit"),
        ("a follow-", "up visit", "a follow-up\nvisit"),
        ("on Mon-", "day morning", "on Monday\nmorning"),
        ("a three-", "day delay", "a three-day\ndelay"),
        ("a 54-year-", "old man", "a 54-year-old\nman"),
        ("on 2021-", "09-12 it", "on 2021-09-12\nit"),
        ("the Franco-", "German line", "the Franco-German\nline"),
        ("re-sign, or re-", "sign it", "re-sign, or re-sign\nit"),
        ("both pre-", "and post-war", "both pre-\nand post-war"),
        ("at 10:00 -", "then", "at 10:00 -\nthen"),
    ],
)
def test_a_hyphen_at_the_end_of_a_line(first, second, joined):
    assert page(lines(50, 700, first, second)) == joined


def test_a_word_is_mended_across_a_page_and_its_footer():
    pages = [at(50, 700, "It burst in Sep-") + at(50, 30, "Page 1"), at(50, 700, "tember 2021.")]
    assert text_of(pdf(pages)) == "It burst in September\n\nPage 1\n\n2021."


def test_a_long_document_that_never_hyphenates_keeps_its_hyphens():
    pages = [lines(50, 790, *["It rained."] * 55)] * 2 + [lines(50, 700, "a pre-", "impact fault")]
    assert text_of(pdf(pages)).endswith("a pre-impact\nfault")


def test_a_drawn_bullet_starts_an_item():
    dots = b"58 702 4 4 re f 58 674 4 4 re f "
    assert page(dots, lines(70, 700, "Logins back to", "normal", "Incident closed")) == (
        "• Logins back to\nnormal\n• Incident closed"
    )


def test_a_footnote_cuts_no_sentence():
    body = lines(50, 214, "It", "rained.") + lines(50, 170, "The court heard the appeal on the")
    notes = at(50, 120, "1 See above.", 9) + at(50, 102, "2 Or below.", 9) + at(300, 30, "7")
    assert page(body, notes).split("\n\n") == [
        "It\nrained.",
        "1 See above.",
        "2 Or below.",
        "The court heard the appeal on the",
        "7",
    ]
    heading = at(50, 140, "What the court found in the end", 16)
    assert page(heading, notes).startswith("What the court found")


def test_a_sections_number_is_no_cell():
    assert page(at(50, 700, "1.1") + at(100, 700, "History of flight")) == "1.1 History of flight"


def test_blank_pages_are_counted():
    document = document_from_bytes(pdf([b"q Q", "One.", b"q Q", "Two.", b"q Q"]), "a.pdf")
    assert len(document.page_starts) == 5
    assert [document.quote(at, at + 4).page for at in (0, document.text.index("Two"))] == [2, 4]


def test_a_filled_form_has_each_value_after_its_label():
    pypdf = pytest.importorskip("pypdf")
    labels = at(50, 700, "Date of accident: __________") + at(50, 660, "What happened")
    labels += at(70, 560, "Reported to the police") + at(50, 520, "Signed")
    writer = pypdf.PdfWriter(clone_from=io.BytesIO(pdf([labels])))
    for rectangle, field in [
        ([50, 600, 400, 652], {"/FT": "/Tx", "/V": "The ladder\rslipped."}),
        ([142, 696, 300, 712], {"/Parent": {"/FT": "/Tx", "/V": "3 May 2021"}}),
        ([50, 558, 62, 570], {"/FT": "/Btn", "/V": "/Yes", "/AS": "/Yes"}),
        ([150, 516, 300, 532], {"/FT": "/Ch", "/V": "z", "/Opt": [["z", "Zoë"]]}),
        ([50, 400, 300, 420], {"/FT": "/Tx", "/V": "unseen", "/F": 2}),
        ([50, 300, 300, 320], {"/FT": "/Tx"}),
    ]:
        writer.add_annotation(0, {"/Subtype": "/Widget", "/Rect": rectangle, **field})
    writer.write(out := io.BytesIO())
    assert re.sub(r"[ \t]+", " ", text_of(out.getvalue())).split("\n\n") == [
        "Date of accident: 3 May 2021",
        "What happened",
        "The ladder slipped.",
        "☒ Reported to the police",
        "Signed Zoë",
    ]


@settings(derandomize=True, max_examples=60, deadline=None)
@given(
    st.lists(
        st.tuples(st.integers(0, 5), st.integers(0, 9), st.sampled_from(["{} and so on", "{}."])),
        min_size=1,
        max_size=30,
        unique_by=lambda place: place[:2],
    )
)
def test_no_layout_loses_or_repeats_a_word(places):
    drawn = [
        at(100 * x, 700 - 14 * y, form.format(f"w{n}")) for n, (x, y, form) in enumerate(places)
    ]
    assert sorted(map(int, re.findall(r"\d+", page(*drawn)))) == list(range(len(places)))
