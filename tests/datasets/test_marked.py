import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from closeread.datasets.examples import MarkedEvent
from closeread.datasets.marked import is_marked, read_marked, scan_marked
from closeread.errors import InputError
from closeread.text.spans import Span


def test_marks_become_events():
    text = "# a\r\nIt [fell|h|~1-2.5|the fall; a drop] [sic] and may [rise|u|?].\r\n"
    [passage] = read_marked(text, "m")
    assert (passage.id, passage.text) == ("a", "It fell [sic] and may rise.")
    names = ("the fall", "a drop")
    assert passage.marked == (
        MarkedEvent(
            span=Span("fell", 3, 7), status="happened", time=(1, 2.5), vague=True, names=names
        ),
        MarkedEvent(span=Span("rise", 22, 26), status="uncertain", time=None),
    )


def test_questions_may_take_the_place_of_statuses_and_times():
    text = "# a\r\nIt [fell] [a bit], [rose] and [Fell].\r\n"
    text += "? What came last? -> fell#2, rose\r\n ?Next? ->"
    assert is_marked(text)
    [passage] = read_marked(text, "m")
    assert (passage.text, passage.marked) == ("It fell [a bit], rose and Fell.", ())
    assert passage.events == (Span("fell", 3, 7), Span("rose", 17, 21), Span("Fell", 26, 30))
    assert [(question.text, question.answers) for question in passage.questions] == [
        ("What came last?", (passage.events[1:],)),
        ("Next?", ((),)),
    ]


def test_questions_may_go_with_full_marks():
    [passage] = read_marked("# a\nIt [fell|h|1] [sic].\n? What happened? -> fell\n", "m")
    assert passage.text == "It fell [sic]."
    assert passage.questions[0].answers == ((passage.marked[0].span,),)


@settings(derandomize=True, max_examples=50, deadline=None)
@given(st.lists(st.tuples(st.text("aé\u0308😀", min_size=1), st.booleans()), min_size=1))
def test_offsets_point_at_the_marked_words(words):
    body = " ".join(f"[{word}|h|1]" if marked else word for word, marked in words)
    [passage] = read_marked(f"# a\n{body}", "m")
    assert passage.text == " ".join(word for word, _ in words)
    assert [passage.text[e.start : e.end] for e in passage.events] == [w for w, m in words if m]


@pytest.mark.parametrize(
    ("body", "cause"),
    [
        ("[fell|x|1]", "status"),
        ("[fell|h|3-1]", "time"),
        ("[fell|h]", "expected"),
        ("fell|h|1]", "bracket"),
        ("", "no text"),
        ("It [fell].\n? What fell? fell", "expected '\\? question ->"),
        ("It [fell].\n? -> fell", "expected '\\? question ->"),
        ("It [fell].\n? What happened? -> rose", "'rose' is no marked word"),
        ("It [fell] and [fell].\n? What happened? -> fell", "write fell#1 or fell#2, not fell"),
        ("It [fell].\n? What happened? -> fell#2", "write fell#1, not fell#2"),
        ("It [fell|h|1] and [rose].\n? What happened? -> rose", "no marked word"),
        ("It [fell|h|1].\n# leak 2\nIt [sank|h|1].", "an id has no spaces"),
        ("It [fell|h|1].\n#leak-2\nIt [sank|h|1].", "no '# <id>' line"),
    ],
)
def test_a_bad_passage_spoils_only_itself(body, cause):
    text = f"# a\n{body}\n# b\nIt [rose|h|1]."
    bad, good = scan_marked(text, "m")
    assert (bad.keys, good.text) == ({"passage_id": "a"}, "It rose.")
    with pytest.raises(InputError, match=f"m: passage a: .*{cause}"):
        list(read_marked(text, "m"))


def test_markdown_is_not_marked_text():
    assert is_marked("# a\r\nIt [fell|h|1].")
    assert not is_marked("# Notes\n? sepsis -> cultures")
    assert not is_marked("# Notes\nSee [[page|this link]].")
