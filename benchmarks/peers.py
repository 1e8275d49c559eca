"""The usual ways to run roberta-base, batched and sorted by length. Their heads are untrained."""

from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

BASE = "FacebookAI/roberta-base"
BATCH = 16
MINIMAL_SCRIPT = f"""
import sys, torch, transformers
transformers.logging.set_verbosity_error()
transformers.logging.disable_progress_bar()
torch.set_num_threads(int(sys.argv[3]))
tokenizer = transformers.AutoTokenizer.from_pretrained("{BASE}", local_files_only=True)
model = transformers.AutoModel.from_pretrained("{BASE}", local_files_only=True)
with torch.inference_mode():
    model(**tokenizer(sys.argv[2], open(sys.argv[1]).read(), return_tensors="pt"))
"""


def _load(kind: str, threads: int) -> tuple[Any, Any]:
    import torch
    import transformers

    transformers.logging.set_verbosity_error()
    transformers.logging.disable_progress_bar()
    torch.set_num_threads(threads)
    torch.set_grad_enabled(False)
    model = getattr(transformers, kind).from_pretrained(BASE).eval()
    return transformers.AutoTokenizer.from_pretrained(BASE), model


def _batches(tokenizer: Any, pairs: list[tuple[str, str]], tensors: str) -> Iterator[Any]:
    encoded = sorted(tokenizer(pairs)["input_ids"], key=len)
    for start in range(0, len(encoded), BATCH):
        yield tokenizer.pad({"input_ids": encoded[start : start + BATCH]}, return_tensors=tensors)


def paper_recipe(threads: int) -> Callable[[list[tuple[str, str]]], object]:
    """(a): transformers in fp32, one pass for each question and its passage."""
    tokenizer, model = _load("AutoModelForTokenClassification", threads)
    return lambda pairs: [model(**batch).logits for batch in _batches(tokenizer, pairs, "pt")]


def build_int8(folder: Path) -> None:
    """The model of (a), exported, fused and dynamically quantised by ONNX Runtime's own tools."""
    import torch
    from onnx import TensorProto
    from onnxruntime.quantization import quantize_dynamic
    from onnxruntime.transformers.optimizer import optimize_model

    tokenizer, model = _load("AutoModelForTokenClassification", 2)
    model.set_attn_implementation("eager")
    names = ["input_ids", "attention_mask"]
    example = tokenizer(
        ["A first text", "And one that is longer"], padding=True, return_tensors="pt"
    )
    torch.onnx.export(
        model,
        tuple(example[name] for name in names),
        folder / "plain.onnx",
        input_names=names,
        dynamic_axes={name: {0: "batch", 1: "tokens"} for name in names},
        dynamo=False,
    )
    fused = optimize_model(str(folder / "plain.onnx"), num_heads=12, hidden_size=768, opt_level=0)
    fused.save_model_to_file(str(folder / "fused.onnx"))
    options = {"DefaultTensorType": TensorProto.FLOAT}
    quantize_dynamic(folder / "fused.onnx", folder / "int8.onnx", extra_options=options)


def paper_recipe_int8(folder: Path, threads: int) -> Callable[[list[tuple[str, str]]], object]:
    """(b): the same model in ONNX Runtime int8."""
    import onnxruntime
    import transformers

    tokenizer = transformers.AutoTokenizer.from_pretrained(BASE)
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = threads
    session = onnxruntime.InferenceSession(folder / "int8.onnx", options)
    return lambda pairs: [session.run(None, dict(b)) for b in _batches(tokenizer, pairs, "np")]


def every_window(threads: int) -> Callable[[str, str], object]:
    """(c): the masked language model over each window, with its head at the mask alone."""
    tokenizer, model = _load("AutoModelForMaskedLM", threads)

    def read(text: str, question: str) -> object:
        ids = tokenizer(question.replace("@placeholder", "<mask>"))["input_ids"]
        body = tokenizer(text, add_special_tokens=False)["input_ids"]
        size = 511 - len(ids)
        windows = [[*ids, *body[i : i + size], ids[-1]] for i in range(0, len(body), size)]
        mask = ids.index(tokenizer.mask_token_id)
        batches = (
            tokenizer.pad({"input_ids": windows[i : i + 4]}, return_tensors="pt")
            for i in range(0, len(windows), 4)
        )
        return [model.lm_head(model.roberta(**b).last_hidden_state[:, mask]) for b in batches]

    return read
