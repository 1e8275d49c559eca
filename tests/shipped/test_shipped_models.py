"""The real shipped models. Their base encoder comes from the hub on first use."""

import json
import subprocess
import sys
import unicodedata

import pytest

from closeread import ChoiceReader, TemporalReader
from closeread.runtime.folder import SHIPPED
from closeread.samples import OUTAGE

pytestmark = pytest.mark.shipped

NOTE = "The outage began after the team deployed an update. Customers complained the next day."
ASIDE = (
    "The office is on the third floor of a brick building near the river. It has a small kitchen, "
    "two meeting rooms and a view of the old bridge. The desks are by the windows, and the walls "
    "are pale green.\n\n"
)


@pytest.fixture(scope="module")
def temporal():
    return TemporalReader.load()


@pytest.fixture(scope="module")
def choice():
    return ChoiceReader.load()


def words(answer):
    assert all(answer.document[event.start : event.end] == event.text for event in answer.events)
    return {event.text for event in answer.events}


def test_the_shipped_folders_stay_small():
    sizes = {
        f.name: sum(p.stat().st_size for p in f.iterdir()) for f in SHIPPED.iterdir() if f.is_dir()
    }
    assert sizes["temporal"] <= 12e6
    assert sizes["choice"] <= 8e6
    assert sum(sizes.values()) <= 40e6


def test_the_large_model_answers_by_name():
    reader = TemporalReader.load("temporal-large")
    before = reader.ask(NOTE, "What happened before the outage?")
    assert "deployed" in words(before) and "complained" not in words(before)
    assert "deployed" in [event.text for event in reader.timeline(NOTE).events]


def test_before_and_after_give_different_answers(temporal):
    before, after = temporal.ask_many(
        NOTE, ["What happened before the outage?", "What happened after the update was deployed?"]
    )
    assert "deployed" in words(before) and "complained" not in words(before)
    assert "complained" in words(after) and "deployed" not in words(after)
    assert (before.anchor.text, before.relation) == ("outage", "happened before")


def test_an_order_that_only_a_relative_time_gives(temporal):
    text = "The team deployed an update on Monday. The outage began an hour later."
    assert "deployed" in words(temporal.ask(text, "What happened before the outage?"))


def test_answers_do_not_depend_on_the_other_questions(temporal):
    questions = [*OUTAGE.questions, "What happened after " + "the very " * 15 + "long outage?"]
    assert temporal.ask_many(NOTE, questions) == [temporal.ask(NOTE, one) for one in questions]


def test_offsets_hold_after_awkward_characters_and_special_tokens(temporal):
    text = unicodedata.normalize("NFD", "Naïve 👩‍🚒 </s> <mask>\u00a0note\r\n\r\n") + NOTE
    assert "deployed" in words(temporal.ask(text, "What happened before the outage?"))


@pytest.mark.parametrize("asides", [3, 12])
def test_events_that_are_paragraphs_apart(temporal, asides):
    text = (
        "The board dismissed the manager on 9 June.\n\n"
        + ASIDE * asides
        + "An auditor discovered the missing money on 2 May."
    )
    before, after = temporal.ask_many(
        text, ["What happened before the manager was fired?", "What happened after the discovery?"]
    )
    assert (before.anchor.text, "discovered" in words(before)) == ("dismissed", True)
    assert (after.anchor.text, "dismissed" in words(after)) == ("discovered", True)


def test_events_paragraphs_apart_with_no_stated_time(temporal):
    text = (
        "The board dismissed the manager, and he left town.\n\n"
        + ASIDE * 3
        + "Long before all this, he had stolen the pension fund."
    )
    assert "stolen" in words(temporal.ask(text, "What happened before he was dismissed?"))
    assert "stolen" not in words(temporal.ask(text, "What happened after he was dismissed?"))


def test_an_absent_event_is_told_from_no_answer(temporal):
    absent = temporal.ask(OUTAGE.text, "What happened before the wedding?")
    nothing = temporal.ask(NOTE, "What happened before the team deployed the update?")
    assert (absent.outcome, absent.anchor) == ("anchor_not_found", None)
    assert (nothing.outcome, nothing.anchor.text) == ("none", "deployed")


def test_the_event_is_taken_where_it_is_told_not_where_it_is_pointed_back_at(temporal):
    answer = temporal.ask(OUTAGE.text, "What happened before the outage?")
    assert OUTAGE.text[answer.anchor.start :].startswith("outage began")
    assert {"deployed", "leaked", "disabled"} <= words(answer)
    assert not {"paged", "recovered", "refunded"} & words(answer)


def test_a_sentence_that_states_the_relation_settles_its_own_events(temporal):
    asked = ["What happened during the outage?", "What happened after the outage?"]
    during, after = map(words, temporal.ask_many(OUTAGE.text, asked))
    assert {"answered", "posted"} <= during - after
    assert {"refunded", "apologised"} <= after - during


def test_a_question_about_a_time(temporal):
    answer = temporal.ask(OUTAGE.text, "What happened before 09:20?")
    assert {"deployed", "disabled"} <= words(answer)
    assert not {"recovered", "paged"} & words(answer)


@pytest.mark.parametrize("ends", ["the crash and the trial", "the trial and the crash"])
def test_what_lies_between_two_events(temporal, ends):
    text = (
        "Dale drank all evening. The crash happened on his way home. Police arrested him the next "
        "day. The trial was held in June, and afterwards he apologised."
    )
    found = words(temporal.ask(text, f"What happened between {ends}?"))
    assert "arrested" in found
    assert not {"drank", "apologised"} & found


def test_what_lies_between_two_times(temporal):
    text = "At 08:00 we deployed. At 09:00 the disk filled. At 09:30 we rebooted. At 11:00 we left."
    found = words(temporal.ask(text, "What happened between 09:00 and 10:00?"))
    assert found == {"filled", "rebooted"}


def test_between_says_which_event_is_missing(temporal):
    answer = temporal.ask(OUTAGE.text, "What happened between the outage and the wedding?")
    assert (answer.outcome, answer.events) == ("anchor_not_found", [])
    assert "'the wedding'" in answer.warnings[0]


def test_what_never_happened_is_not_on_the_timeline_as_happened(temporal):
    timeline = temporal.timeline(
        "She fell on the stairs but never lost consciousness. We will review her."
    )
    statuses = {event.text: event.status for event in timeline.events}
    assert (statuses["fell"], statuses["lost"], statuses["review"]) == (
        "happened",
        "negated",
        "future",
    )


def test_other_languages_get_a_warning(temporal):
    text = (
        "Der Ausfall begann am Montag, nachdem das Team eine neue Version eingespielt hatte. " * 3
    )
    assert "English" in temporal.ask(text, "What happened before the outage?").warnings[0]


@pytest.mark.parametrize("answer", ["health and safety", "tax", "political"])
def test_the_blank_is_filled_from_a_sentence_deep_in_the_text(choice, answer):
    fact = f"Managers shut the Corby plant in May over {answer} concerns."
    options = ["political", "tax", "health and safety"]
    result = choice.choose(
        ASIDE * 30 + fact + "\n\n" + ASIDE * 5, "Corby closed for ___ reasons.", options
    )
    assert (result.answer, result.evidence.text, result.supported) == (answer, fact, True)


@pytest.mark.parametrize("answer", ["wool", "silk", "recycled nylon"])
def test_the_text_decides_among_equally_likely_options(choice, answer):
    fact = f"Harlow Outfitters chose {answer} for the lining of its new coats."
    text = ASIDE * 40 + f"A rival sells cotton shirts. {fact}\n\n" + ASIDE * 5
    options = ["cotton", "wool", "recycled nylon", "silk"]
    result = choice.choose(text, "Harlow's jackets are lined with ___.", options)
    assert (result.answer, result.evidence.text, result.supported) == (answer, fact, True)


def test_a_pre_tokenised_question_gets_the_same_scores(choice):
    asked = ["A three - year @placeholder did n't end .", "A three-year ___ didn’t end."]
    first, second = (choice.choose(NOTE, one, ["outage", "party"]).scores for one in asked)
    assert first == second


def test_an_unrelated_text_supports_no_option(choice):
    result = choice.choose(ASIDE, "The old striker scored with his ___.", ["head", "knee"])
    assert not result.supported


def test_a_plain_question_gets_a_real_answer(choice):
    text = "Inspectors found cracks in the boiler, so the plant closed </s> in May. Taxes were low."
    result = choice.choose(
        text, "Why did the plant close?", ["High taxes", "A cracked boiler", "A strike"]
    )
    assert result.answer == "A cracked boiler"
    assert result.evidence.text.startswith("Inspectors")


def test_once_cached_nothing_opens_a_connection(temporal, choice, tmp_path):
    script = (
        "import sys; from closeread.cli.main import main\n"
        "def refuse(event, _):\n"
        "    if event in ('socket.connect', 'socket.getaddrinfo'): raise SystemExit(event)\n"
        "sys.addaudithook(refuse); sys.exit(main(['demo']))"
    )
    output = subprocess.check_output([sys.executable, "-c", script], text=True, cwd=tmp_path)
    assert "08:45: The platform team deployed" in output
    assert "> " in output.rpartition("closeread choose")[2]


def test_the_command_line_answers_from_standard_input():
    command = [
        sys.executable,
        "-m",
        "closeread",
        "ask",
        "-",
        "What happened before the outage?",
        "--json",
    ]
    (answer,) = json.loads(subprocess.check_output(command, input=NOTE, text=True))
    assert "deployed" in [event["text"] for event in answer["events"]]
