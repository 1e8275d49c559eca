import json
import re
import tarfile
from importlib.util import find_spec
from itertools import combinations

import pytest
import tiny
from hypothesis import given
from hypothesis import strategies as st

from closeread.datasets.corpora.detokenising import detokenise
from closeread.datasets.corpora.heads import Heads
from closeread.datasets.corpora.ordering import Ordering
from closeread.datasets.corpora.periods import period_of
from closeread.datasets.examples import BadRow
from closeread.datasets.loading import load_examples, open_dataset
from closeread.errors import InputError
from closeread.text.words import find_words


def cat(sentences, markables, relations):
    """CAT XML. A markable is (tag, its words, attributes), and its id is its words."""
    tokens = [(n, word) for n, sentence in enumerate(sentences) for word in sentence.split()]
    ids = {word: index for index, (_, word) in enumerate(tokens)}
    lines = [f'<token t_id="{i}" sentence="{n}">{w}</token>' for i, (n, w) in enumerate(tokens)]
    lines.append("<Markables>")
    for tag, words, more in markables:
        anchors = "".join(f'<token_anchor t_id="{ids[w]}"/>' for w in words.split() if w in ids)
        lines.append(f'<{tag} m_id="{words}" {more}>{anchors}</{tag}>')
    lines.append("</Markables><Relations>")
    for source, label, target in relations:
        tag = label if label in ("REFERS_TO", "PLOT_LINK") else "TLINK"
        ends = f'<source m_id="{source}"/><target m_id="{target}"/>'
        lines.append(f'<{tag} relType="{label}">{ends}</{tag}>')
    return "<Document>\n" + "\n".join(lines) + "</Relations></Document>"


SURE = 'certainty="CERTAIN" polarity="POS"'
MEANTIME = cat(
    [
        "Mill closes",
        "May 06 , 2009",
        "The mill shut down on Monday after a fire .",
        "It wo n't reopen .",
        "Staff leave in June .",
        "Fine .",
        "Nobody spoke .",
    ],
    [
        ("EVENT_MENTION", "closes", ""),
        ("EVENT_MENTION", "shut down", f'{SURE} time="NON_FUTURE" tense="PAST" pos="VERB"'),
        ("EVENT_MENTION", "fire", ""),
        ("EVENT_MENTION", "It", ""),
        ("EVENT_MENTION", "reopen", 'certainty="CERTAIN" polarity="NEG"'),
        ("EVENT_MENTION", "leave", f'{SURE} time="FUTURE"'),
        ("EVENT_MENTION", "spoke", ""),
        ("EVENT", "closure", ""),
        ("TIMEX3", "May 06 , 2009", 'value="2009-05-06" functionInDocument="CREATION_TIME"'),
        ("TIMEX3", "Monday", 'value="2009-05-04" type="DATE"'),
        ("TIMEX3", "June", 'value="2009-06" type="DATE"'),
    ],
    [
        ("closes", "REFERS_TO", "closure"),
        ("shut down", "REFERS_TO", "closure"),
        ("shut down", "AFTER", "fire"),
        ("shut down", "IS_INCLUDED", "Monday"),
        ("June", "INCLUDES", "leave"),
    ],
)
STORYLINE = cat(
    [
        "http : / / example . org / quake",
        "Town hit",
        "July 2 , 2013 11 : 30 pm",
        "A 6 . 1 - magnitude quake struck Monday .",
        "Nobody died , and aid will come .",
    ],
    [
        ("ACTION_OCCURRENCE", "magnitude quake", ""),
        ("ACTION_OCCURRENCE", "struck", ""),
        ("NEG_ACTION_OCCURRENCE", "died", ""),
        ("ACTION_OCCURRENCE", "come", ""),
        ("TIME_OF_THE_DAY", "30 pm", 'DCT="TRUE" value="2013-07-03T03:30Z"'),
        ("TIME_DATE", "Monday", 'value="2013-07-01"'),
    ],
    [
        ("Monday", "CONTAINS", "magnitude quake"),
        ("Monday", "CONTAINS", "struck"),
        ("30 pm", "BEFORE", "come"),
        ("died", "PLOT_LINK", "struck"),
    ],
)
GRAPHS = """filename:<doc id="7" url="" title="Fair"><paragraph:1>:SNT_LIST
October 9 , 2012
The `` fair '' opened Saturday after rain fell .
It will close -LRB- sadly -RRB- .
EDGE_LIST
0_0_3\tTimex\t-1_-1_-1\tDepend-on
1_5_5\tTimex\t0_0_3\tDepend-on
1_4_4\tEvent\t1_5_5\tincluded
1_8_8\tEvent\t0_0_3\tbefore
2_2_2\tEvent\t0_0_3\tafter
1_4_4\tEvent\t-1_-1_-1\tDepend-on
1_8_8\tEvent\t1_4_4\tbefore
"""
REPORT = "In May she had chest pain and no fever.\nComputed tomography (CT) followed."
STANDOFF = """T1\tDate 3 6\tMay
T2\tSign_symptom 15 25\tchest pain
T3\tSign_symptom 33 38\tfever
T4\tDiagnostic_procedure 40 59\tComputed tomography
T5\tDiagnostic_procedure 61 63\tCT
*\tOVERLAP E1 E2 E3
E1\tDate:T1
E2\tSign_symptom:T2
E3\tSign_symptom:T3
E4\tDiagnostic_procedure:T4
E5\tDiagnostic_procedure:T5
A1\tPOLARITY E3 NEG
R1\tAFTER Arg1:E4 Arg2:E3
R2\tIDENTICAL Arg1:E5 Arg2:E4
#1\tAnnotatorNotes E4\ta scan
"""
FILES = {
    "meantime": {"mill.xml": MEANTIME},
    "storyline": {"quake.xml.xml": STORYLINE},
    "dependency-graphs": {"train.txt": GRAPHS},
    "maccrobat": {"1.ann": STANDOFF, "1.txt": REPORT},
}


def write(folder, files):
    (folder / "corpus" / "part").mkdir(parents=True)
    for name, content in files.items():
        (folder / "corpus" / "part" / name).write_bytes(content.encode())
    return folder / "corpus"


def pack(folder):
    with tarfile.open(folder.with_suffix(".tar.xz"), "w:xz") as archive:
        archive.add(folder, folder.name)
    return folder.with_suffix(".tar.xz")


def told(passage):
    links = passage.links
    return (
        [" ".join(word.text for word in group) for group in links.same],
        {f"{first.text} {direction} {second.text}" for first, second, direction in links.order},
        {word.text: time and time.text for word, time in links.times},
        {word.text: status for word, status in links.statuses},
    )


def test_meantime(tmp_path):
    [passage] = load_examples(write(tmp_path, FILES["meantime"]))
    assert (passage.id, passage.date) == ("mill", "2009-05-06")
    assert passage.text == (
        "Mill closes\n\nMay 06, 2009\n\n"
        "The mill shut down on Monday after a fire. It won't reopen. Staff leave in June. Fine."
    )
    assert [word.text for word in passage.events] == ["closes", "shut", "fire", "reopen", "leave"]
    same, order, times, statuses = told(passage)
    assert sorted(same) == ["closes shut", "fire", "leave", "reopen"]
    assert order == {
        "closes after fire",
        "shut after fire",
        "closes before leave",
        "shut before leave",
        "fire before leave",
    }
    assert times == {"shut": "Monday", "leave": "June"}
    assert statuses == {"shut": "happened", "reopen": "negated", "leave": "future"}


def test_storyline(tmp_path):
    [passage] = load_examples(write(tmp_path, FILES["storyline"]))
    assert (passage.id, passage.date, passage.events) == ("quake", "2013-07-02", None)
    assert passage.text == (
        "Town hit\n\nJuly 2, 2013 11:30 pm\n\n"
        "A 6.1-magnitude quake struck Monday. Nobody died, and aid will come."
    )
    assert told(passage) == (
        [],
        {"quake before come", "struck before come"},
        {"quake": "Monday", "struck": "Monday", "come": None},
        {"quake": "happened", "struck": "happened", "died": "negated"},
    )


def test_dependency_graphs(tmp_path):
    [passage] = load_examples(write(tmp_path, FILES["dependency-graphs"]))
    assert (passage.id, passage.date, passage.events) == ("news-7", "2012-10-09", None)
    assert passage.text == (
        'October 9, 2012\n\nThe "fair" opened Saturday after rain fell. It will close (sadly).'
    )
    assert told(passage) == (
        [],
        {"opened after fell", "fell before close"},
        {"opened": "Saturday", "fell": None, "close": None},
        {},
    )


def test_maccrobat(tmp_path):
    [passage] = load_examples(write(tmp_path, FILES["maccrobat"]))
    assert (passage.text, passage.date, passage.events) == (REPORT, None, None)
    assert told(passage) == (
        ["tomography CT"],
        {"pain during fever"}
        | {f"{sign} before {scan}" for sign in ("pain", "fever") for scan in ("tomography", "CT")},
        {"pain": "May", "fever": "May"},
        {"fever": "negated"},
    )


@pytest.mark.parametrize("format", FILES)
def test_a_folder_an_archive_and_a_file_are_the_same(tmp_path, format):
    folder = write(tmp_path, FILES[format])
    expected = load_examples(folder)
    for path in (folder, pack(folder), folder / "part" / next(iter(FILES[format]))):
        assert open_dataset(path).format == format
        assert load_examples(path) == load_examples(path, format=format) == expected


@pytest.mark.parametrize(
    ("format", "old", "new", "message"),
    [
        ("meantime", "</Document>", "", r"mill.xml: the XML is damaged: .*line \d+"),
        ("meantime", "<Document>", '<!DOCTYPE d [<!ENTITY a "b">]><Document>', "DOCTYPE"),
        ("meantime", '<token t_id="1" ', '<token t_id="x" ', "closes names token 1"),
        ("storyline", 'sentence="1"', 'sentence="one"', "token 10 needs"),
        ("dependency-graphs", "2_2_2", "2_9_9", "train.txt, line 10: .* no tokens at 2_9_9"),
        ("dependency-graphs", "included", "inside", "line 8: an edge has"),
        ("dependency-graphs", "EDGE_LIST", "", "line 1: .* EDGE_LIST"),
        ("maccrobat", ".\nComputed", ".\r\nComputed", "1.ann: line 4: .* line ends have changed"),
        ("maccrobat", "Arg2:E3", "Arg2:E9", "line 13: no line defines E9"),
    ],
)
def test_damage_is_named(tmp_path, format, old, new, message):
    folder = write(tmp_path, {n: text.replace(old, new) for n, text in FILES[format].items()})
    with pytest.raises(InputError, match=message):
        load_examples(folder)


def test_a_bad_file_spoils_only_itself(tmp_path):
    bad, good = open_dataset(write(tmp_path, {"0.ann": STANDOFF, **FILES["maccrobat"]}))
    assert isinstance(bad, BadRow)
    assert "there is no 0.txt beside it" in bad.error
    assert good.id == "1"


def test_the_wrong_corpus_is_refused(tmp_path):
    folder = write(tmp_path, FILES["meantime"])
    with pytest.raises(InputError, match="not EventStoryLine but MEANTIME"):
        load_examples(folder, format="storyline")
    with pytest.raises(InputError, match=r"holds no \.ann files"):
        load_examples(folder, format="maccrobat")


def test_archives_that_cannot_be_read(tmp_path, monkeypatch):
    archive = pack(write(tmp_path, {"notes.txt": "It rained. " * 500}))
    with pytest.raises(InputError, match=r"holds none of meantime.*unpack it first"):
        load_examples(archive)
    with monkeypatch.context() as patch:
        patch.setenv("CLOSEREAD_MAX_FILE_BYTES", "5000")
        with pytest.raises(InputError, match="unpacked, is over the limit"):
            load_examples(archive)
    archive.write_bytes(archive.read_bytes()[:100])
    with pytest.raises(InputError, match="is damaged"):
        load_examples(archive)


def test_too_many_mentions_are_refused(tmp_path, monkeypatch):
    monkeypatch.setenv("CLOSEREAD_MAX_LINKED_MENTIONS", "3")
    with pytest.raises(InputError, match=r"mill\.xml: the text is over the limit of 3"):
        load_examples(write(tmp_path, FILES["meantime"]))


@pytest.mark.parametrize(
    ("tokens", "text"),
    [
        ("`` We ca n't , '' GM 's boss said .", "\"We can't,\" GM's boss said."),
        ("the firms ' ` plan ' -LRB- US$ 5 , or 3 % -RRB-", "the firms' 'plan' (US$5, or 3%)"),
        ('He said , " Go . " She left .', 'He said, "Go." She left.'),
        ('"It is over . " He ’ s gone', '"It is over." He’s gone'),
        ("U . S . aid of $1 , 200 at 9 : 30 a . m .", "U.S. aid of $1,200 at 9:30 a.m."),
        (
            "PARIS - A 32 - year - old left in 2004 . 12 died",
            "PARIS - A 32-year-old left in 2004. 12 died",
        ),
    ],
)
def test_tokens_become_ordinary_text(tokens, text):
    assert detokenise([tokens.split()], split_words=True)[0] == text


@given(st.lists(st.lists(st.text("a1.,-'\"`’($", max_size=3), max_size=8), max_size=3))
def test_every_token_keeps_its_place(paragraphs):
    text, spans = detokenise(paragraphs, split_words=True)
    assert len(spans) == sum(map(len, paragraphs))
    assert all(text[span.start : span.end] == span.text for span in spans)
    assert "".join(span.text for span in spans) == "".join(text.split())


@pytest.mark.parametrize(
    ("phrase", "head"),
    [
        ("checks into", "checks"),
        ("opened fire", "opened"),
        ("is launched", "launched"),
        ("press conference", "conference"),
        ("on probation", "probation"),
        ("evaluation of eye movements", "evaluation"),
        ("hepatitis B", "hepatitis"),
    ],
)
def test_heads(phrase, head):
    assert Heads(phrase).of(0, len(phrase)).text == head


@pytest.mark.parametrize(
    ("first", "second", "ordered"),
    [
        ("2009-12", "2010", True),
        ("2009-05-04TNI", "2009-05-05", True),
        ("2009-W01", "2009-01-05", True),
        ("2009-05", "2009-05-31", False),
        ("2009-05-04T09:00Z", "2009-05-04T09:05Z", True),
        ("2009-05-04", "2009-05-05T02:00Z", False),
    ],
)
def test_calendar_values(first, second, ordered):
    assert period_of(first).precedes(period_of(second)) == ordered


HOLDS = {
    "before": lambda a, b: a[1] < b[0],
    "after": lambda a, b: b[1] < a[0],
    "within": lambda a, b: b[0] <= a[0] and a[1] <= b[1],
    "contains": lambda a, b: a[0] <= b[0] and b[1] <= a[1],
    "simultaneous": lambda a, b: a == b,
    "overlaps": lambda a, b: a[0] <= b[1] and b[0] <= a[1],
}


@given(st.lists(st.lists(st.integers(0, 6), min_size=2, max_size=2).map(sorted)), st.randoms())
def test_what_is_inferred_is_true(intervals, random):
    truth = {str(number): interval for number, interval in enumerate(intervals[:7])}
    ordering = Ordering(truth)
    for a, b in combinations(truth, 2):
        if random.random() < 0.5:
            true = [name for name, holds in HOLDS.items() if holds(truth[a], truth[b])]
            assert ordering.add(a, random.choice(true), b)
            assert ordering.direction(a, b)
    for a, b in combinations(truth, 2):
        if direction := ordering.direction(a, b):
            assert HOLDS[direction.replace("during", "overlaps")](truth[a], truth[b])


def test_a_contradiction_is_left_out():
    ordering = Ordering("abc")
    assert ordering.add("a", "before", "b")
    assert ordering.add("c", "within", "b")
    assert not ordering.add("a", "simultaneous", "c")
    assert ordering.direction("c", "a") == "after"


@pytest.mark.parametrize(
    ("format", "count"),
    [("meantime", 119), ("storyline", 258), ("dependency-graphs", 499), ("maccrobat", 200)],
)
def test_the_published_corpora(data_set, format, count):
    passages = load_examples(data_set(f"corpora/{format}.tar.xz"))
    assert len({passage.id for passage in passages}) == count
    stated = []
    for passage in passages:
        links, words = passage.links, set(find_words(passage.text))
        assert not re.search("``|-LRB-| n't", passage.text)
        assert words.issuperset(word for pair in links.order for word in pair[:2])
        assert words.issuperset(word for group in links.same for word in group)
        assert words.issuperset(word for word, _ in (*links.times, *links.statuses))
        assert all(passage.text[t.start : t.end] == t.text for _, t in links.times if t)
        stated += [
            direction
            for first, second, direction in links.order
            if second.start - first.end < 100
            and re.fullmatch(r"[\w ]* after( \w+){0,5} ", passage.text[first.end : second.start])
        ]
    # "X after Y" shows that the relations run the right way. EventStoryLine orders few such pairs.
    assert stated.count("after") > stated.count("before") * (1 if format == "storyline" else 10)


@pytest.mark.skipif(not find_spec("torch"), reason="needs the torch extra")
def test_train_learns_from_the_archives(cli, tmp_path, roberta, no_export):
    archives = [pack(write(tmp_path / format, files)) for format, files in FILES.items()]
    settings = tiny.QUICK_TEMPORAL | {"encoder": str(roberta), "epochs": 1, "link_heads": True}
    status, printed, errors = cli(
        *("train", "temporal", "--train", *archives, "--dev", archives[0]),
        *(
            "--out",
            tmp_path / "out",
            "--set",
            *(f"{k}={json.dumps(v)}" for k, v in settings.items()),
        ),
    )
    assert status == 0, errors
    assert {"order", "same", "times"} <= set(printed.split())
