import pytest

from closeread.choice.blanks import Blank, count_blanks, split_at_blanks


@pytest.mark.parametrize(
    ("question", "blanks"),
    [
        ("It was @Placeholder.", 1),
        ("It was [MASK] and <mask>.", 2),
        ("It was _ .", 1),
        ("A _____-year plan", 1),
        ("Why was user_id null in __init__?", 0),
        ("Write to @placeholders", 0),
    ],
)
def test_what_counts_as_a_blank(question, blanks):
    assert count_blanks(question) == blanks


@pytest.mark.parametrize(
    ("tokenised", "ordinary"),
    [
        ("A three - year plan @placeholder , they said .", "A three-year plan ___, they said."),
        (
            "He did n't see the firm 's @placeholder ( again ) .",
            "He didn’t see the firm’s _ (again).",
        ),
        ('It was " a @placeholder " , she said', "It was “a [MASK]”, she said"),
        ("A $ 1.8 bn @placeholder rose 5 %", "A $1.8bn <mask> rose 5%"),
        ("The players ' @placeholder ended", "The players' ___ ended"),
    ],
)
def test_pre_tokenised_and_ordinary_questions_become_the_same(tokenised, ordinary):
    assert split_at_blanks(tokenised) == split_at_blanks(ordinary)


@pytest.mark.parametrize(
    ("question", "option", "form"),
    [
        ("It closed for ___ reasons.", "safety", " safety"),
        ("___ closed it.", "safety", " Safety"),
        ("It shut. ___ closed it.", "tax rules", " Tax rules"),
        ("The U.S. ___ rose.", "economy", " economy"),
        ("___ closed it.", "eBay", " eBay"),
        ("It was a non-___ plant.", "profit", "profit"),
        ("It closed for ___ reasons.", "Safety.", " safety"),
        ("It was closed by ___.", "Bill", " Bill"),
    ],
)
def test_an_option_takes_the_form_of_its_place(question, option, form):
    context = "It closed over safety, said Bill, who paid the bill."
    assert Blank.of(question).fillings([option], context) == [form]


def test_capitalised_options_are_lowered_together():
    forms = Blank.of("It closed for ___ reasons.").fillings(["Tax", "Safety", "EU"], "over safety")
    assert forms == [" tax", " safety", " EU"]


@pytest.mark.parametrize(
    "before",
    ["The cause - a leak - was ", "Pre- and post-operative care was ", "It fell to -5 in "],
)
@pytest.mark.parametrize("after", [".", " .", ""])
def test_a_dash_that_a_person_spaced_is_no_hyphen(before, after):
    assert split_at_blanks(f"{before}___{after}")[0] == before
