"""The default choice network: a masked language model that scores each option at the blank."""

import torch
from torch import Tensor, nn
from torch.nn import functional

from closeread.encoder.network import Encoder

_RARITY_PACE = 3.0  # One number that has far to go, at a learning rate meant for matrices.


class WordHead(nn.Module):
    """The base's own language-model head, whose output weights are its word embeddings."""

    def __init__(self, encoder: Encoder) -> None:
        super().__init__()
        config = encoder.config
        self.word_transform = nn.Linear(config.width, config.width)
        self.word_norm = nn.LayerNorm(config.width, config.norm_epsilon)
        self.word_bias = nn.Parameter(torch.empty(config.vocabulary_size))
        self.requires_grad_(False)

    def forward(self, rows: Tensor, embeddings: Tensor) -> Tensor:
        rows = self.word_norm(functional.gelu(self.word_transform(rows)))
        return functional.linear(rows, embeddings, self.word_bias).float().log_softmax(-1)


class ClozeNetwork(nn.Module):
    """Freshly built, it gives the base model's own scores and no opinion on support."""

    def __init__(self, encoder: Encoder) -> None:
        super().__init__()
        self.encoder = encoder
        self.midway_layers = max(encoder.config.layers * 2 // 3, 1)
        self.words = WordHead(encoder)
        self.adjust = nn.Linear(encoder.config.width, 2)  # support, and a bonus for length
        nn.init.zeros_(self.adjust.weight)
        nn.init.zeros_(self.adjust.bias)
        self.rarity = nn.Parameter(torch.zeros(1))
        self.log_sharpness = nn.Parameter(torch.zeros(1))

    def forward(
        self, hidden: Tensor, *, blanks: Tensor, option_tokens: Tensor, midway: Tensor | None = None
    ) -> dict[str, Tensor]:
        """Each option's score, and a logit that the window bears on the question.

        Probabilities are taken over the whole vocabulary, so that windows can be compared.
        Given the output of the first `midway_layers`, it also scores the options from that.
        """
        depths = [hidden] if midway is None else [hidden, midway]
        rows = torch.stack([depth.index_select(0, blanks) for depth in depths])
        tokens = option_tokens.T.expand(len(depths), -1, -1)
        # Flat, or the exported graph would hold a transposed copy of the embeddings.
        chances = self.words(rows.flatten(0, 1), self.encoder.word_embeddings)
        chances = chances.unflatten(0, (len(depths), -1)).gather(2, tokens)
        support, length_bonus = self.adjust(rows[0].mean(0, keepdim=True)).float().unbind(1)
        length = torch.ones_like(chances[0, :, 0]).sum()
        # A language model favours common words, though an option is no likelier for being common.
        # Vocabularies are in order of frequency, so by Zipf's law log rank undoes that.
        log_rank = option_tokens.float().amax(1).log1p()
        # An option is as likely as its least likely token: the "and" of a stock phrase is no help.
        scores = (
            self.log_sharpness.exp() * chances.amin(1)
            + _RARITY_PACE * self.rarity * log_rank
            + length_bonus * length.log()
        )
        outputs = {"scores": scores[0], "support": support}
        if midway is not None:
            outputs["midway_scores"] = scores[1]
        return outputs | {"words": chances[0].mean(0)} if self.training else outputs
