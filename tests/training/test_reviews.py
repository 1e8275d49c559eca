import pytest
import tiny
from rule_scanner import rule_reader

from closeread.chronology.corrections.places import Location
from closeread.errors import CloseReadWarning, InputError
from closeread.reader import TemporalReader
from closeread.training.data import read_data
from closeread.training.reviews import reviewed_passages
from closeread.training.run import train

TEXTS = {
    "log.txt": (
        "On 14 March 2024 the pump failed. The alarm sounded on 15 March 2024.\n\n"
        "The motor stopped. A crew arrived. The tank burst at the seam. A leak of oil, too."
    ),
    "note.txt": "The owner phoned. The insurer replied.",
    "other.txt": "Nothing changed.",
}


def at(words, texts=TEXTS):
    source = next(name for name, text in texts.items() if words in text)
    start = texts[source].index(words)
    return Location(source, start, start + len(words))


def corrected(*corrections, texts=TEXTS):
    case = rule_reader().read(texts)
    for kind, *rest in corrections:
        more = rest.pop() if isinstance(rest[-1], dict) else {}
        case = case.correct(kind, *(at(words, texts) for words in rest), **more)
    return case


def taught(*corrections, texts=TEXTS):
    """Each label, as words."""
    labels = set()
    for passage in reviewed_passages(corrected(*corrections, texts=texts)):
        links = passage.links
        assert passage.events is None
        assert not links.statuses
        labels |= {"=".join(word.text for word in group) for group in links.same}
        labels |= {f"{a.text} {direction} {b.text}" for a, b, direction in links.order}
        labels |= {f"{word.text} at {time and time.text}" for word, time in links.times}
        labels |= {f"{word.text} {'key' if key else 'not key'}" for word, key in links.key}
    return labels


@pytest.mark.parametrize(
    ("corrections", "labels"),
    [
        ([], set()),
        ([("reword", "A crew arrived", {"text": "Help came"})], set()),
        ([("key", "A crew arrived")], {"arrived key"}),
        ([("key", "A crew arrived"), ("not_key", "A crew arrived")], {"arrived not key"}),
        ([("hide", "The motor stopped")], {"stopped not key"}),
        ([("merge", "the pump failed", "The motor stopped")], {"failed=stopped"}),
        ([("add", "The tank burst at the seam")], {"burst", "burst key"}),
        ([("add", "A leak of oil")], {"leak", "leak key"}),
        ([("clear_date", "The alarm sounded")], {"sounded at None"}),
        ([("date", "A crew arrived", {"begins": "2024-03-14"})], {"arrived at 14 March 2024"}),
        ([("date", "A crew arrived", {"begins": "2024-03-20"})], set()),
        ([("date", "A crew arrived", {"begins": "2024"})], set()),
        (
            [("before", "A crew arrived", "The motor stopped")],
            {"arrived", "stopped", "stopped after arrived"},
        ),
        (
            [
                ("date", "The owner phoned", {"begins": "2024-05-02"}),
                ("date", "The insurer replied", {"begins": "2024-04"}),
            ],
            {"phoned after replied"},
        ),
        (
            [
                ("date", "The owner phoned", {"begins": "2024-05-02"}),
                ("date", "The insurer replied", {"begins": "2024-04", "ends": "2024-06"}),
            ],
            set(),
        ),
    ],
)
def test_a_correction_teaches_what_it_says_and_no_more(corrections, labels):
    assert taught(*corrections) == labels


def test_a_split_teaches_two_events():
    texts = {"a.txt": "The north pump failed on 3 May 2024. On 3 May 2024 the north pump failed."}
    assert len(rule_reader().read(texts).entries) == 1
    case = corrected(("split", "the north pump failed", "The north pump failed"), texts=texts)
    [passage] = reviewed_passages(case)
    assert sorted([word.start for word in group] for group in passage.links.same) == [[15], [66]]


def test_an_order_passes_through_another_document():
    assert "phoned after replied" in taught(
        ("before", "The insurer replied", "A crew arrived"),
        ("before", "A crew arrived", "The owner phoned"),
    )


@pytest.mark.parametrize(
    ("written", "date"), [("09:20", "2024-03-14T09:20"), ("14 March", "2023-03-14")]
)
def test_a_date_may_add_what_the_text_leaves_out(written, date):
    texts = {"a.txt": f"The pump failed ({written}). A crew arrived."}
    labels = taught(("date", "A crew arrived", {"begins": date}), texts=texts)
    assert labels == {f"arrived at {written}"}


@pytest.fixture
def folder(tmp_path, monkeypatch):
    """A case, with its corrections beside it."""
    monkeypatch.setattr(TemporalReader, "load", lambda *_: rule_reader())
    (tmp_path / "case").mkdir()
    for name, text in TEXTS.items():
        (tmp_path / "case" / name).write_text(text)
    case = corrected(("key", "A crew arrived"), ("hide", "The owner phoned"))
    case.corrections.save(tmp_path / "fixes.json")
    return tmp_path / "case"


def read(*paths, reader="temporal", **more):
    return read_data(reader, paths, (), validation_share=0.2, format=None, label_base=None, **more)


def test_the_file_may_be_named_or_lie_in_the_folder(folder):
    fixes = folder.parent / "fixes.json"
    named = read(folder, corrections=fixes)
    keys = [pair for passage in named.train + named.dev for pair in passage.links.key]
    assert {word.text: key for word, key in keys} == {"arrived": True, "phoned": False}
    fixes = fixes.rename(folder / "fixes.json")
    assert read(folder).sources == read(folder, corrections=fixes).sources == named.sources


def test_labelled_data_may_stand_beside_a_case(folder, temporal_data):
    alone = read(temporal_data)
    both = read(folder, temporal_data, corrections=folder.parent / "fixes.json")
    assert len(both.train + both.dev) == len(alone.train + alone.dev) + 2


def test_other_corrections_are_other_data(folder):
    fixes = folder.parent / "fixes.json"
    before = read(folder, corrections=fixes).sources
    fixes.write_text(fixes.read_text().replace('"key"', '"not_key"'))
    assert read(folder, corrections=fixes).sources != before


def test_a_lost_correction_is_named(folder, temporal_data):
    (folder / "note.txt").write_text("The owner wrote.")
    with pytest.warns(CloseReadWarning, match="not applied.*The owner phoned"):
        read(folder, temporal_data, corrections=folder.parent / "fixes.json")


def test_mistakes_are_named(folder, temporal_data):
    fixes = folder.parent / "fixes.json"
    with pytest.raises(InputError, match="give their --corrections"):
        read(folder)
    with pytest.raises(InputError, match="give it as --corrections"):
        read(folder, fixes)
    with pytest.raises(InputError, match="--train names none"):
        read(temporal_data, corrections=fixes)
    with pytest.raises(InputError, match="temporal recipes only"):
        read(folder, reader="choice", corrections=fixes)
    corrected().corrections.save(fixes)
    with pytest.raises(InputError, match="teaches nothing"):
        read(folder, corrections=fixes)
    for name in ("a.json", "b.json"):
        (folder / name).write_text(fixes.read_text())
    with pytest.raises(InputError, match="several corrections files"):
        read(folder)


def test_a_tiny_network_learns_every_kind_of_label(folder, roberta, no_export):
    corrected(
        ("key", "A crew arrived"),
        ("hide", "The alarm sounded"),
        ("merge", "the pump failed", "The motor stopped"),
        ("date", "A crew arrived", {"begins": "2024-03-14"}),
        ("add", "The tank burst at the seam"),
        ("before", "The insurer replied", "The owner phoned"),
    ).corrections.save(folder / "fixes.json")
    overrides = tiny.QUICK_TEMPORAL | {"encoder": str(roberta), "epochs": 90, "link_heads": True}
    out = folder.parent / "out"
    scores = train("temporal", train=[folder], dev=[folder], out=out, overrides=overrides).scores
    assert [scores[name] for name in ("key", "same", "times", "order")] == [100] * 4


def test_corrections_hold_no_questions_for_the_question_layers_to_learn(folder, roberta, no_export):
    corrected(("key", "A crew arrived"), ("hide", "The alarm sounded")).corrections.save(
        folder / "fixes.json"
    )
    quick = tiny.QUICK_TEMPORAL | {"encoder": str(roberta), "epochs": 1, "link_heads": True}
    quick |= {"frozen_layers": 0, "passage_layers": 1}
    files, start = {"train": [folder], "dev": [folder]}, folder.parent / "start"
    train("temporal", **files, out=start, overrides=quick)
    quick |= {"start_from": str(start), "questions_only": True}
    with pytest.raises(InputError, match="questions_only needs questions"):
        train("temporal", **files, out=folder.parent / "out", overrides=quick)


def test_the_command_line_reads_the_case_with_the_starting_model(
    cli, tmp_path, temporal_model, no_export
):
    (tmp_path / "case").mkdir()
    for name, text in TEXTS.items():
        (tmp_path / "case" / name).write_text(text)
    corrected(
        ("before", "A crew arrived", "The motor stopped"),
        ("before", "The insurer replied", "The owner phoned"),
    ).corrections.save(tmp_path / "fixes.json")
    status, printed, errors = cli(
        *("train", "temporal-finetune", "--train", tmp_path / "case", "--out", tmp_path / "out"),
        *("--corrections", tmp_path / "fixes.json", "--set", f"start_from={temporal_model}"),
    )
    assert status == 0, errors
    assert "order" in printed
    assert "| train | `fixes.json` |" in (tmp_path / "out" / "README.md").read_text()
