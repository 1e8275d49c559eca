import re

import pytest
from chronology.marked_timelines import entry, event, timeline_of


@pytest.mark.parametrize(
    ("text", "status"),
    [
        ("He never [lost] consciousness.", "negated"),
        ("The job was not\n[copied].", "negated"),
        ("It didn’t actually [restart].", "negated"),
        ("No files were [lost].", "negated"),
        ("Nobody was [injured].", "negated"),
        ("He left without [speaking].", "negated"),
        ("There was no [bleeding].", "negated"),
        ("The alarm failed to [ring].", "negated"),
        ("They did not [reach] the village until Saturday.", "happened"),
        ("She not only [won] but set a record.", "happened"),
        ("It should not have [happened].", "happened"),
        ("He did not wait and [left].", "happened"),
        ("No fewer than ten were [hurt].", "happened"),
        ("He denied chest [pain].", "negated"),
        ("He had no fever or [cough].", "negated"),
        ("He denies nausea, [vomiting] or diarrhoea.", "negated"),
        ("Negative for [fracture].", "negated"),
        ("No leaks [found].", "negated"),
        ("It went without [incident].", "negated"),
        ("He denied the [attack].", "happened"),
        ("He denied [reports] of a sale.", "happened"),
        ("He had no fever or rash and [went] home.", "happened"),
        ("A man with no licence [crashed].", "happened"),
        ("It waited instead of [falling] back.", "negated"),
        ("He remains free of [infection].", "negated"),
        ("There is no history of [stroke].", "negated"),
        ("Doctors ruled out a [fracture].", "negated"),
        ("[Meningitis] was excluded.", "negated"),
        ("The work could [begin|future] in May.", "uncertain"),
        ("The work must [begin|future] in May.", "future"),
        ("[Fraud] cannot be ruled out.", "uncertain"),
        ("It was [excluded] from the bill.", "happened"),
        ("The doctor [made] no diagnosis.", "negated"),
        ("The scan [showed] no fracture.", "happened"),
        ("The pump [failed] to start.", "happened"),
        ("They said there was no [warning].", "negated"),
        ("If it [fails], call us.", "uncertain"),
        ("The hearing is [scheduled] for 3 May.", "future"),
        ("It will [rain|future].", "future"),
    ],
)
def test_plain_wording_overrules_the_model(text, status):
    assert event(timeline_of(text), re.search(r"\[(\w+)", text)[1]).status == status


@pytest.mark.parametrize(
    "line",
    ["Transfusions: None", "TRANSFUSIONS: None.", "Transfusions: nil", "**Transfusions:** No"],
)
def test_a_form_that_answers_no_needs_no_model(line):
    timeline = timeline_of(f"She was [seen] today.\n\n{line}\nFever: yes\n")
    assert [one.status for one in timeline.entries if "transfusions" in one.text.lower()] == [
        "negated"
    ]


def test_what_was_ordered_for_a_later_day_is_a_plan():
    timeline = timeline_of("The judge [ordered] him to [appear] on 3 May 2021.")
    assert (event(timeline, "appear").status, event(timeline, "ordered").time) == ("future", None)


def test_a_denied_conjunct_has_a_row_of_its_own():
    timeline = timeline_of("The nurse [checked] the chart but did not [notice] the error.")
    assert entry(timeline, "checked").status == "happened"
    assert entry(timeline, "The nurse did not notice the error").status == "negated"
