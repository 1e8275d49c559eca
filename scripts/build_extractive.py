"""Rebuild the shipped `extractive` model from deepset/roberta-base-squad2. Needs the torch extra.

    python scripts/build_extractive.py [--rank N] [--out FOLDER]

That model is roberta-base fine-tuned, so it is stored as its difference from roberta-base. Each
linear map's difference is cut to the few directions in which it moves the map's output most.
"""

import argparse
from collections import defaultdict
from itertools import cycle
from pathlib import Path

import numpy as np
import torch
from safetensors.numpy import save
from safetensors.torch import load_file

from closeread.arrays import Arrays
from closeread.datasets.marked import read_marked
from closeread.encoder.network import AdaptedLinear, Encoder, as_tensors
from closeread.encoder.settings import EncoderSettings
from closeread.encoder.weights import load_pretrained, load_trained, trainable_parameters
from closeread.extractive.network import ExtractiveNetwork, extractive_network
from closeread.extractive.reader import MODEL, encode
from closeread.runtime.base import Base
from closeread.runtime.export import export
from closeread.runtime.folder import CARD, SHIPPED, WEIGHTS, write_model
from closeread.runtime.packing import packed, unpacked
from closeread.runtime.torch_engine import OneSequence

BASE = "FacebookAI/roberta-base"
SOURCE = Base("deepset/roberta-base-squad2", "adc3b06f79f797d1c575d5479d6f5efe54a9e3b4")
PASSAGES = Path(__file__).parents[1] / "data" / "passages"
PASSAGES_A_FILE = 6
FORMS = (
    "When was {}?",
    "Who {}?",
    "Why did {}?",
    "Where was {}?",
    "How long after {}?",
    "What {}?",
)


def examples(base: Base) -> list[Arrays]:
    """Passages of every kind, each with a rough question. They need no answers."""
    found, forms = [], cycle(FORMS)
    for file in sorted(PASSAGES.glob("*.txt")):
        for passage in list(read_marked(file.read_text("utf-8"), file.name))[:PASSAGES_A_FILE]:
            named = next((name for event in passage.marked for name in event.names), "it happen")
            ids = base.vocabulary.tokenize(passage.text).ids
            found.append(encode(base.vocabulary, next(forms).format(named), ids)[0])
    return found


def network(base: Base, rank: int) -> ExtractiveNetwork:
    return extractive_network(base, EncoderSettings(adapter_rank=rank)).eval()


def tuned_network(base: Base) -> ExtractiveNetwork:
    tuned = ExtractiveNetwork(Encoder(base.config))
    load_pretrained(tuned.encoder, SOURCE.pretrained())
    head = load_file(SOURCE.weights_file())
    tuned.span.load_state_dict({part: head[f"qa_outputs.{part}"] for part in ("weight", "bias")})
    return tuned.eval()


def compress(tuned: ExtractiveNetwork, base: Base, inputs: list[Arrays], rank: int) -> Arrays:
    """The weights of `network(base, rank)` that come nearest to `tuned` on `inputs`."""
    linears = {n: m for n, m in tuned.named_modules() if isinstance(m, AdaptedLinear)}
    seen = defaultdict(list)
    hooks = [
        linear.register_forward_pre_hook(lambda _, rows, name=name: seen[name].append(rows[0]))
        for name, linear in linears.items()
    ]
    for one in inputs:
        OneSequence(tuned)(as_tensors(one, torch.device("cpu")))
    for hook in hooks:
        hook.remove()
    weights, pretrained = dict(tuned.named_parameters()), base.pretrained()
    torch.manual_seed(0)
    for name, linear in linears.items():
        rows = torch.cat(seen.pop(name))
        original = pretrained[f"{name.removeprefix('encoder.')}.weight"]
        change = linear.weight - torch.from_numpy(original)
        mean = rows.mean(0)
        up = torch.svd_lowrank((rows - mean) @ change.T, q=rank + 16, niter=3)[2][:, :rank]
        down = up.T @ change
        # What is cut off still moves the average output, and the bias can do that.
        bias = linear.bias + (change - up @ down) @ mean
        weights |= {f"{name}.up": up, f"{name}.down": down, f"{name}.bias": bias}
    kept = trainable_parameters(network(base, rank))
    return {name: np.ascontiguousarray(weights[name].detach().numpy()) for name in kept}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rank", type=int, default=16)
    parser.add_argument("--out", type=Path, default=SHIPPED / MODEL)
    options = parser.parse_args()
    torch.set_grad_enabled(False)
    base = Base.find(BASE)
    inputs = examples(base)
    stored = packed(compress(tuned_network(base), base, inputs, options.rank))
    adapted = network(base, options.rank)
    load_trained(adapted, unpacked(stored), SOURCE.name)
    write_model(
        options.out,
        architecture="extractive",
        settings={"adapter_rank": options.rank},
        base=base,
        files={WEIGHTS: save(stored), **export(adapted, inputs[::2])},
        card=(SHIPPED / MODEL / CARD).read_text("utf-8"),
    )


if __name__ == "__main__":
    main()
