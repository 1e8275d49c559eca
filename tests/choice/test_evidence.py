"""Which sentence a blank's answer cites, with a made-up model."""

from closeread.choice.cloze.evidence import find_evidence
from closeread.choice.models import word_counter
from closeread.choice.passages import Relevance, cut


def cited(text, gains, question="The house was ___.", option="flooded"):
    """`gains` says how much each set of words lifts the option when all of them are read."""
    passages = cut({"text": text}, word_counter(), 5000)
    relevance, read = Relevance(passages, question, [option]), []

    def score(sentences):
        read.append(" ".join(one.text for one in sentences))
        return sum(gain for words, gain in gains.items() if all(w in read[-1] for w in words))

    return find_evidence(relevance.sentences(passages, 0), relevance, 0, score).text, len(read)


def test_shared_words_lose_to_what_makes_the_answer_likelier():
    text = "The house is old. They were flooded with calls. Water ran down the stairs."
    assert cited(text, {("Water",): 1})[0] == "Water ran down the stairs."


def test_a_stated_answer_takes_two_readings():
    text = "It rained. " * 30 + "The house flooded. Water ran."
    assert cited(text, {("flooded",): 0.3, ("Water",): 1}) == ("The house flooded.", 2)


def test_a_sentence_that_states_the_opposite_is_passed_over():
    text = "The house next door never flooded. Water ran down our stairs."
    assert cited(text, {("never",): -1, ("Water",): 1})[0] == "Water ran down our stairs."


def test_a_close_call_goes_to_the_sentence_that_the_window_needs():
    text = "It was damp. A pipe burst. That was in the loft."
    assert cited(text, {("damp",): 1.1, ("pipe",): 1, ("pipe", "loft"): 1})[0] == "A pipe burst."


def test_the_search_does_not_grow_with_the_text():
    assert cited("Nothing much happened on that day. " * 500, {})[1] < 40
