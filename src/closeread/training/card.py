"""The card that `train` writes beside a model."""

import json
from collections.abc import Mapping
from typing import Any

from closeread.runtime.base import Base
from closeread.training.checkpoints import Progress
from closeread.training.data import RunData


def model_card(
    *,
    recipe: str,
    values: Mapping[str, Any],
    base: Base | None,
    data: RunData,
    progress: Progress,
    scores: Mapping[str, float],
) -> str:
    origin = "no pretrained encoder"
    if base:
        origin = f"`{base.name}`" + (f" at revision `{base.revision}`" if base.revision else "")
    files = [
        f"| {part} | `{name}` | `{digest[:12]}` |"
        for part, sources in data.sources.items()
        for name, digest in sources
    ]
    held_out = "" if data.sources["dev"] else ", held out of the training files"
    lines = [
        f"# A closeread model from the `{recipe}` recipe",
        "",
        f"Built on {origin}. These weights, of step {progress.step}, did best on validation.",
        "Pass this folder to `--model`. The data's and the encoder's licences apply to it.",
        "",
        "## Validation scores",
        "",
        f"| {' | '.join(scores)} |",
        f"|{' --- |' * len(scores)}",
        f"| {' | '.join(map(str, scores.values()))} |",
        "",
        "## Data",
        "",
        f"{len(data.train)} examples for training, and {len(data.dev)} for validation{held_out}.",
        "",
        "| part | file | digest |",
        "| --- | --- | --- |",
        *files,
        "",
        "## Recipe",
        "",
        "```toml",
        *(f"{key} = {json.dumps(value)}" for key, value in values.items()),
        "```",
    ]
    return "\n".join(lines) + "\n"
