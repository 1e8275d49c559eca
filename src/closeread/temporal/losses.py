"""The paper's three losses (eq. 9-13), and those of the default model's further heads."""

import math

import torch
from torch import Tensor
from torch.nn import functional

from closeread.encoder.attention import MASKED
from closeread.temporal.heads import uniform_over


def answer_loss(
    logits: Tensor, answers: Tensor, counted: Tensor, events: Tensor, event_weight: float
) -> Tensor:
    """Eq. 9, summed over [questions, words]. Words that are events weigh `event_weight`."""
    weights = counted * (1 + (event_weight - 1) * events)
    return functional.binary_cross_entropy_with_logits(logits, answers, weights, reduction="sum")


def attention_loss(logits: Tensor, silver: Tensor) -> Tensor:
    """Eq. 10 and 12, summed over questions. One with no silver token adds nothing."""
    return -(uniform_over(silver) * logits.log_softmax(-1)).sum()


def contrastive_loss(relation: Tensor, positive: Tensor, negatives: Tensor) -> Tensor:
    """Eq. 13 for one question. With no negatives the ratio is 1, so the loss is 0."""
    if not len(negatives):
        return relation.new_zeros(())
    near = functional.cosine_similarity(relation, positive, dim=-1)
    far = functional.cosine_similarity(relation[None], negatives, dim=-1)
    return torch.logaddexp(near, far.logsumexp(0) - math.log(len(negatives))) - near


def any_of_loss(logits: Tensor, allowed: Tensor) -> Tensor:
    """-log of the probability of the allowed classes together. Rows with none are unlabelled."""
    within = torch.where(allowed > 0, logits, MASKED).logsumexp(-1)
    return ((logits.logsumexp(-1) - within) * allowed.amax(-1)).sum()


def order_loss(logits: Tensor, targets: Tensor) -> Tensor:
    """Cross-entropy against [words, words, 3] targets that carry each pair's weight."""
    return -(targets * logits.log_softmax(-1)).sum()
