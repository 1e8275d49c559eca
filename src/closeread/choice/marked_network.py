"""The paper's Longformer reader, and with full attention its chunked BERT baseline."""

from collections.abc import Sequence

import torch
from torch import Tensor, nn
from torch.nn import functional

from closeread.choice.marked import MARKERS, encode_chunks
from closeread.choice.whole import WholeItemNetwork
from closeread.encoder.network import Batch, Encoder
from closeread.text.tokens import Vocabulary


class MarkedNetwork(WholeItemNetwork):
    def __init__(self, encoder: Encoder, vocabulary: Vocabulary, max_tokens: int) -> None:
        super().__init__()
        self.encoder, self.vocabulary = encoder, vocabulary
        self.max_tokens = min(max_tokens, encoder.config.max_tokens)
        self.markers = nn.Parameter(torch.randn(len(MARKERS), encoder.config.width) * 0.02)
        self.score = nn.Linear(encoder.config.width, 1, bias=False)

    def forward(self, passages: Sequence[str], question: str, options: Sequence[str]) -> Tensor:
        chunks = encode_chunks(self.vocabulary, passages, question, options, self.max_tokens)
        candidates = []
        for sequence in chunks.sequences:
            batch = Batch.of([sequence], self.encoder.device)
            words = torch.where(
                batch.ids[:, None] < 0,
                functional.embedding((-1 - batch.ids).clamp(min=0), self.markers),
                functional.embedding(batch.ids.clamp(min=0), self.encoder.word_embeddings),
            )
            places = torch.from_numpy(sequence.trunk + chunks.candidates)
            candidates.append(self.encoder(batch, words)[places])
        logits: Tensor = self.score(torch.stack(candidates).mean(0))[:, 0]  # eq. 6
        return logits
