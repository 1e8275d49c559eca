"""Any masked language model, run through transformers."""

import torch
import transformers

from closeread.arrays import Arrays, Floats
from closeread.errors import ModelError
from closeread.runtime.base import Base
from closeread.runtime.engine import Hardware
from closeread.runtime.torch_engine import Placed


def _load(base: Base, hardware: Hardware) -> Placed:
    """From the files that `base` has fetched, so that transformers never asks the hub."""
    base.file("config.json")
    transformers.logging.set_verbosity_error()
    transformers.logging.disable_progress_bar()
    try:
        model, report = transformers.AutoModelForMaskedLM.from_pretrained(
            base.weights_file().parent,
            local_files_only=True,
            dtype=torch.float32,
            output_loading_info=True,
        )
    except (OSError, ValueError, RuntimeError) as error:
        raise ModelError(f"can't load {base.name}: {str(error).splitlines()[0]}") from error
    if missing := sorted(report["missing_keys"]):
        raise ModelError(f"{base.name} has no weight '{missing[0]}': it is not this kind of model")
    return Placed(model, hardware)


class MaskedModelEngine:
    """The cloze network's inputs and outputs, over an architecture that this package lacks."""

    def __init__(self, base: Base, hardware: Hardware) -> None:
        self.placed = _load(base, hardware)

    def __call__(self, inputs: Arrays) -> dict[str, Floats]:
        ids = torch.from_numpy(inputs["ids"]).to(self.placed.device)
        with self.placed.running():
            logits = self.placed.module(input_ids=ids[None]).logits[0, inputs["blanks"]]
        chances = logits.float().log_softmax(-1).cpu()
        scores = chances.gather(1, torch.from_numpy(inputs["option_tokens"].T)).amin(0)
        return {"scores": scores.numpy(), "support": torch.zeros(1).numpy()}
