"""A pretrained base model, in a folder or on the hub."""

import json
import os
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any

from tokenizers import Tokenizer
from tokenizers.implementations.bert_wordpiece import BertWordPieceTokenizer
from tokenizers.implementations.byte_level_bpe import ByteLevelBPETokenizer

from closeread.encoder.config import EncoderConfig
from closeread.encoder.pretrained import Pretrained
from closeread.errors import ModelError
from closeread.runtime import hub
from closeread.storage import file_digest
from closeread.text.tokens import Vocabulary

_TOKENIZER_FILES = ("tokenizer.json", "vocab.txt", "vocab.json")
_WEIGHT_FILES = ("model.safetensors", "pytorch_model.bin")
OFFLINE_VARIABLE = "CLOSEREAD_MODELS"
INSTRUCTION_MODEL = "google/flan-t5-base"
# The commits that the shipped readers use. By name, these models mean the same files.
PINNED = {
    "FacebookAI/roberta-base": "e2da8e2f811d1448a5b465c236feacd80ffbac7b",
    "FacebookAI/roberta-large": "722cf37b1afa9454edce342e7895e588b6ff1d59",
    INSTRUCTION_MODEL: "7bcac572ce56db69c1ea7c8af255c5d7c9672fc2",
}
# The bases that readers, recipes and plans name. No folder that happens to be near can hide them.
_HUB_ONLY = {
    *PINNED,
    "allenai/longformer-base-4096",
    "distilbert/distilroberta-base",
    "google-bert/bert-base-uncased",
    "google-bert/bert-large-uncased",
    "sentence-transformers/all-MiniLM-L6-v2",
}


def bundled_base(root: Path, name: str) -> Path:
    """Where `download --to root` puts a base."""
    return root / "bases" / "--".join(Path(name).parts[-2:])


def find_bundled(name: str, model: Path | None = None) -> Path | None:
    """A copy that `download --to` made, beside `model` or where the variable points."""
    roots = [model.resolve().parent] if model else []
    if offline := os.environ.get(OFFLINE_VARIABLE):
        roots.append(Path(offline))
    return next((found for root in roots if (found := bundled_base(root, name)).is_dir()), None)


@dataclass(frozen=True)
class Base:
    name: str
    revision: str | None = None
    folder: Path | None = None
    digest: str | None = None  # of the weights that a model was trained on

    @classmethod
    def find(cls, name: str, revision: str | None = None, beside: Path | None = None) -> "Base":
        """Pins a hub model to the commit that its files come from."""
        if name not in _HUB_ONLY and (folder := hub.local_folder(name)):
            return cls(str(folder.resolve()), folder=folder)
        if bundled := find_bundled(name, beside):
            commit = revision or PINNED.get(name)
            return cls(name if commit else str(bundled.resolve()), commit, bundled)
        if revision is None and name in PINNED:
            return cls(name, PINNED[name])
        return cls(name, cls(name, revision).file("config.json").parent.name)

    @cached_property
    def identity(self) -> str:
        """The same for the same weights."""
        return self.revision or file_digest(self.weights_file())

    def optional_file(self, *filenames: str) -> Path | None:
        if self.folder is None:
            return hub.fetch(self.name, self.revision, filenames)
        return next((p for name in filenames if (p := self.folder / name).is_file()), None)

    def file(self, *filenames: str) -> Path:
        path = self.optional_file(*filenames)
        if path is None:
            raise ModelError(f"{self.folder or self.name} has no {' or '.join(filenames)}")
        return path

    def weights_file(self) -> Path:
        return self.file(*_WEIGHT_FILES)

    def files(self) -> list[Path]:
        """Everything that reading with this base needs, fetched if it is not here yet."""
        tokenizer = self.file(*_TOKENIZER_FILES)
        files = [self.file("config.json"), tokenizer, self.weights_file()]
        if tokenizer.name == "vocab.json":
            files.append(self.file("merges.txt"))
        if tokenizer.name == "vocab.txt" and (more := self.optional_file("tokenizer_config.json")):
            files.append(more)
        return files

    @cached_property
    def hub_config(self) -> dict[str, Any]:
        return read_json_object(self.file("config.json"))

    @cached_property
    def config(self) -> EncoderConfig:
        return EncoderConfig.from_hub_config(self.hub_config, self.name)

    def pretrained(self) -> Pretrained:
        path = self.weights_file()
        if self.digest and file_digest(path) != self.digest:
            raise ModelError(
                f"{path} is not the file that the model was trained on: it is damaged, "
                "half copied or changed. Delete it and fetch it again"
            )
        return Pretrained(path)

    @cached_property
    def vocabulary(self) -> Vocabulary:
        path = self.file(*_TOKENIZER_FILES)
        try:
            return Vocabulary(self._tokenizer(path))
        except ModelError:
            raise
        except Exception as error:  # The tokenizers library raises plain Exception.
            raise ModelError(f"{path} is damaged: {error}") from error

    def _tokenizer(self, path: Path) -> Tokenizer:
        if path.name == "tokenizer.json":
            return Tokenizer.from_file(str(path))
        if path.name == "vocab.json":
            merges = str(self.file("merges.txt"))
            return Tokenizer.from_str(ByteLevelBPETokenizer(str(path), merges).to_str())
        settings = self.optional_file("tokenizer_config.json")
        lowercase = read_json_object(settings).get("do_lower_case", True) if settings else True
        return Tokenizer.from_str(BertWordPieceTokenizer(str(path), lowercase=lowercase).to_str())


def read_json_object(path: Path) -> dict[str, Any]:
    try:
        content = json.loads(path.read_bytes())
    except (OSError, ValueError) as error:
        raise ModelError(f"{path} is damaged or unreadable: {error}") from error
    if not isinstance(content, dict):
        raise ModelError(f"{path} is damaged: expected a JSON object")
    return content
