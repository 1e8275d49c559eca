"""How the choice paper's reader learns, beside the same input in plain transformers.

python benchmarks/marked_reader.py DATA --set score_at=option --rates 3e-5 1e-5
python benchmarks/marked_reader.py DATA --plain                # AutoModel and a linear scorer
python benchmarks/marked_reader.py DATA --overfit 200          # scored on the rows it learns

DATA holds ReCAM's files. Scores are on rows held out of the training files, never on dev, and
nothing is saved. Each epoch prints one line. On a CPU, an encoder with adapters runs in int8.
"""

import argparse
import json
import random
import sys
import time
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import torch
from torch import Tensor, nn
from torch.nn.attention import SDPBackend, sdpa_kernel
from torch.nn.utils.rnn import pad_sequence

from closeread.choice.building import marked_network
from closeread.choice.paper.marked import MARKERS, encode_chunks
from closeread.choice.paper.whole import WholeItem, WholeItemNetwork
from closeread.datasets.loading import load_examples
from closeread.runtime.base import Base
from closeread.training.recipe import parse_overrides
from closeread.training.split import hold_out
from closeread.training.whole import WholeItemTask, WholeTraining, shortened

_LOG_EVERY = 40  # steps


class PlainReader(WholeItemNetwork):
    """Shares only the token ids with our reader. Compare it with attention=full max_tokens=512."""

    def __init__(self, name: str, base: Base) -> None:
        from transformers import AutoModel

        super().__init__()
        self.base, self.model = base, AutoModel.from_pretrained(name)
        size, words = self.model.config.vocab_size, base.vocabulary
        self.model.resize_token_embeddings(size + len(MARKERS), mean_resizing=False)
        self.marker_ids = [words.start, words.separator, *range(size + 2, size + len(MARKERS))]
        self.score = nn.Linear(self.model.config.hidden_size, 1, bias=False)
        self.tokens: dict[str, Any] = {}

    def remember(self, item: WholeItem) -> None:
        self.tokens |= {text: self.base.vocabulary.tokenize(text).ids for text in item.passages}

    def forward(self, items: Sequence[WholeItem]) -> list[Tensor]:
        rows, counts = [], []
        for passages, question, options in items:
            context = [self.tokens[text] for text in passages]
            limit = self.base.config.max_tokens
            chunks = encode_chunks(self.base.vocabulary, context, question, options, limit)
            for one in chunks.sequences:
                ids = [self.marker_ids[-1 - i] if i < 0 else i for i in one.ids.tolist()]
                rows.append(torch.tensor(ids))
            counts.append((len(chunks.sequences), len(options)))
        pad = self.model.config.pad_token_id
        padded = pad_sequence(rows, batch_first=True, padding_value=pad).to(self.model.device)
        with sdpa_kernel([SDPBackend.EFFICIENT_ATTENTION, SDPBackend.MATH]):
            hidden = self.model(input_ids=padded, attention_mask=padded != pad).last_hidden_state
        scores = self.score(hidden[padded == self.marker_ids[MARKERS.index("<ent>")]])[:, 0]
        parts = scores.split([chunks * options for chunks, options in counts])
        return [part.view(shape).mean(0) for part, shape in zip(parts, counts, strict=True)]


def learn(task: WholeItemTask, rate: float, epochs: int, deadline: float) -> None:
    """The paper's optimiser, with a tenth of the steps as warm-up and then a linear decay."""
    device = torch.device("cuda" if torch.cuda.is_available() else "cpu")
    parameters = [p for p in task.to(device).parameters() if p.requires_grad]
    optimizer = torch.optim.AdamW(parameters, rate, (0.9, 0.98), weight_decay=0.01, fused=True)
    batches, rng, started = task.groups(), random.Random(1), time.monotonic()
    steps = epochs * len(batches)
    schedule = torch.optim.lr_scheduler.LambdaLR(
        optimizer, lambda step: min((step + 1) / (0.1 * steps), (1 - step / steps) / 0.9)
    )
    for epoch in range(epochs):
        task.train()
        losses = []
        for batch in rng.sample(batches, len(batches)):
            with torch.autocast(device.type, torch.bfloat16, enabled=device.type == "cuda"):
                loss = task(batch, rng)["choice"]
            loss.backward()
            nn.utils.clip_grad_norm_(parameters, 1.0)
            optimizer.step()
            optimizer.zero_grad()
            schedule.step()
            losses.append(loss.detach())
            if len(losses) % _LOG_EVERY == 0:
                recent = torch.stack(losses[-_LOG_EVERY:]).mean()
                print(f"step {len(losses)}: loss {recent:.3f}", file=sys.stderr, flush=True)
            if time.monotonic() > deadline:
                break
        with torch.no_grad():
            row = {"rate": rate, "epoch": round(epoch + len(losses) / len(batches), 2)}
            row["loss"] = round(torch.stack(losses).mean().item(), 3)
            row["accuracy"] = task.eval().validate()["accuracy"]
        print(json.dumps(row | {"seconds": round(time.monotonic() - started)}), flush=True)
        if time.monotonic() > deadline:
            return


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    add = parser.add_argument
    add("data", type=Path)
    add("--encoder", default="FacebookAI/roberta-base")
    add("--plain", action="store_true", help="transformers' model, on chunks")
    add("--set", nargs="+", default=[], metavar="KEY=VALUE", help="our reader's settings")
    add("--shuffle-options", action="store_true")
    add("--rates", nargs="+", type=float, default=[3e-5], help="tried in turn")
    add("--epochs", type=int, default=4)
    add("--batch-size", type=int, default=32)
    add("--words", type=int, help="keep only so many of each article's, for a quick run")
    add("--rows", type=int, help="learn only so many")
    add("--overfit", type=int, metavar="ROWS", help="learn and score so many rows")
    add("--seconds", type=float, default=float("inf"), help="stop after this long")
    given = parser.parse_args()
    deadline = time.monotonic() + given.seconds

    files = sorted(given.data.glob("[Tt]ask*[123][-_]tr*.jsonl"))
    items: list[Any] = [item for path in files for item in load_examples(path)]
    train, held = hold_out(items, 0.07, lambda item: item.passages)
    if given.rows:
        train = random.Random(1).sample(train, given.rows)
    if given.overfit:
        train = held = random.Random(1).sample(train, given.overfit)
    if given.words is not None:
        train, held = ([shortened(item, given.words) for item in some] for some in (train, held))
    print(f"{len(train)} rows to learn, {len(held)} to score: {vars(given)}", flush=True)
    base, values = Base.find(given.encoder), parse_overrides(given.set)
    training = WholeTraining(shuffle_options=given.shuffle_options, length_group=given.batch_size)
    for rate in given.rates:
        if time.monotonic() > deadline:
            break
        torch.manual_seed(1)
        network = PlainReader(given.encoder, base) if given.plain else marked_network(base, values)
        if values.get("adapter_rank") and not torch.cuda.is_available():
            network.encoder.use_int8()
        task = WholeItemTask(network=network, settings={}, train=train, dev=held, training=training)
        learn(task, rate, given.epochs, deadline)


if __name__ == "__main__":
    main()
