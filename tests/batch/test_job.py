import json
import os
import signal
from contextlib import contextmanager
from dataclasses import replace
from unittest.mock import Mock

import pytest
from batch import fakes

from closeread.batch import formats, output
from closeread.batch.identity import extend_trail
from closeread.batch.job import Summary, predict_rows, run_batch
from closeread.datasets.examples import BadRow, DocumentItem, TemporalPassage
from closeread.datasets.loading import open_dataset
from closeread.errors import InputError, ModelError

posix = pytest.mark.skipif(os.name != "posix", reason="uses signals and resource limits")
WHOLE = Summary(rows=40, failed=4, warned=4, resumed_from=0)


@pytest.fixture
def data(tmp_path):
    return fakes.write_documents(tmp_path / "data.jsonl", 20)


@pytest.fixture
def out(tmp_path):
    return tmp_path / "out.jsonl"


def uninterrupted(data, suffix=".jsonl"):
    path = data.with_name(f"whole{suffix}")
    assert fakes.run(data, path) == WHOLE
    return path.read_bytes()


@contextmanager
def stalled(data, out):
    """A job that has written seven documents and is reading the eighth."""
    with fakes.start(data, out, STALL_AT="Café 7:") as process:
        try:
            assert any("stalled" in line for line in process.stderr)
            yield process
        finally:
            process.kill()


def test_the_file_and_standard_output_hold_the_predicted_rows(data, capsysbinary):
    written = uninterrupted(data)
    rows = predict_rows(open_dataset(data), fakes.job(questions=fakes.QUESTIONS))
    assert [json.loads(line) for line in written.splitlines()] == list(rows)
    assert fakes.run(data, "-") == WHOLE
    assert capsysbinary.readouterr().out == written


@posix
@pytest.mark.parametrize("name", ["SIGKILL", "SIGINT"])
@pytest.mark.parametrize("suffix", [".jsonl", ".csv"])
def test_a_killed_job_resumes_to_the_same_bytes(data, out, name, suffix):
    out = out.with_suffix(suffix)
    with stalled(data, out) as process:
        process.send_signal(signal.Signals[name])
        assert process.wait() == -signal.Signals[name]
    job = fakes.job(questions=fakes.QUESTIONS)
    summary = run_batch(open_dataset(data), job, out)
    assert summary == replace(WHOLE, resumed_from=14)
    assert job.reader("documents").calls[0][0].startswith("Café 7:")
    assert out.read_bytes() == uninterrupted(data, suffix)
    assert fakes.run(data, out) == summary


@posix
@pytest.mark.parametrize("limit", [100, 600, 5000], ids=["identity", "progress", "output"])
def test_a_full_disk_is_named_and_resumed(data, out, limit):
    process = fakes.start(data, out, FILE_SIZE_LIMIT=str(limit))
    errors = process.communicate()[1]
    assert f"can't write {out}: File too large" in errors
    assert "Traceback" not in errors
    if limit == 5000:
        assert len(out.read_bytes()) == limit
    fakes.run(data, out)
    assert out.read_bytes() == uninterrupted(data)


@posix
def test_the_last_document_may_be_cut_anywhere(data, out):
    whole = uninterrupted(data)
    with stalled(data, out):
        pass
    left = {path: path.read_bytes() for path in out.parent.glob(".out*/*.json")}
    lines = out.read_bytes().splitlines(keepends=True)
    earlier, last = b"".join(lines[:-2]), b"".join(lines[-2:])
    first = len(lines[-2])
    tails = [last[:cut] for cut in (0, 1, first - 1, first, first + 9, len(last) - 1)]
    for tail in [*tails, last[:9] + b"\0" * 50, last + b'{"id": "d7", "que']:
        for path, content in left.items():
            path.write_bytes(content)
        out.write_bytes(earlier + tail)
        assert fakes.run(data, out).rows == 40
        assert out.read_bytes() == whole


@posix
def test_a_second_job_is_refused_while_the_first_holds_the_file(data, out):
    link = out.with_name("link.jsonl")
    link.symlink_to(out)
    with stalled(data, out):
        for name in (out, link):
            with pytest.raises(InputError, match="another job is writing"):
                fakes.run(data, name)


@posix
def test_a_closed_pipe_ends_the_job_quietly(tmp_path):
    with fakes.start(fakes.write_documents(tmp_path / "many.jsonl", 2000), "-") as process:
        assert json.loads(process.stdout.readline())["id"] == "d0"
        process.stdout.close()
        assert "Error" not in process.stderr.read()
        assert process.wait() == 0


def test_a_finished_job_is_left_alone(data, out):
    fakes.run(data, out)
    written = out.stat().st_mtime_ns
    job = fakes.job(questions=fakes.QUESTIONS, threads=3)
    assert run_batch(open_dataset(data), job, out) == WHOLE
    assert job.reader("documents").calls == []
    assert out.stat().st_mtime_ns == written


def test_deleting_the_output_starts_again(data, out):
    fakes.run(data, out, model="other")
    out.unlink()
    assert fakes.run(data, out) == WHOLE
    assert out.read_bytes() == uninterrupted(data)


@contextmanager
def refused(message, path):
    before = path.read_bytes()
    with pytest.raises(InputError, match=message):
        yield
    assert path.read_bytes() == before


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"model": "other"}, "weights or precision changed"),
        ({"questions": ("Why?",)}, r"--question was \['What.* is now \['Why"),
        ({"date": "2024-03-14"}, "--date was None and is now '2024-03-14'"),
        ({"day_first": True}, "--day-first was None"),
    ],
)
def test_a_changed_job_is_refused(data, out, change, message):
    fakes.run(data, out)
    with refused(message, out):
        fakes.run(data, out, **change)


def test_rows_are_never_added_under_another_header(data, out, monkeypatch):
    table = out.with_suffix(".csv")
    fakes.run(data, table)
    tables = {task: (f"{names} new", rest) for task, (names, rest) in formats._TABLES.items()}
    monkeypatch.setattr(formats, "_TABLES", tables)
    with refused("the header was", table):
        fakes.run(data, table)


def test_changed_input_files_are_named(tmp_path, out):
    folder = tmp_path / "texts"
    folder.mkdir()
    for name in "abc":
        (folder / f"{name}.txt").write_text("It rained.")
    fakes.run(folder, out)
    (folder / "a.txt").write_text("It snowed.")
    (folder / "c.txt").rename(folder / "d.txt")
    with refused(r"\(a.txt changed, c.txt is gone, d.txt is new\)", out):
        fakes.run(folder, out)


def test_output_inside_the_input_folder_is_refused_on_the_first_run(tmp_path, out):
    (tmp_path / "a.txt").write_text("It rained.")
    with pytest.raises(InputError, match="lies in the input folder"):
        run_batch(open_dataset(tmp_path), fakes.job(), out, source=tmp_path)
    (tmp_path / "b.txt").write_text("It snowed.")
    with pytest.raises(InputError, match="lies in the input folder"):
        fakes.run(tmp_path, out)
    assert not out.exists()


def test_the_same_files_read_as_other_rows_are_refused(out, monkeypatch):
    monkeypatch.setattr(output, "COMMIT_SECONDS", 0)
    documents = [DocumentItem(id=text, text=text) for text in ("a", "b", "UNLOAD")]
    with pytest.raises(ModelError):
        run_batch(fakes.Examples("documents", documents), fakes.job(), out)
    with refused("now read as other rows", out):
        run_batch(fakes.Examples("documents", documents[1:]), fakes.job(), out)


def test_a_job_resumes_once_a_missing_extra_is_installed(tmp_path, out, monkeypatch):
    monkeypatch.setattr(output, "COMMIT_SECONDS", 0)
    folder = tmp_path / "texts"
    folder.mkdir()
    for name in ("a.html", "b.txt", "c.html"):
        (folder / name).write_text("<html><p>It rained.</p>" if "html" in name else "It snowed.")
    with monkeypatch.context() as before:
        before.setattr("closeread.errors.find_spec", lambda _: None)
        before.setattr(fakes.Reader, "timeline", Mock(side_effect=KeyboardInterrupt))
        with pytest.raises(KeyboardInterrupt):
            fakes.run(folder, out, questions=())
    assert "needs the 'files' extra" in out.read_text()
    assert fakes.run(folder, out, questions=()) == Summary(
        rows=3, failed=1, warned=0, resumed_from=1
    )


def test_a_bad_question_does_not_pass_for_its_passage():
    # Read well, it would join the questions around it, and a resumed job would skip other rows.
    bad = BadRow(keys={"passage_id": "p", "question": "Why?"}, error="")
    assert extend_trail("", bad) != extend_trail("", TemporalPassage(id="p", text="It rained."))


def test_a_job_that_release_0_1_began_with_the_torch_extra_is_the_same_job(data, out):
    fakes.run(data, out, model="a-int8-torch")
    written = out.read_bytes()
    fakes.run(data, out, model="a-int8")
    assert out.read_bytes() == written


def test_other_files_are_never_overwritten(data, out):
    out.write_text("my notes")
    with refused("holds no job to resume", out):
        fakes.run(data, out)
    with refused("part of the input", data):
        fakes.run(data, data)
    with refused("no .xlsx", data):
        fakes.run(data, out.with_suffix(".xlsx"))
    with refused("is a folder", data):
        fakes.run(data, data.parent)
    assert sorted(data.parent.iterdir()) == [data, out]


@posix
@pytest.mark.parametrize("finished", [False, True])
def test_output_that_someone_edited_is_refused(data, out, finished):
    with stalled(data, out):
        pass
    if finished:
        fakes.run(data, out)
    written = out.read_bytes()
    edits = [b"my notes", written + b"my notes\n", written[:50], written.replace(b"d1", b"d9")]
    for edited in edits:
        out.write_bytes(edited)
        with refused("was changed after the job wrote it", out):
            fakes.run(data, out)


@pytest.mark.parametrize(
    ("content", "message"), [("{", "is damaged"), ('{"format_version": 99}', "newer closeread")]
)
def test_unusable_state_is_refused(data, out, content, message):
    fakes.run(data, out)
    (out.parent / ".out.jsonl.closeread" / "progress.json").write_text(content)
    with refused(message, out):
        fakes.run(data, out)
