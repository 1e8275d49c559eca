"""The commands that work on a data set: predict, evaluate, train and reproduce."""

import logging
from argparse import Namespace
from collections.abc import Callable, Iterable
from dataclasses import replace

from closeread.batch.exports import read_predictions, recam_submission
from closeread.batch.job import Job, run_batch
from closeread.cli import printing
from closeread.cli.outputs import check_output, write_output
from closeread.datasets.cases import is_cases, load_cases
from closeread.datasets.dataset import Dataset
from closeread.datasets.examples import TemporalPassage
from closeread.datasets.loading import open_dataset
from closeread.datasets.rows import strictly
from closeread.errors import InputError, require_extra
from closeread.evaluation import run as evaluation
from closeread.evaluation.cases import evaluate_cases
from closeread.evaluation.leaderboard import Leaderboard
from closeread.evaluation.report import Row
from closeread.training.recipe import parse_overrides, read_recipe

SOME_ROWS_FAILED = 3
_log = logging.getLogger(__name__)


def _open(arguments: Namespace) -> Dataset:
    dataset = open_dataset(
        arguments.data,
        format=arguments.format,
        label_base=arguments.label_base,
        encoding=arguments.encoding,
    )
    return replace(evaluation.with_questions(dataset), encoding=arguments.encoding)


def _job(arguments: Namespace) -> Job:
    names = ("model", "precision", "device", "threads", "date", "day_first", "every_window")
    return Job(
        **{name: getattr(arguments, name) for name in names},
        questions=tuple(getattr(arguments, "questions", ())),
        options=tuple(getattr(arguments, "options", ())),
    )


def predict(arguments: Namespace) -> int:
    dataset, out = _open(arguments), arguments.out
    export = _submission_writer(arguments, dataset) if arguments.submission else None
    summary = run_batch(
        dataset, _job(arguments), out, ray_address=arguments.ray, source=arguments.data
    )
    if out or summary.failed or summary.warned:
        counts = (summary.rows, summary.failed, summary.warned)
        _log.info("%d rows: %d failed (see their 'error'), %d with warnings", *counts)
    if summary.failed:
        return SOME_ROWS_FAILED
    if export:
        write_output(arguments.submission, export(read_predictions(out)))
    return 0


def _submission_writer(arguments: Namespace, dataset: Dataset) -> Callable[[Iterable[Row]], str]:
    out = arguments.out
    if dataset.kind != "choice" and dataset.format != "torque":
        raise InputError("--submission needs choice data or a TORQUE file")
    if out is None or out.suffix != ".jsonl":
        raise InputError("--submission needs an --out that ends in .jsonl")
    check_output(arguments.submission, [*dataset.files, out])
    if dataset.kind == "choice":
        return recam_submission
    numbers = arguments.qid_map or dataset.files[0].with_name("qid_map.json")
    check_output(arguments.submission, [numbers])
    if not numbers.is_file():
        raise InputError(f"there is no {numbers}: give TORQUE's question numbers with --qid-map")
    passages = [one for one in strictly(dataset) if isinstance(one, TemporalPassage)]
    return Leaderboard(passages, numbers).submission


def evaluate(arguments: Namespace) -> None:
    if arguments.format is None and is_cases(arguments.data):
        if arguments.predictions:
            raise InputError(f"{arguments.data} holds cases, which take no --predictions")
        found = evaluate_cases(load_cases(arguments.data), _job(arguments))
    else:
        found = evaluation.evaluate(
            _open(arguments), arguments.data, _job(arguments), arguments.predictions
        )
    if arguments.json:
        printing.print_json(found.scores | ({"errors": found.errors} if arguments.errors else {}))
    else:
        printing.print_scores(found.scores)
        printing.print_errors(found.errors if arguments.errors else [])


def _require_training() -> None:
    require_extra("torch", "Training", "torch", "accelerate", "onnx", "onnxscript")


def train(arguments: Namespace) -> None:
    overrides = parse_overrides(arguments.set)
    read_recipe(arguments.recipe)  # A mistyped name should not wait for torch to load.
    _require_training()
    from closeread.training import run

    trained = run.train(
        arguments.recipe,
        train=arguments.train,
        dev=arguments.dev or (),
        teachers=arguments.teacher or (),
        corrections=arguments.corrections,
        out=arguments.out,
        overrides=overrides,
        format=arguments.format,
        label_base=arguments.label_base,
        encoding=arguments.encoding,
    )
    if trained:
        printing.print_scores(trained.scores)
        if not trained.finished:
            _log.info("Stopped at the time limit; the same command goes on from here.")
        _log.info("Use it with --model %s", arguments.out)


def reproduce(arguments: Namespace) -> None:
    overrides = parse_overrides(arguments.set)
    _require_training()
    from closeread.reproduction import tables

    names = ("size", "data", "out", "only", "device")
    given = {name: getattr(arguments, name) for name in names}
    found = tables.reproduce(arguments.paper, overrides=overrides, **given)
    if arguments.json:
        printing.print_json(found)
    else:
        print(tables.as_markdown(found))
