"""A pretrained checkpoint's weights under this package's names, as NumPy arrays."""

import json
import re
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import numpy as np
from safetensors import SafetensorError, safe_open

from closeread.arrays import Floats
from closeread.errors import ModelError, require_extra

_PROJECTIONS = ("query", "key", "value")
# Several sources are concatenated; "|" separates the spellings of different architectures.
_SOURCES = {
    "word_embeddings": ["embeddings.word_embeddings.weight"],
    "position_embeddings": ["embeddings.position_embeddings.weight"],
    "type_embeddings": ["embeddings.token_type_embeddings.weight"],
    "embedding_norm": ["embeddings.LayerNorm"],
    "query_key_value": [f"attention.self.{name}" for name in _PROJECTIONS],
    "global_query_key_value": [f"attention.self.{name}_global" for name in _PROJECTIONS],
    "attention_output": ["attention.output.dense"],
    "attention_norm": ["attention.output.LayerNorm"],
    "expand": ["intermediate.dense"],
    "contract": ["output.dense"],
    "output_norm": ["output.LayerNorm"],
    "word_transform": ["lm_head.dense|cls.predictions.transform.dense"],
    "word_norm": ["lm_head.layer_norm|cls.predictions.transform.LayerNorm"],
    "word_bias": ["lm_head.bias|cls.predictions.bias"],
}
_NAME = re.compile(r"(?:layers\.(?P<layer>\d+)\.)?(?P<part>\w+)(?P<suffix>\.weight|\.bias)?")


class Pretrained:
    """Reads one weight at a time, so that the whole checkpoint is never in memory twice."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self._pickled = _load_pickled(path) if path.suffix == ".bin" else None
        if self._pickled is not None:
            keys = list(self._pickled)
        else:
            with self._open() as stored:
                keys = stored.keys()
        self._keys = {_modern(key): key for key in keys}

    def _open(self) -> Any:
        try:
            return safe_open(self.path, framework="np")
        except (SafetensorError, OSError) as error:
            raise ModelError(f"{self.path} is damaged ({error}): delete it and retry") from error

    def __getitem__(self, name: str) -> Floats:
        if name in self._keys:  # A network may keep the checkpoint's own names.
            return self._read([name])
        if (
            name.endswith(".bias")
            and (weight := name.removesuffix("bias") + "weight") in self._keys
        ):
            return np.zeros(len(self._read([weight])), np.float32)  # T5's maps have no bias.
        match = _NAME.fullmatch(name)
        if match is None or match["part"] not in _SOURCES:
            raise ModelError(f"the weight '{name}' is neither in the model nor in its base")
        prefix = f"encoder.layer.{match['layer']}." if match["layer"] else ""
        parts = [
            self._read([prefix + one + (match["suffix"] or "") for one in source.split("|")])
            for source in _SOURCES[match["part"]]
        ]
        return np.concatenate(parts) if len(parts) > 1 else parts[0]

    def rows(self, name: str, numbers: Sequence[int]) -> Floats:
        """Some rows of a matrix outside the layers, without reading the rest where that can be."""
        key = self._keys.get(_SOURCES[name][0])
        if key and self._pickled is None:
            with self._open() as stored:
                matrix = stored.get_slice(key)
                if matrix.get_dtype() != "BF16":
                    return np.concatenate([matrix[n : n + 1] for n in numbers], dtype=np.float32)
        return self[name][list(numbers)]

    def _read(self, spellings: list[str]) -> Floats:
        key = next((self._keys[one] for one in spellings if one in self._keys), None)
        if key is None:
            raise ModelError(f"{self.path} has no weight '{spellings[0]}'")
        if self._pickled is not None:
            return np.asarray(self._pickled[key].float().numpy(), np.float32)
        with self._open() as stored:
            if stored.get_slice(key).get_dtype() == "BF16":
                return _read_bfloat16(self.path, key)
            return np.asarray(stored.get_tensor(key), np.float32)


def _read_bfloat16(path: Path, key: str) -> Floats:
    """NumPy has no such type, but it is the upper half of a float32."""
    with path.open("rb") as file:
        entry = json.loads(file.read(int.from_bytes(file.read(8), "little")))[key]
        start, end = entry["data_offsets"]
        halves = np.fromfile(file, "<u2", count=(end - start) // 2, offset=start)
    return (halves.astype(np.uint32) << 16).view(np.float32).reshape(entry["shape"])


def _modern(key: str) -> str:
    key = re.sub(r"^(?:bert|roberta|longformer)\.", "", key)
    return key.replace("Norm.gamma", "Norm.weight").replace("Norm.beta", "Norm.bias")


def _load_pickled(path: Path) -> dict[str, Any]:
    """Some bases, Longformer among them, were published without safetensors."""
    require_extra("torch", f"Reading {path.name}", "torch")
    import torch

    try:
        return dict(torch.load(path, map_location="cpu", weights_only=True))
    except Exception as error:
        raise ModelError(f"{path} is damaged or holds more than weights") from error
