"""Each loss against values worked out by hand."""

import random
from math import e, log

import pytest
import torch

from closeread.temporal import losses
from closeread.temporal.contrast import Partners, Signature
from closeread.temporal.heads import RelationMlp, event_tokens

T = torch.tensor


def test_answer_loss_weighs_events_and_skips_words_not_counted():
    # The probabilities are 0.75, 0.5, 0.2 and 0.5; the first two words are events.
    loss = losses.answer_loss(
        T([[log(3), 0, -log(4), 0]]),
        T([[1.0, 0, 0, 1]]),
        T([[1.0, 1, 1, 0]]),
        T([1.0, 1, 0, 0]),
        1.5,
    )
    assert loss.item() == pytest.approx(-1.5 * log(0.75) - 1.5 * log(0.5) - log(0.8))


def test_attention_loss_spreads_its_label_over_the_silver_tokens():
    logits = T([[0.5, 0.25, 0.25], [0.1, 0.1, 0.8]]).log()
    loss = losses.attention_loss(logits, T([[1.0, 1, 0], [0, 0, 0]]))
    assert loss.item() == pytest.approx(-0.5 * log(0.5) - 0.5 * log(0.25))


def test_contrastive_loss_averages_its_negatives():
    # The cosines are 0.6 to the positive, and 0 and -1 to the negatives.
    relations, negatives = T([[2.0, 0], [0, 5], [-1, 0]]), T([[0.0, 1, 1], [0, 0, 0], [0, 0, 0]])
    loss = losses.contrastive_loss(relations, T([[3.0, 4]] * 3), negatives)
    assert loss.item() == pytest.approx(-log(e**0.6 / (e**0.6 + (1 + 1 / e) / 2)))


def test_contrastive_loss_is_zero_without_negatives():
    assert losses.contrastive_loss(T([[1.0, 0]]), T([[0.0, 1]]), torch.zeros(1, 1)).item() == 0


def test_pair_loss_pushes_linked_pairs_up_and_known_others_down():
    linked, known = T([[True, False, False, False]]), T([[True, True, True, False]])
    loss = losses.pair_loss(T([[log(4), log(2), 0, 9]]), linked, known)
    assert loss.item() == pytest.approx(log(1 + 1 / 4) + log(1 + 2 + 1))


def test_any_of_loss_adds_up_the_allowed_classes_and_skips_unlabelled_rows():
    logits = T([[0.2, 0.3, 0.5], [0.9, 0.05, 0.05]]).log()
    assert losses.any_of_loss(logits, T([[1.0, 0, 1], [0, 0, 0]])).item() == pytest.approx(
        -log(0.7)
    )


def test_order_loss_uses_the_weights_in_its_targets():
    loss = losses.order_loss(T([[[0.5, 0.25, 0.25]]]).log(), T([[[0.25, 0, 0.25]]]))
    assert loss.item() == pytest.approx(-0.25 * log(0.5) - 0.25 * log(0.25))


def test_relation_mlp_equals_equation_6_on_the_concatenation():
    torch.manual_seed(0)
    mlp, (word, event, relation) = RelationMlp(4, 0.0, products=False), torch.randn(3, 1, 4)
    whole = torch.cat([mlp.word.weight, mlp.question.weight], dim=1)
    expected = mlp.output(
        torch.tanh(torch.cat([word, event, relation], 1) @ whole.T + mlp.word.bias)
    )
    torch.testing.assert_close(mlp(word[None], event, relation)[0], expected)


def test_event_tokens_fall_back_to_those_after_the_relation():
    same_stem = T([[[0.0, 0], [1, 0], [0, 1]]])  # token 1 repeats word 0, token 2 word 1
    relation, trailing = T([[1.0, 0, 0]]), T([[0.0, 1, 1]])
    assert event_tokens(same_stem, T([0.0, 1]), relation, trailing).tolist() == [[0, 0, 1]]
    assert event_tokens(same_stem, T([0.0, 0]), relation, trailing).tolist() == [[0, 1, 1]]


def test_a_relation_word_is_no_event_token_though_the_passage_has_it_as_an_event():
    same_stem = T([[[1.0, 0], [0, 0], [0, 1]]])
    relation, trailing = T([[1.0, 0, 0]]), T([[0.0, 1, 1]])
    assert event_tokens(same_stem, T([1.0, 1]), relation, trailing).tolist() == [[0, 0, 1]]
    assert event_tokens(same_stem, T([1.0, 0]), relation, trailing).tolist() == [[0, 1, 1]]


def test_partners_share_the_relation_or_the_event_but_never_both():
    before_win, after_win = Signature(("before",), ("win",)), Signature(("after",), ("win",))
    partners = Partners([before_win, before_win, after_win, Signature(("before",), ("vote",))])
    assert partners.positive(before_win, random.Random(0)) == 3
    assert partners.positive(after_win, random.Random(0)) is None
    assert partners.negatives(before_win) == [2]
