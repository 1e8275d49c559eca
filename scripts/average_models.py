"""Average the weights of runs that began from one model with one seed, so that they line up.

The result has the first run's settings and card, and no graphs: export_temporal.py adds those.

Usage: python scripts/average_models.py RUN RUN [RUN ...] --out FOLDER
"""

import argparse
from pathlib import Path

import numpy as np
from safetensors.numpy import save

from closeread.errors import CloseReadError, InputError
from closeread.runtime.folder import CARD, WEIGHTS, ModelFolder, write_model
from closeread.runtime.packing import packed


def average(models: list[ModelFolder], out: Path) -> None:
    first, weights = models[0], [model.weights() for model in models]
    shapes = [{name: values.shape for name, values in one.items()} for one in weights]
    for model, own in zip(models, shapes, strict=True):
        if own != shapes[0] or model.base_record != first.base_record:
            raise InputError(f"{model.path} has another network than {first.path}")
    mean = {
        name: np.mean([one[name] for one in weights], 0, np.float32).astype(np.float16)
        for name in shapes[0]
    }
    write_model(
        out,
        architecture=first.architecture,
        settings=first.values,
        base=first.base,
        files={WEIGHTS: save(packed(mean))},
        card=(first.path / CARD).read_text("utf-8"),
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("runs", type=Path, nargs="+")
    parser.add_argument("--out", type=Path, required=True)
    arguments = parser.parse_args()
    try:
        if arguments.out.exists():
            raise InputError(f"{arguments.out} exists already")
        average([ModelFolder.open(path) for path in arguments.runs], arguments.out)
    except CloseReadError as error:
        parser.error(str(error))


if __name__ == "__main__":
    main()
