import pytest

from closeread.text.sentences import LONGEST_SENTENCE, find_sentences


def sentences(text):
    return [sentence.text for sentence in find_sentences(text)]


@pytest.mark.parametrize(
    "sentence",
    [
        "In Wilson v. City of Boston, 421 F.3d 45, 47 (1st Cir. 2005), it lost.",
        "He lodged application no. 11236/09 under Art. 34.",
        "It sued under 42 U.S.C. § 9607 and Fed. R. Civ. P. 56.",
        'Acme, Inc. ("Acme") cited Golden Inv. Corp., 133 N.H. 346.',
        "It broke at 3 p.m. March 3 and at 9 A.M. Eastern time.",
        "THE MINE FLOODED ON FEB. 19 AT NOON.",
        "We met on Tues. Aug. 5 with Dr. J. A. Lee.",
        "She took approx. 40 mg (see Fig. 2).",
    ],
)
def test_abbreviations_end_no_sentence(sentence):
    assert sentences(f"{sentence} Work stopped.") == [sentence, "Work stopped."]


@pytest.mark.parametrize(
    "first",
    ["No.", "She lacked vitamin D.", "It closed at 5 p.m.", "It came in Dec.", "It had aid.1"],
)
def test_but_they_may_stand_at_the_end_of_one(first):
    assert sentences(f"{first} The rest left.") == [first, "The rest left."]


def test_a_long_sentence_is_cut_at_its_best_boundary():
    clause = "the court heard one more witness, " * 12 + "and rose"
    assert sentences(f"{clause}; {clause}.") == [f"{clause};", f"{clause}."]


@pytest.mark.parametrize("text", ["word " * 1000, "-" * 5000, "no stop here\n" * 400])
def test_no_sentence_is_endless(text):
    found = sentences(text)
    assert max(map(len, found)) <= LONGEST_SENTENCE
    assert "".join("".join(found).split()) == "".join(text.split())


def test_sentences_without_capitals():
    assert sentences("it went down. we saw approx. ten errors") == [
        "it went down.",
        "we saw approx. ten errors",
    ]
