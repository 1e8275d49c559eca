"""The temporal network's time by kind of operator, from ONNX Runtime's profile on one thread.

Usage: python benchmarks/operators.py [--model NAME]
"""

import argparse
import json
import tempfile
from collections import Counter, defaultdict
from collections.abc import Callable
from pathlib import Path
from unittest import mock

import numpy as np
import onnxruntime
from common import DATA, news

from closeread import TemporalReader
from closeread.datasets.loading import load_examples
from closeread.runtime.engine import ASKED

RUNS = 6
KINDS = {
    "int8 products": ("MatMulIntegerToFloat", "MatMulInteger", "DynamicQuantizeMatMul"),
    "attention and other fp32 products": (
        *("MultiHeadAttention", "Attention", "Softmax"),
        *("MatMul", "FusedMatMul", "Gemm", "Einsum"),
    ),
    "GELU and layer norms": ("Gelu", "BiasGelu", "FastGelu", "LayerNormalization"),
}
REST = "a scale for each token, sums and copies"


def profile(model: str | None, work: Callable[[TemporalReader], object]) -> Counter[str]:
    """Microseconds by operator, with each node at its best run."""
    sessions, open_session = [], onnxruntime.InferenceSession
    with tempfile.TemporaryDirectory() as folder:

        def profiled(graph, options, providers):
            options.enable_profiling = True
            options.profile_file_prefix = f"{folder}/{len(sessions)}"
            sessions.append(open_session(graph, options, providers))
            return sessions[-1]

        with mock.patch.object(onnxruntime, "InferenceSession", profiled):
            reader = TemporalReader.load(model, threads=1)
            for _ in range(RUNS):
                work(reader)
        times = defaultdict(list)
        for number, session in enumerate(sessions):
            for event in json.loads(Path(session.end_profiling()).read_bytes()):
                if event["name"].endswith("_kernel_time"):
                    times[event["args"]["op_name"], number, event["name"]].append(event["dur"])
    total: Counter[str] = Counter()
    for (operator, *_), some in times.items():
        total[operator] += min(some)
    return total


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--data", type=Path, default=DATA)
    parser.add_argument("--model")
    arguments = parser.parse_args()
    passage = load_examples(arguments.data / "torque" / "dev.json")[0]
    asked = [question.text for question in passage.questions[:10]]

    def read(reader: TemporalReader, text: str, questions: list[str]) -> None:
        encoding = reader.scanner.encoding
        window = encoding.windows(encoding.vocabulary.tokenize(text))[0]
        # The graph needs a question even when its layers are skipped.
        reading = encoding.reading(window, [encoding.question(q) for q in questions or ["What"]])
        reader.scanner.engine({**reading.inputs(), ASKED: np.array(bool(questions))})

    long_text = " ".join(news(arguments.data, 1000))
    for title, job in {
        f"A TORQUE passage with {len(asked)} questions": (passage.text, asked),
        "A full window, nothing asked": (long_text, []),
    }.items():
        times = profile(arguments.model, lambda reader, job=job: read(reader, *job))
        print(f"\n{title}: {times.total() / 1000:.0f} ms")
        kind_of = {name: kind for kind, names in KINDS.items() for name in names}
        for kind in (*KINDS, REST):
            own = [
                (name, time)
                for name, time in times.most_common()
                if kind_of.get(name, REST) == kind
            ]
            largest = ", ".join(f"{name} {time / times.total():.0%}" for name, time in own[:4])
            print(f"{kind:<42}{sum(time for _, time in own) / times.total():>5.0%}  {largest}")


if __name__ == "__main__":
    main()
