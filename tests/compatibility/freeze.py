"""Writes what today's code stores to frozen/NAME.tar.xz, which every later release must open.

    PYTHONPATH=tests python tests/compatibility/freeze.py version-2

Run it when a format gets a new version. An archive of a released version is never written again.
Its manifest.json holds the commands and what they printed, so this script is free to change.
"""

import io
import json
import os
import shlex
import shutil
import sys
import tarfile
import tempfile
from contextlib import chdir, redirect_stdout
from pathlib import Path
from unittest.mock import patch

import tiny
import torch
import transformers

from closeread.batch import job
from closeread.cli.main import main

# With a revision, and found among the offline copies, the base is recorded by name and not by path.
BASE = "encoder=tiny/roberta encoder_revision=a frozen_layers=1 adapter_rank=2 encoder_dropout=0"
# Without dropout, what a resumed run learns owes nothing to torch's random numbers.
GATED = "embedding_size=4 hidden_size=2 hops=2 dropout=0"
TRAINING = {
    "temporal": f"temporal --train data/temporal.json --dev data/temporal.json --set {BASE} "
    "width=4 interaction_layers=2 dropout=0 tune_thresholds=false tune_temperature=false "
    "threshold=0.05 no_answer_threshold=0.95 temperature=1.5",
    "cloze": f"choice --train data/choice.jsonl --dev data/choice.jsonl --set {BASE} "
    "fact_rounds=0 window_tokens=32",
    "marked": f"choice-longformer --train data/choice.jsonl --dev data/choice.jsonl --set {BASE} "
    "max_tokens=64 attention_window=8",
    "gated": f"choice-gated --train data/choice.jsonl --dev data/choice.jsonl --set {GATED}",
}
LOOP = "epochs=4 batch_size=8 accumulation=1 learning_rate=0.05 int8=false device=cpu"
ASK = "ask data/notes/first.txt 'What happened before they left?'"
CHOOSE = "choose data/notes/first.txt --question 'It was ___.' --option red --option blue"
JOBS = {
    "choice.jsonl": "predict data/choice.jsonl --model models/gated",
    "choice.csv": "predict data/choice.jsonl --model models/cloze",
    "temporal.csv": "predict data/temporal.json --model models/temporal",
    "timelines.csv": "predict data/notes --date 2024-03-14 --model models/temporal",
}
PREDICTED = {"choice.jsonl": "cloze", "temporal.json": "temporal", "marked.txt": "temporal"}
MARKED = "# note\nThe pump [failed|h|1|the pump failed]. Then the crew [left|h|2|the crew left].\n"


def run(command, status=0):
    with redirect_stdout(io.StringIO()) as printed:
        assert main(shlex.split(command)) == status, command
    return printed.getvalue()


def recorded(command):
    return {"command": f"{command} --json", "printed": json.loads(run(f"{command} --json"))}


def write_inputs():
    Path("data/notes").mkdir(parents=True)
    tiny.write_temporal(Path("data/temporal.json"), count=3)
    for name in ("choice", "task1-train", "task1-dev", "task2-dev"):
        tiny.write_choice(Path(f"data/{name}.jsonl"), count=4)
    Path("data/marked.txt").write_text(MARKED)
    for name, verb in (("first", "failed"), ("second", "called"), ("third", "paid")):
        Path(f"data/notes/{name}.txt").write_text(f"The door is red. They {verb}. Then they left.")

    tokenizer = tiny.make_tokenizer("roberta")
    config = transformers.RobertaConfig(
        vocab_size=tokenizer.get_vocab_size(),
        hidden_size=8,
        num_hidden_layers=2,
        num_attention_heads=2,
        intermediate_size=8,
        max_position_embeddings=514,
        type_vocab_size=1,
        initializer_range=0.3,
    )
    torch.manual_seed(0)
    transformers.RobertaForMaskedLM(config).half().save_pretrained("models/bases/tiny--roberta")
    tokenizer.save("models/bases/tiny--roberta/tokenizer.json", pretty=False)


def write_models():
    """Each is a run that stopped after one step. Two of them keep what it takes to go on."""
    models, runs = {}, {}
    for name, recipe in TRAINING.items():
        folder = Path("models", name)
        command = f"train {recipe} {LOOP} --out {folder}"
        run(f"{command} --set time_limit_minutes=1e-9")
        reading = f"{ASK if name == 'temporal' else CHOOSE} --model {folder}"
        models[name] = recorded(f"{reading} --precision fp32")
        if name in ("temporal", "gated"):
            half_finished = shutil.copytree(folder, "../half-finished")
            with patch("closeread.training.temporal.export", lambda *_: {}):
                run(command)
            last = (folder / "metrics.jsonl").read_text().splitlines()[-1]
            runs[name] = {"command": command, "last": json.loads(last)}
            shutil.rmtree(folder)
            shutil.move(half_finished, folder)
        else:
            shutil.rmtree(folder / "training")
    return {"models": models, "runs": runs}


def write_half_finished(command, out):
    """Stopped at its third example, in the middle of writing a line."""
    examples = []

    def rows_of(example, *rest, real=job.rows_of):
        examples.append(example)
        if len(examples) == 3:
            raise KeyboardInterrupt
        return real(example, *rest)

    with patch.object(job, "rows_of", rows_of), patch("closeread.batch.output.COMMIT_SECONDS", 0):
        run(f"{command} --out {out}", status=130)
    os.truncate(out, out.stat().st_size - 5)


def write_everything():
    write_inputs()
    manifest = write_models() | {"jobs": JOBS, "evaluations": {}}
    for name, command in JOBS.items():
        write_half_finished(command, Path("jobs", name))
    for data, model in PREDICTED.items():
        out = f"predictions/{Path(data).stem}.jsonl"
        run(f"predict data/{data} --model models/{model} --out {out}")
        manifest["evaluations"][Path(data).stem] = recorded(
            f"evaluate data/{data} --predictions {out}"
        )
    manifest["reproduction"] = recorded(
        f"reproduce choice --data data --out tables --only choice-gated --set {GATED}"
    )
    Path("manifest.json").write_text(json.dumps(manifest, indent=1))


def freeze(target):
    if target.exists():
        sys.exit(f"{target} exists, and is frozen: choose another name")
    with tempfile.TemporaryDirectory() as scratch:
        root = Path(scratch, "root")
        root.mkdir()
        os.environ.update(CLOSEREAD_MODELS="models", CLOSEREAD_CACHE=f"{scratch}/cache")
        with chdir(root):
            write_everything()
        files = {path: path.read_bytes() for path in sorted(root.rglob("*")) if path.is_file()}
    for path, content in files.items():
        for local in (scratch, sys.prefix, str(Path(__file__).resolve().parents[2])):
            assert local.encode() not in content, f"{path} names {local}"
    target.parent.mkdir(exist_ok=True)
    with tarfile.open(target, "w:xz") as archive:
        for path, content in files.items():
            entry = tarfile.TarInfo(path.relative_to(root).as_posix())  # with no owner or time
            entry.size = len(content)
            archive.addfile(entry, io.BytesIO(content))


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    freeze(Path(__file__).resolve().with_name("frozen") / f"{sys.argv[1]}.tar.xz")
