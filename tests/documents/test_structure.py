import textwrap

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from closeread.documents.blocks import Block
from closeread.documents.document import Document
from closeread.text.sentences import LONGEST_SENTENCE
from closeread.text.spans import Span


def outline(text, **known):
    """Each block but furniture, as "kind: sentence | sentence"."""
    document = Document("", text, **known)
    return [
        f"{block.kind}: "
        + " | ".join(" ".join(document.prose[s.start : s.end].split()) for s in block.sentences)
        for block in document.blocks
        if block.kind != "furniture"
    ]


def kinds(text):
    return " ".join(line.partition(":")[0] for line in outline(text))


PIECES = ["\n", "\n", "\n\n", "\r\n", "\f", " ", "    ", "\t", "> ", "- ", "1. ", "# ", "|", ","]
PIECES += ["```", "---", "===", "**", "[a](http://b.example)", "<!--", "-->", "<b>", "14:05", ":"]
PIECES += ["From: Ana", "Date: 3 May 2024", "On 3 May, a@b.example wrote:", "Regards", "-- ", "A."]
PIECES += ["The pump failed.", "it ran on and on until it came to the", "2024-03-14T09:10:02Z"]
PIECES += ["$ ls", "Page 2", "\ufeff", "\x1b[0m", "commit 1234567", '"', "\xa0", "\x1c", "TITLE"]
PIECES += ["HISTORY OF FLIGHTOn ", ". "]
texts = st.lists(st.sampled_from(PIECES) | st.text(max_size=3), max_size=40).map("".join)


def check_blocks(document):
    text, blocks = document.text, document.blocks
    assert [block.start for block in blocks] == sorted(block.start for block in blocks)
    covered = {at for block in blocks for at in range(block.start, block.end)}
    assert all(at in covered or character.isspace() for at, character in enumerate(text))
    assert all(new in (old, " ") for old, new in zip(text, document.prose, strict=True))
    done = 0
    for block in blocks:
        for cell in block.cells:
            assert text[cell.start : cell.end] == cell.text
        for sentence in block.sentences:
            assert max(done, block.start) <= sentence.start < sentence.end <= block.end
            assert text[sentence.start : sentence.end] == sentence.text
            assert len(sentence.text) <= LONGEST_SENTENCE
            done = sentence.end


@settings(max_examples=300, derandomize=True, deadline=None)
@given(texts, st.sets(st.integers(1, 200), max_size=3))
def test_every_visible_character_lies_in_a_block(text, pages):
    starts = (0, *sorted(at for at in pages if at < len(text))) if pages else ()
    check_blocks(Document("", text, page_starts=starts))


@settings(max_examples=150, derandomize=True, deadline=None)
@given(st.lists(st.tuples(st.sampled_from(["paragraph", "item", "heading", "code"]), texts)))
def test_marked_blocks_keep_the_same_promises(parts):
    text, marked = mark_up(parts)
    check_blocks(Document("", text, marked))


def mark_up(parts):
    text, marked = "", []
    for kind, words in parts:
        marked.append(Block(kind=kind, start=len(text), end=len(text) + len(words)))
        text += words + "\n\n"
    return text, tuple(marked)


@pytest.mark.parametrize(
    "heading",
    [
        "## Root cause ##",
        "Root cause\n----------",
        "**Root cause**\n",
        "== Root cause ==",
        "2. Root cause",
        "2.1 Root cause",
        "II. Root cause",
        "B. Root cause",
        "Root cause",
        "ROOT CAUSE",
    ],
)
def test_headings(heading):
    found = outline(f"The site went down.\n\n{heading}\nThe disk filled.")
    assert [line.lower() for line in found] == [
        "paragraph: the site went down.",
        "heading: root cause",
        "paragraph: the disk filled.",
    ]


STORY = [
    "The survey team reached the hut on 3 April 2024 and repaired the roof with Norwegian timber.",
    "They left for Lake Tyin at 09:15 the next morning, and Dr. Berg met them near Eidsbugarden.",
    "In Berg v. Lie, 421 F.3d 45, 47 (1st Cir. 2005), the court applied Fed. R. Civ. P. 56.",
    "The warden wrote to Fjell Ltd. (the owner) on May 14, 2024 and again at 14:05 a day later.",
]


@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\n\n"])
def test_wrapped_and_double_spaced_lines_join_up(line_end):
    for width in range(48, 90):
        lines = textwrap.wrap(" ".join(STORY), width, initial_indent="     ")
        found = " | ".join(outline(line_end.join(lines * 2))).replace("paragraph: ", "")
        assert found.split(" | ") == STORY * 2, width


def test_a_line_that_opens_with_a_link_carries_on():
    text = "It broke many of the common\n[Ethereum tests](https://a.example) and\n`db` too."
    assert outline(text) == ["paragraph: It broke many of the common Ethereum tests and db too."]


def test_paragraphs_of_one_line_stay_apart():
    first = "The pilot reported that " + "the engine ran rough and " * 6 + "he turned back"
    assert outline(f"{first}\nExamination found water in the fuel.\nIt was drained.") == [
        f"paragraph: {first}",
        "paragraph: Examination found water in the fuel.",
        "paragraph: It was drained.",
    ]


def test_items_with_their_continuations_and_levels():
    text = "- Site went\n  down\n  Nobody saw it\n  - [x] Paged Ana\n1) Fixed it. Then slept."
    assert outline(text) == [
        "item: Site went down | Nobody saw it",
        "item: Paged Ana",
        "item: Fixed it. | Then slept.",
    ]
    assert [block.level for block in Document("", text).blocks] == [0, 1, 0]


@pytest.mark.parametrize("indent", ["", "    ", "\t"])
@pytest.mark.parametrize(
    "time",
    ["14:05", "[14:05]", "2:05 pm -", "14.05", "1405 hrs", "3 May 2019:", "1998 –", "Day 2:"],
)
def test_a_timed_line_is_an_item(indent, time):
    lines = [f"{time} Alarm turned on", f"{time} Site down"]
    text = "It went like this:\n\n" + "\n".join(indent + line for line in lines)
    assert outline(text)[1:] == [f"item: {line}" for line in lines]


@pytest.mark.parametrize(
    "time", ["3/7", "0800", "POD 2", "June 2019", "2024-03-14", "T+5m", "At 13:00", "UTC 12:00"]
)
def test_lines_that_each_open_with_a_date_are_a_list(time):
    line = f"{time} restarted the server, whose disk had filled overnight, twice"
    assert kinds(f"{line}\n{line}") == "item item"


def test_the_problems_of_a_clinical_note_are_items():
    assert outline("# AKI: Creatinine rose. It peaked on\n3/6 in this 67 y.o. M.") == [
        "item: AKI: Creatinine rose. | It peaked on 3/6 in this 67 y.o. M."
    ]


def test_a_pleading_numbers_its_lines():
    lines = [*textwrap.wrap(" ".join(STORY * 4), 70), "", "It ended."]
    page = "\n".join(f"{number:2}  {line}" for number, line in enumerate(lines, start=1))
    assert outline(page) == [f"paragraph: {' | '.join(STORY * 4)}", "paragraph: It ended."]


@pytest.mark.parametrize(
    "line",
    [
        "Case 1:19-cv-01234-ABC Document 12 Filed 06/01/19 Page 2 of 10",
        "Events of 3 May 2019 . . . . . . 7",
        "Copyright © 2021 Acme Ltd. All rights reserved.",
        "2\n00:00:04.000 --> 00:00:07.000",
        "- 4 -",
    ],
)
def test_furniture_that_needs_no_pages(line):
    assert outline(f"It sank near the\n\n{line}\n\nbuoy.") == ["paragraph: It sank near the buoy."]


def test_an_opinions_counsel_and_footnote_numbers():
    text = "A. Lee, with whom B. Li was on brief, for appellant.\n\nIt sued Route USA.2  It lost."
    assert outline(text)[1:] == ["paragraph: It sued Route USA. | It lost."]
    assert kinds(text) == "signature paragraph"


def test_references_tell_no_events():
    text = "She recovered.\n\nReferences\n\n1. Lee K. A trial was stopped. Lancet. 2004;363:1-9."
    assert kinds(text) == "paragraph heading"


def test_a_judgment_numbers_paragraphs_and_headings():
    text = "A.\xa0\xa0The arrest\n5.\xa0\xa0He was held.\n6.\xa0\xa0He left.\n7.\xa0\xa0He sued."
    assert outline(text) == [
        "heading: The arrest",
        "paragraph: He was held.",
        "paragraph: He left.",
        "paragraph: He sued.",
    ]


@pytest.mark.parametrize(
    "table",
    [
        "| Time | Note |\n|:--|--|\n| 09:10 | Down. Paged |\n| 09:20 | Up |",
        "Time | Note\n--- | ---\n09:10 | Down. Paged\n09:20 | Up",
        "+--+--+\n| Time | Note |\n+==+==+\n| 09:10 | Down. Paged |\n+--+--+\n| 09:20 | Up |",
        "Time\tNote\n09:10\tDown. Paged\n09:20\tUp",
        'Time,Note\n09:10,"Down. Paged"\n09:20,Up',
    ],
)
def test_tables(table):
    assert outline(table) == ["row: Time | Note", "row: 09:10 | Down. | Paged", "row: 09:20 | Up"]
    header, first, _ = (block for block in Document("", table).blocks if block.kind == "row")
    assert header.is_header and first.tells_events
    assert (first.columns, [c.text for c in first.cells]) == (
        ("Time", "Note"),
        ["09:10", "Down. Paged"],
    )


def test_lines_that_end_in_commas_are_no_table():
    assert "row" not in kinds("Ana Ruiz, President,\nBo Li,\nIvo Berg, judges,")
    assert "row" not in kinds("He said, at last, that it ran,then stopped.\n" * 3)


def test_a_first_row_with_a_time_is_no_header():
    rows = Document("", "| 09:10 | Down |\n|--|--|\n| 09:20 | |").blocks
    assert rows[0].tells_events and [cell.text for cell in rows[2].cells] == ["09:20", ""]


LOG = "2024-03-14 09:00:00 worker crashed\n2024-03-14 09:00:05 worker restarted"
PROSE = "We looked at the worker, which had been failing all night, and found this in its log:"


@pytest.mark.parametrize(
    "code",
    [
        f"```\n{LOG}\n```",
        "~~~sh\n# stop it\n\nkill 1\n~~~",
        "    kubectl delete pod web",
        "$ uptime\nup 3 days",
        'Traceback (most recent call last):\n  File "a.py", line 1\n    run()\nKeyError: 1',
        "java.io.IOException: closed\n\tat a.B.run(B.java:10)\n\t... 3 more",
    ],
)
def test_code_within_prose(code):
    assert kinds(f"{PROSE}\n\n{code}\n\nThen we fixed it.") == "paragraph code paragraph"


def test_a_fenced_log_that_is_the_story_is_read():
    assert kinds(f"```\n{LOG}\n```") == "log log"
    assert kinds(f"{PROSE}\n\n## Timeline\n\n```text\n{LOG}\n```") == "paragraph heading log log"


def test_a_fence_left_open_hides_nothing():
    assert outline("```\nThe disk filled.") == ["paragraph: The disk filled."]


@pytest.mark.parametrize(
    "line",
    [
        "\x1b[32m2024-03-14 09:00:00\x1b[0m worker crashed",
        "2024-03-14 09:00:00,123 ERROR worker crashed",
        "[14/Mar/2024:09:15:02 +0100] worker crashed",
        '10.0.0.5 - - [14/Mar/2024:09:15:02 +0100] "GET / HTTP/1.1" 500',
        "Dec 31 23:58:01 web1 kernel: Out of memory, so the kernel killed the process of",
        'level=error msg="worker crashed" time=2024-03-14T09:10:02Z',
        '{"msg":"worker crashed","time":"2024-03-14T09:10:02Z"}',
        "web1 worker crashed 2024-03-14 09:10:02",
        "14/03/2024, 11:58 - Ana: I deployed the release",
        "[14/03/2024, 11:58:02] Ana Ruiz: I deployed the release",
        "4a22fd5 2024-03-14 raise the limit",
        "1710406800 worker crashed",
        "[11:58] <ana> deployed the release",
        "Ana Ruiz (11:58 AM): I deployed the release",
    ],
)
def test_log_lines_stay_apart(line):
    assert kinds(f"{line}\n{line}\n{line}") == "log log log"


@pytest.mark.parametrize(
    "stamp",
    [
        "[3/14/2024 11:58 AM] Ana Ruiz",
        "Ana Ruiz  11:58 AM",
        "ana [11:58 AM]",
        "Ana Ruiz — Yesterday at 11:58",
        "**11:58**",
        "Ana Ruiz added a comment - 14/Mar/24 9:15 AM",
        "ana commented on Mar 15, 2024",
        "Comment by Ivo Berg [ 16/Mar/24 10:00 ]",
        "14 March 2024 11:58",
    ],
)
def test_a_stamp_on_the_line_above(stamp):
    text = f"{stamp}\nThe server crashed\n{stamp}\nI restarted it"
    assert kinds(text) == "stamp paragraph stamp paragraph"


def test_git_log():
    commit = (
        "commit 4a22fd5c\nAuthor: Ana <ana@example.org>\nDate:   Thu Mar 14 10:00:00 2024 +0100\n\n"
        "    Raise the limit\n\n    The pool ran dry.\n\n"
    )
    told = [line for line in outline(commit * 2) if line != "code: "]
    assert told == 2 * [
        "stamp: Date: Thu Mar 14 10:00:00 2024 +0100",
        "paragraph: Raise the limit",
        "paragraph: The pool ran dry.",
    ]


def test_fields():
    text = "---\ndate: 2024-03-14\n---\nName: Ana     Ward: 7\nHistory: She fell. It hurt."
    assert outline(text) == [
        "field: date: 2024-03-14",
        "field: Name: Ana",
        "field: Ward: 7",
        "field: History: She fell. | It hurt.",
    ]


HEADER = "Date: Thu, 14 Mar 2024 10:00:00 +0000\nFrom: Ivo <ivo@example.org>\nSubject: Re: pump\n\n"


@pytest.mark.parametrize(
    "opening",
    [
        "On Mon, Mar 4, 2024 at 9:12 AM Nora Lind <nora@example.org> wrote:",
        "On Tue, 20 Feb 2024 at 16:40, Tomas Reyl <tomas.reyl@stores.example.org>\nwrote:\n",
        "On Feb 2, 2024, at 3:30 PM, Mina Oru\n<mina@example.org> wrote:\n",
        "On Feb 2, 2024, at 3:30 PM, Mina Oru <\nmina@example.org> wrote:\n",
        "On 2 February 2024, Mina Oru wrote:",
        "2024-03-04 09:12 GMT+02:00 Nora Lind <nora@example.org>:",
        "Mina Oru wrote on 2 February 2024 at 15:30:",
        "Mina Oru <mina@example.org> writes:",
        "Quoting Ana Voss (2024-01-08 11:05:00)",
        "> On 4 Mar 2024, at 09:12, Nora Lind <nora@example.org> wrote:\n>",
        "> Von: Nora\n> Gesendet: 4. März 2024 09:12\n>",
        "> From: Nora\n> Sent: 4 March 2024 09:12\n>",
    ],
)
def test_a_quoted_message_and_the_reply_around_it(opening):
    text = f"{HEADER}See below.\n\n{opening}\n> Is it noisy?\n\nNo. We replaced it."
    blocks = [block for block in Document("", text).blocks if block.kind != "furniture"]
    assert [(block.kind, block.message) for block in blocks] == [
        ("message", 1),
        ("paragraph", 1),
        ("message", 2),
        ("paragraph", 2),
        ("paragraph", 1),
    ]
    assert blocks[3].quoted == 1


def test_a_letter_that_a_judgment_quotes_is_an_event():
    assert kinds("On 3 May 2010 the applicant wrote:\n\n> I object.") == "paragraph paragraph"


@pytest.mark.parametrize(
    "signature",
    [
        "Kind regards,\nIvo Berg\nTel: 555 0100",
        "-- \nIvo, founded in a shed",
        "Ivo Berg | Claims Handler | Fenwold",
        "Sent from my phone",
        "This email is confidential. If you received it in error, delete it.",
    ],
)
def test_signatures_tell_no_events(signature):
    text = f"{HEADER}It failed.\n\n{signature}\n\nP.S. It failed again on Monday."
    told = [block for block in Document("", text).blocks if block.tells_events]
    assert [text[block.start : block.end] for block in told] == [
        "It failed.",
        "P.S. It failed again on Monday.",
    ]


@pytest.mark.parametrize("feeds", [True, False])
def test_a_sentence_runs_on_past_page_furniture(feeds):
    bodies = ["It left. Its engine failed near the", "buoy. It was sold to a", "Dutch yard."]
    pages = [
        f"Harbour report\n{body}\nPrinted 5 August 2023 - {number}\n\n"
        for number, body in enumerate(bodies, start=7)
    ]
    starts = () if feeds else (0, len(pages[0]), len(pages[0] + pages[1]))
    assert outline(("\f" if feeds else "").join(pages), page_starts=starts) == [
        "paragraph: It left. | Its engine failed near the buoy. | It was sold to a Dutch yard."
    ]


def test_timed_lines_at_the_edges_of_pages_are_no_furniture():
    assert kinds("\f".join(f"09:0{n} Checked\n10:0{n} Checked\n" for n in range(3))) == " ".join(
        ["item"] * 6
    )


def test_prose_is_what_a_reader_sees():
    text = (
        "> **It** [failed](http://a.example/2025-01-02) <br>at `db_1_a`,[3] see http://b.example."
    )
    assert Document("", text).prose.split() == ["It", "failed", "at", "db_1_a", ",", "see", "."]


def test_marked_blocks_give_what_the_plain_text_gives():
    parts = [
        ("paragraph", "From: Ivo <ivo@example.org>"),
        ("paragraph", "Sent: 14 March 2024 10:00"),
        ("heading", "B. Timeline"),
        ("paragraph", "14:05 Site down"),
        ("item", "14:10 Paged Ana. She came."),
        ("paragraph", "Root cause"),
        ("paragraph", "The disk filled. Nobody knew."),
    ]
    text, marked = mark_up(parts)
    assert kinds(text) == "message heading item item heading paragraph"
    assert outline(text, marked=marked) == outline(text)


def test_marked_rows_get_sentences_and_headings():
    text = "Time\tNote\n09:10\tDown. Paged"
    cells = [(0, 4), (5, 9)], [(10, 15), (16, 27)]
    marked = tuple(
        Block(kind="row", start=a[0], end=b[1], cells=(Span.of(text, *a), Span.of(text, *b)))
        for a, b in cells
    )
    assert Document("", text, marked).blocks == Document("", text).blocks


def test_a_heading_that_lost_its_line_ends_is_still_one():
    text = "HISTORY OF FLIGHTOn Monday it fell. AIRPORT INFORMATIONA review was made.\n"
    assert outline(text + " METEOROLOGYThe sky was clear.") == [
        "heading: HISTORY OF FLIGHT",
        "paragraph: On Monday it fell.",
        "heading: AIRPORT INFORMATION",
        "paragraph: A review was made.",
        "heading: METEOROLOGY",
        "paragraph: The sky was clear.",
    ]


@pytest.mark.parametrize(
    "text", ["ACTIVE SIGMETs were read.", "AWS IAMRole was lost.", "It failed. HTTPServer died."]
)
def test_capitals_inside_a_word_make_no_heading(text):
    assert kinds(text) == "paragraph"


@pytest.mark.parametrize(
    "text",
    [
        "2024-03-14 09:10:02 ERROR It failed. REMOTE HTTPSConnection timed out",
        "| 09:00 | It failed. REMOTE HTTPSConnection timed out |",
        "It failed. ERROR SOCKSProxy timed out.",
        "We met Mr. JOHN MACDONALDJr there.",
    ],
)
def test_logs_rows_and_names_hold_no_glued_heading(text):
    assert "heading" not in kinds(text)
