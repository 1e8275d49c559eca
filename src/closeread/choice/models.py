"""The scorer for each kind of model that `--model` can name."""

from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

from tokenizers import Tokenizer, models, pre_tokenizers

from closeread.choice.cloze.scorer import ClozeScorer
from closeread.choice.cloze.settings import ClozeSettings
from closeread.choice.plain.encoding import PromptEncoding
from closeread.choice.plain.scorer import InstructionScorer
from closeread.choice.scoring import Scorer
from closeread.choice.thresholds import Thresholds
from closeread.errors import require_extra
from closeread.runtime.base import Base
from closeread.runtime.engine import Engine, Hardware, open_engine
from closeread.runtime.folder import SHIPPED, ModelFolder, shipped_names
from closeread.text.tokens import Vocabulary

if TYPE_CHECKING:
    from torch import nn

DEFAULT_MODEL = "choice"
INSTRUCTION = "instruction"
_OWN_ARCHITECTURES = ("bert", "roberta", "xlm-roberta")


def open_scorer(model: ModelFolder | Base, hardware: Hardware) -> Scorer:
    if isinstance(model, Base):
        return _untrained(model, hardware)
    if model.architecture == "cloze":
        base, settings = model.base, model.settings(ClozeSettings)
        engine = open_engine(model, hardware, _load_network)
        # A copy of the shipped model may be older than its thresholds.
        thresholds = Thresholds.of(SHIPPED / DEFAULT_MODEL if is_default(model) else model.path)
        return ClozeScorer(engine, base.vocabulary, settings, base.config.max_tokens, thresholds)
    if model.architecture == "seq2seq":
        return _instruction_scorer(model, word_counter(), hardware)
    require_extra("torch", f"The model in {model.path}", "torch")
    from closeread.choice.paper.scorer import WholeScorer
    from closeread.runtime.torch_engine import Placed

    return WholeScorer(Placed(_load_network(model), hardware), word_counter())


def is_default(model: ModelFolder | Base) -> bool:
    """By content, so that a copy made by `download --to` behaves as the original does."""
    if isinstance(model, Base) or DEFAULT_MODEL not in shipped_names():
        return False
    return model.fingerprint == ModelFolder.open(SHIPPED / DEFAULT_MODEL).fingerprint


def shipped_instruction_scorer(
    vocabulary: Vocabulary, hardware: Hardware, beside: Path | None
) -> Scorer:
    """Its base is looked for `beside` a model folder too, where `download --to` puts it."""
    model = replace(ModelFolder.open(SHIPPED / INSTRUCTION), beside=beside)
    return _instruction_scorer(model, vocabulary, hardware)


def _instruction_scorer(model: ModelFolder, vocabulary: Vocabulary, hardware: Hardware) -> Scorer:
    engine = open_engine(model, hardware, _load_network)
    encoding = PromptEncoding(model.base)
    return InstructionScorer(engine, encoding, vocabulary, Thresholds.of(model.path))


def _load_network(model: ModelFolder) -> "nn.Module":
    from closeread.choice.building import load_network

    return load_network(model)


def _untrained(base: Base, hardware: Hardware) -> Scorer:
    require_extra("torch", f"Reading with the untrained model {base.name}", "torch", "transformers")
    engine: Engine
    if base.hub_config.get("model_type") in _OWN_ARCHITECTURES:
        from closeread.choice.building import cloze_network
        from closeread.runtime.torch_engine import TorchEngine

        engine, max_tokens = TorchEngine(cloze_network(base, {}), hardware), base.config.max_tokens
    else:
        from closeread.choice.cloze.hub_models import MaskedModelEngine

        engine = MaskedModelEngine(base, hardware)
        max_tokens = base.hub_config.get("max_position_embeddings", 512) - 2
    return ClozeScorer(engine, base.vocabulary, ClozeSettings(), max_tokens)


def word_counter() -> Vocabulary:
    """One token a word, to cut windows for a model whose own tokens don't matter to that."""
    names = ("<unk>", "<s>", "</s>", "<mask>")
    tokenizer = Tokenizer(models.WordLevel({name: i for i, name in enumerate(names)}, "<unk>"))
    tokenizer.pre_tokenizer = pre_tokenizers.Whitespace()
    return Vocabulary(tokenizer)
