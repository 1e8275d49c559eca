"""Corrections as claims: what each one changes, what moves with it, and what is refused."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from rule_scanner import rule_reader

from closeread.chronology.corrections.dates import iso_date
from closeread.chronology.corrections.places import Location
from closeread.chronology.corrections.records import KINDS, ContradictionError
from closeread.errors import InputError

DOCUMENTS = {
    "log.txt": (
        "The pump failed on 3 May 2021. Two days later the crew drained the tank. "
        "After that, a welder patched the casing. The plant reopened on 20 May 2021."
    ),
    "letter.txt": (
        "The inspector condemned the north boiler on 9 June 2021. "
        "On 1 July 2021 the insurer settled the claim with a cheque for the full sum."
    ),
    "mail.txt": (
        "The inspector condemned the north boiler on 9 June 2021. We appealed on 8 August 2021."
    ),
}


@pytest.fixture(scope="module")
def case():
    return rule_reader().read(DOCUMENTS)


def entry(case, word):
    (found,) = (one for one in case.entries if word in one.mentions[0].text)
    return found


def order(case, *words):
    return sorted(words, key=lambda word: case.entries.index(entry(case, word)))


def dated(case, word, begins, **more):
    return case.correct("date", entry(case, word), begins=begins, **more)


def words_in(source, words):
    start = DOCUMENTS[source].index(words)
    return Location(source, start, start + len(words))


def test_a_date_moves_its_entry_and_what_is_counted_or_bounded_by_it(case):
    assert entry(case, "drained").when == "5 May 2021"
    corrected = dated(case, "failed", "10 May 2021")
    failed, drained = entry(corrected, "failed"), entry(corrected, "drained")
    assert (failed.when, failed.dated_by, failed.corrected) == ("10 May 2021", "user", ["date"])
    assert failed.text == "The pump failed"
    assert failed.why.endswith("The text gave 3 May 2021.")
    assert (drained.when, drained.dated_by, drained.corrected) == ("12 May 2021", "counted", [])
    assert "corrected date" in drained.why
    assert entry(corrected, "patched").begins.earliest.startswith("2021-05-12")
    assert entry(corrected, "reopened") == entry(case, "reopened")
    assert entry(case, "failed").when == "3 May 2021"


def test_no_correction_runs_the_network():
    reader = rule_reader()
    corrected = dated(reader.read(DOCUMENTS), "settled", "2020", ends="2021-01")
    assert order(corrected, "failed", "settled") == ["settled", "failed"]
    assert entry(corrected, "settled").ends.latest == "2021-01-31T23:59:59"
    assert reader.scanner.read == len(DOCUMENTS)


def test_a_second_date_replaces_the_first(case):
    corrected = dated(dated(case, "settled", "2020"), "settled", "2022")
    assert [one.begins for one in corrected.corrections] == ["2022"]
    assert entry(corrected, "settled").when == "2022"


def test_a_cleared_date_leaves_the_entry_in_sight(case):
    corrected = case.correct("clear_date", entry(case, "appealed"))
    assert entry(corrected, "appealed").dated_by in (None, "bounded")
    assert entry(corrected, "appealed").key
    assert [time.events for time in corrected.timeline.times if "August" in time.text] == [[]]


@pytest.mark.parametrize(
    ("text", "date", "expected"),
    [
        ("At 09:20 the pump failed. At 10:05 it restarted.", "2024-03-14", "14 Mar 2024 10:05"),
        ("On 27 February the pump failed. On 2 March we restarted it.", "2023-02-27", "2 Mar 2023"),
        ("On 27 February the pump failed. On 2 March we restarted it.", "2024-02-27", "2 Mar 2024"),
        ("Yesterday the pump failed. Today we restarted it.", "2024-12-31", "1 Jan 2025"),
    ],
)  # fmt: skip
def test_one_full_date_puts_an_undated_note_on_the_calendar(text, date, expected):
    assert entry(dated(rule_reader().read(text), "failed", date), "restarted").when == expected


@pytest.mark.parametrize(
    "text",
    [
        "On 3 May 2021 the pump failed and was replaced on 9 May 2021.",
        "On 3 May 2021 we ordered a pump after the repair of 9 May 2020.",
    ],
)
def test_words_keep_their_row_without_the_date_that_set_them_apart(text):
    case = rule_reader(r"\b[a-z]+ed\b|repair").read(text)
    inner = max(case.entries, key=lambda one: one.mentions[0].start)
    for corrected in (
        case.correct("clear_date", inner),
        case.correct("date", inner, begins="2022"),
    ):
        assert {one.id for one in corrected.entries} == {one.id for one in case.entries}
        assert [one.id for one in corrected.entries if one.corrected] == [inner.id]


def test_wording_and_marks(case):
    corrected = (
        case.correct("reword", entry(case, "failed"), text="Pump 2\nseized")
        .correct("hide", entry(case, "drained"))
        .correct("not_key", entry(case, "settled"))
    )
    assert entry(corrected, "failed").text == "Pump 2 seized"
    assert entry(corrected, "failed").mentions == entry(case, "failed").mentions
    assert (entry(corrected, "drained").hidden, entry(corrected, "drained").key) == (True, False)
    assert not entry(corrected, "settled").key
    assert entry(corrected.correct("key", entry(corrected, "settled")), "settled").key
    assert [one.id for one in corrected.entries] == [one.id for one in case.entries]


def test_merged_dates_are_a_dispute_until_one_is_set(case):
    merged = case.correct("merge", entry(case, "appealed"), entry(case, "settled"))
    (both,) = (one for one in merged.entries if "merge" in one.corrected)
    assert both.text == "We appealed"
    assert ({quote.source for quote in both.mentions}, both.disputed) == (
        {"letter.txt", "mail.txt"},
        True,
    )
    settled = merged.correct("date", both, begins="2021-07-02")
    (both,) = (one for one in settled.entries if "merge" in one.corrected)
    assert (both.when, both.disputed, settled.timeline.conflicts) == ("2 Jul 2021", False, [])


def test_a_merge_keeps_every_mention_of_both(case):
    merged = case.correct("merge", entry(case, "failed"), entry(case, "condemned"))
    assert (len(entry(merged, "failed").mentions), len(merged.entries)) == (
        3,
        len(case.entries) - 1,
    )


def test_a_split_gives_a_mention_its_own_entry(case):
    one, other = entry(case, "condemned").mentions
    split = case.correct("split", other, one)
    assert [e.mentions for e in split.entries if "condemned" in e.text] == [[one], [other]]
    moved = split.correct("date", other, begins="2019")
    assert [e.when for e in moved.entries if "condemned" in e.text] == ["2019", "9 Jun 2021"]


def test_an_order_outranks_a_stated_date_and_says_so(case):
    corrected = case.correct("before", entry(case, "appealed"), entry(case, "settled"))
    assert order(corrected, "settled", "appealed") == ["appealed", "settled"]
    assert any("overrules the text's" in warning for warning in corrected.timeline.warnings)


def test_added_words_take_the_date_of_their_sentence(case):
    added = case.correct("add", words_in("letter.txt", "a cheque for the full sum"))
    cheque = next(one for one in added.entries if one.corrected == ["add"])
    assert (cheque.text, cheque.when) == ("a cheque for the full sum", "1 Jul 2021")
    assert cheque.key
    assert [one for one in added.entries if one is not cheque] == case.entries
    assert added.correct("date", cheque, begins="1999").entries[0].id == cheque.id


def test_adding_the_words_of_an_entry_makes_no_second_one(case):
    added = case.correct("add", words_in("log.txt", "welder patched the casing."))
    assert [one.id for one in added.entries] == [one.id for one in case.entries]


def test_a_contradiction_is_refused_and_names_the_other_correction(case):
    settled, appealed, failed = (entry(case, word) for word in ("settled", "appealed", "failed"))
    both_dated = dated(dated(case, "settled", "2021-07"), "appealed", "2021-08")
    chain = case.correct("before", failed, settled).correct("before", settled, appealed)
    for start, correction, named in [
        (both_dated, ("before", appealed, settled), "Set “We appealed"),
        (both_dated, ("merge", appealed, settled), "Set “"),
        (chain, ("before", appealed, failed), "Put “.*insurer settled"),
        (chain, ("merge", failed, settled), "Put “The pump failed"),
        (case.correct("merge", failed, settled), ("split", failed, settled), "Merge “The pump"),
    ]:
        with pytest.raises(ContradictionError, match=f"contradicts.*{named}"):
            start.correct(*correction)
    with pytest.raises(ContradictionError, match="Put “The pump failed"):
        dated(dated(chain, "settled", "2020"), "failed", "2021")


def test_a_file_that_contradicts_itself_keeps_the_earlier_and_reports_the_later(case):
    settled, failed = entry(case, "settled"), entry(case, "failed")
    content = case.correct("before", settled, failed).corrections.to_dict()
    content["corrections"] += case.correct("before", failed, settled).corrections.to_dict()[
        "corrections"
    ]
    corrected = case.with_corrections(content)
    assert [bool(outcome.problem) for outcome in corrected.outcomes] == [False, True]
    assert order(corrected, "failed", "settled") == ["settled", "failed"]
    assert corrected.corrections.to_dict() == content


def test_corrections_survive_new_documents_edits_and_a_model_that_misses_the_event(case):
    corrections = dated(dated(case, "settled", "2020"), "reopened", "2022").corrections
    edited = {name: f"A new first line.\n\n{text}" for name, text in DOCUMENTS.items()}
    edited["earlier.txt"] = "The firm moved in 1999."
    for reader in (rule_reader(), rule_reader(r"failed|moved")):
        again = reader.read(edited, corrections=corrections)
        assert [entry(again, word).when for word in ("settled", "reopened")] == ["2020", "2022"]
        assert again.doubted_corrections == []


def test_a_correction_whose_words_are_gone_is_reported_and_kept(case):
    corrections = dated(case, "settled", "2020").corrections
    edited = DOCUMENTS | {"letter.txt": DOCUMENTS["letter.txt"].replace("settled", "rejected")}
    again = rule_reader().read(edited, corrections=corrections)
    assert not any(one.corrected for one in again.entries)
    assert any("no longer in letter.txt" in warning for warning in again.timeline.warnings)
    assert again.correct("hide", again.entries[0]).corrections.items[0] == corrections.items[0]


def test_the_file_may_lie_in_the_folder_of_its_case(case, tmp_path):
    for name, text in DOCUMENTS.items():
        (tmp_path / name).write_text(text)
    corrected = dated(case, "settled", "2020")
    corrected.corrections.save(tmp_path / "fixes.json")
    again = rule_reader().read(tmp_path, corrections=tmp_path / "fixes.json")
    assert {one.id: one.when for one in again.entries} == {
        one.id: one.when for one in corrected.entries
    }
    assert again.timeline.warnings == []
    assert "fixes.json holds corrections" in rule_reader().read(tmp_path).timeline.warnings[0]


@settings(max_examples=40, deadline=None, derandomize=True)
@given(
    st.lists(
        st.tuples(
            st.sampled_from(KINDS), st.integers(0, 99), st.integers(0, 99), st.integers(1, 9)
        ),
        max_size=6,
    )
)
def test_whatever_is_accepted_holds_and_reads_back(case, steps):
    for kind, first, second, month in steps:
        quotes = [quote for one in case.entries for quote in one.mentions]
        quotes += [words_in("letter.txt", "a cheque")]
        other = quotes[second % len(quotes)] if kind in ("merge", "split", "before") else None
        values = {"date": {"begins": f"2021-0{month}"}, "reword": {"text": "New"}}.get(kind, {})
        try:
            case = case.correct(kind, quotes[first % len(quotes)], other, **values)
        except InputError:
            continue
    again = case.with_corrections(case.corrections.to_dict())
    assert again.timeline == case.timeline
    for question in ("What happened after the pump failed?", "When was the cheque?"):
        assert again.ask(question) == case.ask(question)
    places = {one.id: number for number, one in enumerate(again.entries)}
    for correction, outcome in zip(again.corrections, again.outcomes, strict=True):
        numbers = [places[name] for name in outcome.entries]
        assert outcome.problem is None
        assert len(numbers) == 1 + (correction.kind in ("split", "before"))
        if correction.kind == "before":
            assert numbers == sorted(numbers)
        if correction.kind == "date":
            assert again.entries[numbers[0]].begins.earliest.startswith(correction.begins)


@pytest.mark.parametrize(
    ("typed", "expected"),
    [
        ("14 Mar 2024 09:20", "2024-03-14T09:20"),
        ("March 14, 2024, 9:20 pm", "2024-03-14T21:20"),
        ("2024-03-14 09:20:05 UTC", "2024-03-14T09:20:05+00:00"),
        ("25/04/2024", "2024-04-25"),
        (" may 2019 ", "2019-05"),
        ("44 BC", "-0043"),
    ],
)
def test_dates_may_be_typed_in_words(typed, expected):
    assert iso_date(typed) == expected


@pytest.mark.parametrize(
    "typed", ["03/04/2024", "3 May", "09:45", "30 Feb 2024", "before May 2019", "spring 2019", ""]
)
def test_a_typed_date_is_never_guessed_at(typed):
    with pytest.raises(InputError):
        iso_date(typed)
