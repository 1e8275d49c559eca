"""Three ways for int8 to go wrong, measured on the real inputs of roberta-base's linear maps.

Usage: python benchmarks/int8_faults.py
"""

import numpy as np
import onnxruntime
import torch
from onnx import TensorProto, helper, numpy_helper

from closeread.choice.building import cloze_network
from closeread.encoder.inputs import pack
from closeread.encoder.network import AdaptedLinear, Batch
from closeread.runtime.base import Base
from closeread.runtime.filling import quantise
from closeread.runtime.int8_graph import calibrate, int8_linear
from closeread.samples import SAMPLES


def run(nodes: list, constants: dict[str, np.ndarray], rows: np.ndarray) -> np.ndarray:
    ends = [[helper.make_tensor_value_info(name, TensorProto.FLOAT, None)] for name in "xy"]
    values = [numpy_helper.from_array(array, name) for name, array in constants.items()]
    graph = helper.make_graph(nodes, "map", *ends, values)
    opsets = [helper.make_opsetid("", 21), helper.make_opsetid("com.microsoft", 1)]
    model = helper.make_model(graph, opset_imports=opsets, ir_version=10)
    onnxruntime.set_default_logger_severity(3)
    return onnxruntime.InferenceSession(model.SerializeToString()).run(None, {"x": rows})[0]


def one_scale(weight: np.ndarray, levels: int, rows: np.ndarray) -> np.ndarray:
    """ONNX Runtime's dynamic quantisation: one activation scale for the whole batch."""
    scales = np.abs(weight).max(axis=1) / levels
    constants = {"w": np.rint(weight.T / scales).astype(np.int8), "s": scales}
    node = helper.make_node("DynamicQuantizeMatMul", ["x", "w", "s"], ["y"], domain="com.microsoft")
    return run([node], constants, rows)


def token_scales(name: str, weight: np.ndarray, smoothing: list, rows: np.ndarray) -> np.ndarray:
    arrays = [*quantise(weight, np.zeros(len(weight), np.float32), *smoothing), *smoothing]
    parts = (f"{name}.{part}" for part in ("levels", "scales", "bias", "centre", "gain"))
    return run(int8_linear(name, "x", "y"), dict(zip(parts, arrays, strict=True)), rows)


def main() -> None:
    base = Base.find("FacebookAI/roberta-base")
    encoder, vocabulary = (
        cloze_network(base, {}).encoder.eval().requires_grad_(False),
        base.vocabulary,
    )
    batches = [
        Batch.of(
            [pack([vocabulary.start, *vocabulary.encode(s.text)[:100], vocabulary.separator])],
            torch.device("cpu"),
        )
        for s in SAMPLES
    ]
    linears = {n: m for n, m in encoder.named_modules() if isinstance(m, AdaptedLinear)}
    found = calibrate(encoder, linears, batches[:1])
    seen: dict[str, list[np.ndarray]] = {name: [] for name in linears}
    for name, linear in linears.items():
        linear.register_forward_pre_hook(lambda _, x, name=name: seen[name].append(x[0].numpy()))
    for batch in batches[1:]:
        encoder(batch)

    errors, moved = {}, {}
    for name, (rows, neighbour) in seen.items():
        weight = linears[name].weight.numpy()
        smooth = [found[f"{name}.{part}"].astype(np.float32) for part in ("centre", "gain")]
        plain = [np.zeros_like(smooth[0]), np.ones_like(smooth[1])]
        ways = {
            "one scale, 8-bit weights": (one_scale, weight, 127),
            "one scale, 7-bit weights": (one_scale, weight, 63),
            "a scale a token, pairs bounded": (token_scales, name, weight, plain),
            "the same, outliers smoothed (ours)": (token_scales, name, weight, smooth),
        }
        exact = rows @ weight.T
        size = np.linalg.norm(exact - exact.mean(axis=0))
        for way, (multiply, *given) in ways.items():
            alone = multiply(*given, rows)
            together = multiply(*given, np.concatenate([rows, neighbour]))[: len(rows)]
            errors.setdefault(way, []).append(np.linalg.norm(alone - exact) / size)
            moved.setdefault(way, []).append(not np.array_equal(alone, together))
    print(f"{'':<36}{'mean error %':>13}{'worst %':>9}{'maps a neighbour changes':>26}")
    for way, some in errors.items():
        changed = f"{sum(moved[way])} of {len(some)}"
        print(f"{way:<36}{100 * np.mean(some):>13.1f}{100 * max(some):>9.1f}{changed:>26}")


if __name__ == "__main__":
    main()
