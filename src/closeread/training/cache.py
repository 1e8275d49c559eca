"""The output of an encoder's frozen layers, computed once for each sequence and kept on disk."""

import hashlib
from collections.abc import Sequence
from pathlib import Path

import numpy as np
import torch
from torch import Tensor

from closeread.encoder.inputs import Packed
from closeread.encoder.network import Batch, Encoder
from closeread.storage import write_atomically

_CACHE_VERSION = 1


class CachedEncoder:
    def __init__(self, encoder: Encoder, folder: Path | None, identity: str) -> None:
        """`identity` names the base's weights, so that runs can share a folder safely."""
        self.encoder = encoder
        self.folder = folder if encoder.frozen_layers else None
        self.identity = f"{_CACHE_VERSION} {identity} {encoder.frozen_layers}".encode()

    def __call__(self, sequences: Sequence[Packed]) -> list[Tensor]:
        """The encoded tokens of each sequence."""
        batch = Batch.of(sequences, self.encoder.device)
        rows = self.encoder.upper(self.lower(sequences, batch), batch.layouts)
        return list(rows.split([len(sequence.ids) for sequence in sequences]))

    def lower(self, sequences: Sequence[Packed], batch: Batch) -> Tensor:
        """The frozen layers' output. `batch` holds the same sequences."""
        if self.folder is None:
            return self.encoder.lower(batch)
        return self._lower(sequences, self.folder)

    def _lower(self, sequences: Sequence[Packed], folder: Path) -> Tensor:
        parts = []
        for sequence in sequences:
            key = hashlib.sha256(
                b"".join(
                    [self.identity, *map(bytes, (sequence.ids, sequence.positions, sequence.types))]
                )
            )
            path = folder / f"{key.hexdigest()[:32]}.f16"
            shape = (len(sequence.ids), self.encoder.config.width)
            if not path.is_file() or path.stat().st_size != 2 * shape[0] * shape[1]:
                with torch.no_grad():
                    hidden = self.encoder.lower(Batch.of([sequence], self.encoder.device))
                folder.mkdir(parents=True, exist_ok=True)
                write_atomically(path, hidden.half().cpu().numpy().tobytes(), durable=False)
            parts.append(np.fromfile(path, np.float16).reshape(shape))
        return torch.from_numpy(np.concatenate(parts)).to(self.encoder.device).float()
