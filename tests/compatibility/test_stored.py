"""What a release stored still opens. A failure calls for a migration, never for a new archive."""

import csv
import json
import shlex
import shutil
import tarfile
from pathlib import Path

import pytest
from safetensors.numpy import save_file

from closeread.batch.state import STATE_VERSION
from closeread.encoder.weights import trainable_parameters
from closeread.reproduction.runs import RESULT_VERSION
from closeread.runtime.folder import FORMAT_VERSION
from closeread.training.checkpoints import CHECKPOINT_VERSION
from closeread.training.run_folder import RUN_VERSION

ARCHIVES = sorted(Path(__file__).with_name("frozen").glob("*.tar.xz"))


def files_of(archive):
    with tarfile.open(archive) as opened:
        return {entry.name: opened.extractfile(entry).read() for entry in opened}


@pytest.fixture(params=ARCHIVES, ids=lambda path: path.name.removesuffix(".tar.xz"))
def stored(request, tmp_path, monkeypatch):
    """Unpacks an archive into the working directory, and gives its manifest."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("CLOSEREAD_MODELS", "models")
    monkeypatch.setattr("closeread.runtime.hub.fetch", lambda *_: pytest.fail("went to the hub"))
    for name, content in files_of(request.param).items():
        Path(name).parent.mkdir(parents=True, exist_ok=True)
        Path(name).write_bytes(content)
    return json.loads(Path("manifest.json").read_bytes())


@pytest.fixture
def run(cli):
    def run(command, status=0):
        ended, printed, errors = cli(*shlex.split(command))
        assert ended == status, errors
        return printed, errors

    return run


def assert_holds(now, before, tolerance=0.0):
    """Objects may have gained keys."""
    if isinstance(before, dict):
        for key in before:
            assert_holds(now[key], before[key], tolerance)
    elif isinstance(before, list):
        for pair in zip(now, before, strict=True):
            assert_holds(*pair, tolerance)
    else:
        assert now == (pytest.approx(before, abs=tolerance) if type(before) is float else before)


def last_metrics(model):
    return json.loads(Path("models", model, "metrics.jsonl").read_text().splitlines()[-1])


def test_every_version_of_every_format_is_frozen():
    newest = {
        "closeread.json": FORMAT_VERSION,
        "run.json": RUN_VERSION,
        "checkpoint.safetensors": CHECKPOINT_VERSION,
        "job.json": STATE_VERSION,
        "result.json": RESULT_VERSION,
    }
    frozen = {name: set() for name in newest}
    for archive in ARCHIVES:
        for path, content in files_of(archive).items():
            name = Path(path).name
            if name == "checkpoint.safetensors":
                header = json.loads(content[8 : 8 + int.from_bytes(content[:8], "little")])
                frozen[name].add(int(header["__metadata__"]["format_version"]))
            elif name in frozen:
                frozen[name].add(json.loads(content)["format_version"])
    assert frozen == {name: set(range(1, last + 1)) for name, last in newest.items()}, "freeze.py"


@pytest.mark.parametrize(
    ("model", "options", "tolerance"),
    [
        ("temporal", "", 3e-4),
        ("temporal", "--device torch", 3e-4),
        ("temporal", "--precision int8", 0.01),
        ("cloze", "", 3e-4),
        ("cloze", "--device torch", 3e-4),
        ("cloze", "--precision int8", 0.03),
        ("marked", "", 3e-4),
        ("gated", "", 3e-4),
    ],
)
def test_a_model_gives_the_scores_that_it_gave(stored, run, model, options, tolerance):
    before = stored["models"][model]["printed"]
    now = json.loads(run(f"{stored['models'][model]['command']} {options}")[0])
    if model == "temporal":
        assert_holds(now[0]["events"], before[0]["events"], tolerance)
    else:
        assert_holds(now["scores"], before["scores"], tolerance)


@pytest.mark.parametrize("model", ["temporal", "gated"])
def test_a_half_finished_run_finishes(stored, run, model, no_export):
    before = stored["runs"][model]
    assert "Resuming at step 1 of" in run(before["command"])[1]
    assert last_metrics(model)["step"] == before["last"]["step"]
    if model == "gated":  # Its steps draw no random numbers.
        assert_holds(last_metrics(model)["losses"], before["last"]["losses"], 3e-4)


def test_a_run_resumes_when_the_network_declares_its_parts_in_another_order(
    stored, run, monkeypatch
):
    monkeypatch.setattr(
        "closeread.training.loop.trainable_parameters",
        lambda network: dict(reversed(trainable_parameters(network).items())),
    )
    before = stored["runs"]["gated"]
    run(before["command"])
    assert_holds(last_metrics("gated")["losses"], before["last"]["losses"], 3e-4)


def test_a_run_from_a_stored_model_resumes_from_its_copy_but_from_no_other(stored, run):
    further = f"{stored['runs']['gated']['command']} --out further --set start_from="
    run(f"{further}models/gated time_limit_minutes=1e-9")
    shutil.copytree("models/gated", "copy")
    run(stored["runs"]["gated"]["command"])  # The name now leads to other weights.
    assert "starting weights was" in run(f"{further}models/gated", status=2)[1]
    assert "Resuming at step 1 of" in run(f"{further}copy")[1]


def test_a_run_is_refused_with_another_revision_of_its_encoder(stored, run):
    command = f"{stored['runs']['temporal']['command']} --set encoder_revision=other"
    assert "encoder_revision was" in run(command, status=2)[1]


def rows_in(path):
    with path.open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file) if path.suffix == ".csv" else map(json.loads, file))


@pytest.mark.parametrize("name", ["choice.jsonl", "choice.csv", "temporal.csv", "timelines.csv"])
def test_a_half_finished_job_finishes(stored, run, name):
    out, fresh = Path("jobs", name), Path(name)
    written = out.read_bytes()
    begun = len(written.splitlines()) - (out.suffix == ".csv")
    summaries = [
        run(f"{stored['jobs'][name]} --out {path}")[1].splitlines()[-1] for path in (out, fresh)
    ]
    assert summaries[0] == summaries[1]
    assert out.read_bytes().startswith(written)
    # Read under the stored header, the new rows of a table must have their cells in place.
    added = rows_in(out)[begun:]
    assert added
    assert_holds(rows_in(fresh)[-len(added) :], added)


@pytest.mark.parametrize("data", ["choice", "temporal", "marked"])
def test_predictions_score_as_they_did(stored, run, data):
    before = stored["evaluations"][data]
    assert_holds(json.loads(run(before["command"])[0]), before["printed"])


def test_a_reproduction_is_not_trained_again(stored, run, monkeypatch):
    monkeypatch.setattr("closeread.training.run.train", lambda *_, **__: pytest.fail("trained"))

    def figures(tables):
        return [
            {name: figure["value"] for name, figure in row["measured"].items()}
            for table in tables
            for row in table["rows"]
            if "measured" in row
        ]

    before = stored["reproduction"]
    assert_holds(figures(json.loads(run(before["command"])[0])), figures(before["printed"]))


@pytest.mark.parametrize("name", ["run.json", "checkpoint.safetensors"])
def test_a_newer_run_is_not_called_damaged(stored, run, name):
    path = Path("models/gated/training", name)
    if name == "run.json":
        path.write_text('{"format_version": 99}')
    else:
        save_file({}, path, {"format_version": "99"})
    assert "upgrade to resume it" in run(stored["runs"]["gated"]["command"], status=2)[1]
