"""The paper's three losses (eq. 9-13), and those of the default model's further heads."""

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


def contrastive_loss(relations: Tensor, positives: Tensor, negatives: Tensor) -> Tensor:
    """Eq. 13, summed. `negatives[i, j]` is 1 where question j is a negative of question i.

    With no negatives the ratio is 1, so a question adds 0.
    """
    relations = functional.normalize(relations, dim=-1)
    near = (relations * functional.normalize(positives, dim=-1)).sum(-1)
    far = (uniform_over(negatives) * (relations @ relations.T).float().exp()).sum(-1)
    return ((near.exp() + far).log() - near).sum()


def pair_loss(logits: Tensor, linked: Tensor, known: Tensor) -> Tensor:
    """Pushes each row's linked pairs above 0 and its other known pairs below (Su et al. 2022).

    Unlike a loss for each pair, it is not swamped by the many that are not linked.
    """
    above = torch.where(known & linked, -logits, MASKED).logsumexp(-1)
    below = torch.where(known & ~linked, logits, MASKED).logsumexp(-1)
    return (functional.softplus(above) + functional.softplus(below)).sum()


def any_of_loss(logits: Tensor, allowed: Tensor) -> Tensor:
    """-log of the probability of the allowed classes together. Rows with none are unlabelled."""
    within = torch.where(allowed > 0, logits, MASKED).logsumexp(-1)
    return ((logits.logsumexp(-1) - within) * allowed.amax(-1)).sum()


def order_loss(logits: Tensor, targets: Tensor) -> Tensor:
    """Cross-entropy against targets that carry each row's weight."""
    return -(targets * logits.log_softmax(-1)).sum()
