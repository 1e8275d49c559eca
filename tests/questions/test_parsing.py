import dataclasses

import pytest
from hypothesis import given
from hypothesis import strategies as st

from closeread import InputError
from closeread.questions.parsing import parse
from closeread.questions.queries import Between, Fact, Phrase, Related
from closeread.text.spans import Span


def shown(value):
    if isinstance(value, Phrase):
        beside = f"<{value.beside[0]} {value.beside[1].text}>" if value.beside else ""
        return f"[{value.text}]{beside}"
    return " ".join(map(shown, value)) if isinstance(value, tuple) else str(value)


def summary(question):
    query = parse(question)
    parts = [
        name if value is True else shown(value)
        for name, value in vars(query).items()
        if value and value != "actual" and not isinstance(value, Span)
    ]
    return " ".join([type(query).__name__, *parts])


QUERIES = """
When did the site fail? = When [the site fail]
when did the operation begin = When [the operation] start
What time was the operation over? = When [the operation] end
On what date was the hearing? = When [the hearing]
When is the review due? = When [the review due] future
Could you tell me when the site failed? = When [the site failed]
I was not there. When exactly did he fall? = When [he fall]
After the fall, when did he vomit? = When [he vomit]<after the fall>
When was a diet started after the operation? = When [a diet started]<after the operation>
Did he develop a fever? = Whether [he develop a fever]
Did the X-ray happen before the operation? = Whether [the X-ray] before [the operation]
Was the X-ray before or after the fall? = Whether [the X-ray] before [the fall]
Had it been sold when the suit was filed? = Whether [it been sold] before [the suit was filed]
Was it fixed on the same day that it broke? = Whether [it fixed] same day [it broke]
Was the follow-up mail sent? = Whether [the follow-up mail sent]
Which came first, the X-ray or the operation? = WhichFirst [the X-ray] [the operation]
Did the X-ray or the fall come first? = WhichFirst [the X-ray] [the fall]
Of the X-ray and the fall, which came last? = WhichFirst [the X-ray] [the fall] last
Which was earlier: the fall, the X-ray or the move? = WhichFirst [the fall] [the X-ray] [the move]
What was the first drug given, morphine or aspirin? = WhichFirst [morphine] [aspirin]
Which came first, Ann's call or Bo's? = WhichFirst [Ann's call] [Bo's call]
Which came first, the sale of X or of Y? = WhichFirst [the sale of X] [the sale of Y]
How long did the operation last? = HowLong [the operation]
How many days was he in hospital? = HowLong [he in hospital]
How long did the talks between A and B go on? = HowLong [the talks between A and B]
How long after the fall did he wake? = HowLong [the fall] [he wake]
How long after it was built was the mill sold? = HowLong [it was built] [the mill sold]
How long was it from the trip to Rome to the wedding? = HowLong [the trip to Rome] [the wedding]
How many days passed between the fall and the move? = HowLong [the fall] [the move]
How long had he had pain before admission? = HowLong [he had pain] [admission]
What happened after the fire? = Related [the fire] after
After the fall, what happened? = Related [the fall] after
List the events before the operation. = Related [the operation] before
Did anything happen during the operation? = Related [the operation] during
What did the outage lead to? = Related [the outage] after
What was followed by the outage? = Related [the outage] before
What did the nurse do after he woke? = Related [he woke] after [the nurse]
What happened to the first patient after the fall? = Related [the fall] after [the first patient]
What happened right before the crash? = Related [the crash] before last
What happened first? = Related during first
What happened last night? = Related [last night] during
What happened on POD 2? = Related [POD 2] during
What procedures did he have in 1972? = Related [1972] during
What is planned? = Related during future
What did not happen? = Related during negated
What is happening now? = Related during ongoing
What happened from 14:00 to 18:00? = Between [14:00] [18:00]
which events took place in between X AND Y = Between [X] [Y]
Between the fire and the inquest, what happened? = Between [the fire] [the inquest]
What happened to the mill between May and the sale? = Between [May] [the sale] [the mill]
What did not happen between admission and surgery? = Between [admission] [surgery] negated
What came between the search and rescue and the trial? = Between [the search and rescue] [the trial]
What happened between the first and the second fall? = Between [the first fall] [the second fall]
What happened while X Inc. was sold? = Related [X Inc. was sold] during
Who fixed it after the outage? = Fact
What did the X-ray show? = Fact
How many people came? = Fact
What changes were made to the config? = Fact
"""


@pytest.mark.parametrize("line", QUERIES.strip().splitlines())
def test_a_question_becomes_its_query(line):
    question, expected = line.split(" = ")
    assert summary(question) == expected


@pytest.mark.parametrize(
    "question",
    [
        "What happened after the talks between Peru and Chile?",
        "What happened before a fight occurred between Ana and Bo?",
        "What happened between them?",
        "What happened between police and protesters during the march?",
    ],
)
def test_between_joins_two_events_only_beside_the_verb(question):
    assert isinstance(parse(question), Related)
    assert isinstance(parse("What happened between police and protesters?"), Between)


def test_a_lead_in_is_left_out_of_what_the_extractive_reader_is_asked():
    query = parse("I am writing a report. Could you tell me who called the ambulance?")
    assert isinstance(query, Fact)
    assert query.asked.text == "who called the ambulance"


def test_runs_of_white_space_change_nothing():
    assert summary("Did" + " " * 1900 + "he\n fall?") == "Whether [he\n fall]"


def test_a_question_needs_a_word():
    with pytest.raises(InputError, match="no word"):
        parse("?")


def spans_in(value):
    if isinstance(value, Span):
        yield value
    elif dataclasses.is_dataclass(value) or isinstance(value, tuple):
        for part in value if isinstance(value, tuple) else vars(value).values():
            yield from spans_in(part)


OPENINGS = ["When did", "How long", "What happened", "Which came first,", "Did", "After", "Who"]
PIECES = "the fall he was did it between and from to or after before when first last on , ? . é\n"


@given(st.sampled_from(OPENINGS), st.lists(st.sampled_from(PIECES.split(" ")), max_size=12))
def test_any_question_parses_with_spans_that_quote_it(opening, pieces):
    question = " ".join([opening, *pieces])
    for span in spans_in(parse(question)):
        assert question[span.start : span.end] == span.text
