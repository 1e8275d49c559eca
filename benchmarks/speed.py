"""closeread and its peers in one run, on the same inputs and threads, each in its own process.

Usage: python benchmarks/speed.py [--passages N] [--documents N] [--threads N] [--model FOLDER]
"""

import argparse
import json
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path
from statistics import harmonic_mean

import numpy as np
import peers
from common import DATA, measure, news

from closeread.datasets.loading import load_examples
from closeread.runtime.engine import usable_cores

NAMES = {
    "temporal": "closeread",
    "a": "(a) transformers fp32",
    "b": "(b) ONNX Runtime int8",
    "cloze": "closeread",
    "c": "(c) every window, fp32",
}


def timed(work: Callable[..., object], jobs: list[tuple]) -> float:
    started = time.perf_counter()
    for job in jobs:
        work(*job)
    return time.perf_counter() - started


def temporal(who: str, arguments: argparse.Namespace) -> dict[str, float]:
    passages = load_examples(arguments.data / "torque" / "dev.json")
    passages = passages[:: len(passages) // arguments.passages][: arguments.passages]
    pairs = [(q.text, p.text) for p in passages for q in p.questions]
    if who != "temporal":
        threads, folder = arguments.threads, arguments.scratch
        run = (
            peers.paper_recipe(threads) if who == "a" else peers.paper_recipe_int8(folder, threads)
        )
        run(pairs[:2])
        return {"rate": len(pairs) / timed(run, [(pairs,)])}
    from closeread import TemporalReader

    reader = TemporalReader.load(arguments.model, threads=arguments.threads)
    jobs = [(p.text, [q.text for q in p.questions]) for p in passages]
    reader.ask_many(*jobs[0])
    seconds = timed(reader.ask_many, jobs)
    tokenize = reader.scanner.encoding.vocabulary.tokenize
    tokens = sum(len(tokenize(t).ids) + 1 for text, asked in jobs for t in [text, *asked])
    return {"rate": len(pairs) / seconds, "operations": tokens * cost(arguments.model) / seconds}


def cost(name: str) -> int:
    """The multiplications and additions in the encoder's linear maps, for one token."""
    from closeread.runtime.folder import find_model

    model = find_model(name, "temporal")
    config = model.base.config
    layers = model.values.get("kept_layers") or config.layers
    return 2 * layers * config.width * (4 * config.width + 2 * config.feed_forward_width)


def cloze(who: str, arguments: argparse.Namespace) -> dict[str, float]:
    items = load_examples(arguments.data / "recam" / "task2-trial.jsonl")
    jobs = [
        (
            " ".join(news(arguments.data, 10_000, skip=30 * n)),
            items[30 * n].question,
            items[30 * n].options,
        )
        for n in range(arguments.documents)
    ]
    if who == "c":
        run, jobs = peers.every_window(arguments.threads), [job[:2] for job in jobs]
    else:
        from closeread import ChoiceReader

        run = ChoiceReader.load(threads=arguments.threads).choose
    run("A short text to warm up on.", *jobs[0][1:])
    return {"rate": len(jobs) / timed(run, jobs)}


def int8_rate(threads: int) -> float:
    """Operations a second in one large int8 product by ONNX Runtime, at its best."""
    import onnxruntime
    from onnx import TensorProto, helper, numpy_helper

    left, right = np.ones((1024, 768), np.uint8), np.ones((768, 3072), np.int8)
    graph = helper.make_graph(
        [helper.make_node("MatMulInteger", ["x", "w"], ["y"])],
        "product",
        [helper.make_tensor_value_info("x", TensorProto.UINT8, None)],
        [helper.make_tensor_value_info("y", TensorProto.INT32, None)],
        [numpy_helper.from_array(right, "w")],
    )
    model = helper.make_model(graph, opset_imports=[helper.make_opsetid("", 21)], ir_version=10)
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = threads
    session = onnxruntime.InferenceSession(model.SerializeToString(), options)
    return 2 * left.size * 3072 / min(timed(session.run, [(None, {"x": left})]) for _ in range(100))


def start_up(arguments: argparse.Namespace, folder: Path) -> None:
    note, question = folder / "note.txt", "What happened before the meeting?"
    note.write_text(load_examples(arguments.data / "torque" / "dev.json")[0].text)
    python, threads = sys.executable, str(arguments.threads)
    commands = {
        "minimal transformers script": [
            python,
            "-c",
            peers.MINIMAL_SCRIPT,
            str(note),
            question,
            threads,
        ],
        "closeread ask": [
            python,
            "-m",
            "closeread",
            "ask",
            str(note),
            question,
            *("--threads", threads, "--model", arguments.model),
        ],
        "closeread --help": [python, "-m", "closeread", "--help"],
    }
    runs = {
        name: min((measure(command) for _ in range(3)), key=lambda run: run.seconds)
        for name, command in commands.items()
    }
    print(f"\n{'start to answer, best of 3':<30}{'seconds':>9}{'share':>8}{'peak MB':>9}")
    for name, run in runs.items():
        share = run.seconds / runs["minimal transformers script"].seconds
        print(f"{name:<30}{run.seconds:>9.2f}{share:>8.2f}{run.peak_mb:>9.0f}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--data", type=Path, default=DATA)
    parser.add_argument("--passages", type=int, default=145, help="spread over TORQUE dev")
    parser.add_argument("--documents", type=int, default=3, help="of 10,000 words; 0 skips cloze")
    parser.add_argument("--model", default="temporal", help="the temporal one")
    parser.add_argument("--threads", type=int, default=usable_cores())
    parser.add_argument("--scratch", type=Path, help="keeps peer (b)'s model between runs")
    parser.add_argument("--child", help=argparse.SUPPRESS)
    arguments = parser.parse_args()
    if arguments.child == "build":
        peers.build_int8(arguments.scratch)
    elif arguments.child == "multiply":
        print(int8_rate(arguments.threads))
    elif arguments.child:
        work = cloze if arguments.child in ("cloze", "c") else temporal
        print(json.dumps(work(arguments.child, arguments)))
    else:
        with tempfile.TemporaryDirectory() as temporary:
            compare(arguments, arguments.scratch or Path(temporary))


def compare(arguments: argparse.Namespace, folder: Path) -> None:
    child = [sys.executable, *sys.argv, "--scratch", str(folder), "--child"]
    if not (folder / "int8.onnx").exists():
        measure([*child, "build"])
    machine = float(measure([*child, "multiply"]).output)
    print(f"{arguments.threads} threads; int8 matrix multiply: {machine / 1e9:.0f} GOP/s")
    groups = {"TORQUE questions": ["temporal", "a", "b"]}
    if arguments.documents:
        groups["cloze items"] = ["cloze", "c"]
    for title, group in groups.items():
        # Our runs are short, so one could fall wholly in a slow or a fast spell of the machine.
        us, runs = group[0], {who: [] for who in group}
        for who in [us, *(one for peer in group[1:] for one in (peer, us))]:
            runs[who].append(measure([*child, who]))
        results = {who: [json.loads(run.output) for run in some] for who, some in runs.items()}
        rates = {who: harmonic_mean(one["rate"] for one in some) for who, some in results.items()}
        print(f"\n{title:<30}{'a second':>9}{'we are':>8}{'peak MB':>9}")
        for who, rate in rates.items():
            peak = max(run.peak_mb for run in runs[who])
            print(f"{NAMES[who]:<30}{rate:>9.3f}{rates[us] / rate:>7.1f}x{peak:>9.0f}", flush=True)
        print("Our runs:", ", ".join(f"{one['rate']:.1f}" for one in results[us]))
        if "operations" in results[us][0]:
            share = harmonic_mean(one["operations"] for one in results[us]) / machine
            print(f"Our encoder's work is {share:.0%} of the int8 multiply rate.")
    start_up(arguments, folder)


if __name__ == "__main__":
    main()
