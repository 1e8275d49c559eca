"""The engine of `closeread predict`."""

import os
import sys
from collections.abc import Callable, Iterator
from contextlib import ExitStack, closing, suppress
from dataclasses import dataclass, replace
from functools import partial
from itertools import islice
from pathlib import Path

from closeread.batch.bars import progress_bar, without_reading_bars
from closeread.batch.doubts import Examples, Predict, Results, predict_with_doubts, with_doubts
from closeread.batch.formats import Format, encode, format_for
from closeread.batch.identity import extend_trail, identity_of
from closeread.batch.output import OutputFile, writing_to
from closeread.batch.ray_connection import require_ray
from closeread.batch.rows import Row, rows_of
from closeread.batch.settings import Job
from closeread.batch.state import Tally
from closeread.datasets.loading import Dataset
from closeread.errors import InputError

__all__ = ["Job", "Summary", "predict_rows", "run_batch"]


@dataclass(frozen=True, kw_only=True)
class Summary:
    """How a batch went. The counts cover the whole output, whichever run wrote it."""

    rows: int
    failed: int
    warned: int  # rows with warnings
    resumed_from: int  # rows that were already there when the run that finished the job began


def predict_rows(dataset: Dataset, job: Job) -> Iterator[Row]:
    """Run `job` on `dataset`, and yield rows in input order. A failed row has an "error"."""
    job.task(dataset.kind)
    predict = partial(_predict_here, job=job, kind=dataset.kind)
    for _, rows in predict_with_doubts(predict, iter(dataset)):
        yield from rows


def run_batch(
    dataset: Dataset,
    job: Job,
    out: Path | None,
    *,
    ray_address: str | None = None,
    source: Path | None = None,
) -> Summary:
    """Run `job` on `dataset` and write the rows to `out`, resuming an earlier run of that job.

    None or "-" is standard output. `ray_address` "" starts Ray on this machine. `source` is the
    path that `dataset` was opened from; without it, an input folder is inferred from its files.
    """
    if ray_address is not None:
        require_ray(ray_address)
    if out is not None and str(out) in ("-", "/dev/stdout"):
        out = None
    layout = format_for(out, job.task(dataset.kind))
    if out is not None:
        _refuse_input_as_output(dataset, out, source)
    if out is None or (out.exists() and not out.is_file()):  # A pipe or device can't be resumed.
        _, predict = _prepare(dataset.kind, job, ray_address)
        tally = _run_to_stream(dataset, predict, layout, out)
    else:
        output = OutputFile(out)
        output.refuse_unrelated()
        fingerprint, predict = _prepare(dataset.kind, job, ray_address)
        identity = identity_of(dataset, job, fingerprint, layout.header)
        with output.claimed(identity, layout.header):
            tally = _run_to_file(dataset, predict, layout, output)
    return Summary(
        rows=tally.rows, failed=tally.failed, warned=tally.warned, resumed_from=tally.resumed_from
    )


def _refuse_input_as_output(dataset: Dataset, out: Path, source: Path | None) -> None:
    if out.is_dir():
        raise InputError(f"{out} is a folder: --out takes the name of a file")
    if out.exists() and any(file.exists() and out.samefile(file) for file in dataset.files):
        raise InputError(f"{out} is part of the input: choose another --out")
    if source is None and len(dataset.files) > 1:
        source = Path(os.path.commonpath({file.absolute().parent for file in dataset.files}))
    if source is not None and source.resolve() in out.resolve().parents:
        raise InputError(
            f"{out} lies in the input folder, where a resumed job would read it as input: "
            f"choose an --out outside {source}"
        )


def _prepare(kind: str, job: Job, ray_address: str | None) -> tuple[str, Predict]:
    """Load the model before anything is written. Returns its fingerprint and a way to run it."""
    if ray_address is None:
        return job.reader(kind).fingerprint, partial(_predict_here, job=job, kind=kind)

    from closeread.batch.distributed import predict_on_ray

    # Loaded on a copy of the job, so that this process does not hold the model as workers read.
    fingerprint = replace(job).reader(kind).fingerprint
    return fingerprint, partial(
        predict_on_ray, job=job, kind=kind, fingerprint=fingerprint, address=ray_address
    )


def _predict_here(examples: Examples, *, job: Job, kind: str) -> Results:
    for example in examples:
        with without_reading_bars():
            rows = rows_of(example, job, kind)
        yield example, rows


def _run_to_file(dataset: Dataset, predict: Predict, layout: Format, output: OutputFile) -> Tally:
    tally = output.progress.tally
    if output.progress.finished:
        return tally
    examples, trail = iter(dataset), ""
    for example, _ in islice(with_doubts(examples), tally.examples):
        trail = extend_trail(trail, example)
    if trail != tally.trail:
        raise InputError(
            f"{output.path} holds a different job: the same input is now read as other rows. "
            "Use the same closeread version, or choose another --out"
        )
    with (
        progress_bar(tally.rows) as bar,
        closing(predict_with_doubts(predict, examples)) as results,
    ):
        for example, rows in results:
            tally = tally.plus(example, rows)
            output.add("".join(map(layout.lines, rows)), tally)
            bar.update(len(rows))
    output.finish(tally)
    return tally


def _run_to_stream(dataset: Dataset, predict: Predict, layout: Format, out: Path | None) -> Tally:
    tally = Tally()
    # A reader that has seen enough, like `head`, is no failure.
    with suppress(BrokenPipeError), ExitStack() as stack:
        write = _stream_writer(out, stack)
        write(layout.header)
        bar = stack.enter_context(progress_bar(0, hidden=out is None and sys.stdout.isatty()))
        results = stack.enter_context(closing(predict_with_doubts(predict, iter(dataset))))
        for example, rows in results:
            write("".join(map(layout.lines, rows)))
            tally = tally.plus(example, rows)
            bar.update(len(rows))
    return tally


def _stream_writer(out: Path | None, stack: ExitStack) -> Callable[[str], None]:
    name = out or "standard output"
    with writing_to(name):
        sys.stdout.flush()
        stream = sys.stdout.buffer if out is None else stack.enter_context(out.open("wb"))

    def write(text: str) -> None:
        with writing_to(name):
            try:
                stream.write(encode(text))
                stream.flush()
            except OSError:
                # Python would flush again on closing, and print a traceback for the same failure.
                with Path(os.devnull).open("wb") as nowhere:
                    os.dup2(nowhere.fileno(), stream.fileno())
                raise

    return write
