"""A training run from start to finish: recipe and data in, model folder out."""

import logging
import shutil
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager, nullcontext
from dataclasses import asdict, dataclass
from datetime import timedelta
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np
import torch
from accelerate import Accelerator, DistributedDataParallelKwargs, InitProcessGroupKwargs
from safetensors.numpy import save

from closeread.arrays import Arrays
from closeread.collector import collecting_seldom
from closeread.encoder.int8 import int8_available
from closeread.encoder.network import Encoder
from closeread.encoder.weights import load_trained, trainable_parameters, trained_weights
from closeread.errors import InputError
from closeread.runtime.base import Base
from closeread.runtime.folder import READER_OF, WEIGHTS, ModelFolder, find_model, write_model
from closeread.runtime.packing import packed
from closeread.settings import settings_from
from closeread.temporal.network import TemporalNetwork
from closeread.training.cache import CachedEncoder
from closeread.training.card import model_card
from closeread.training.data import read_data
from closeread.training.loop import Loop
from closeread.training.recipe import read_recipe, refuse_unknown
from closeread.training.run_folder import RunFolder
from closeread.training.settings import OPERATIONAL, LoopSettings
from closeread.training.task import Task
from closeread.training.tasks import TASKS, Ingredients

_LONGEST_VALIDATION = timedelta(hours=12)  # The other processes wait while the first validates.
_log = logging.getLogger(__name__)


@dataclass(frozen=True, kw_only=True)
class Trained:
    scores: dict[str, float]
    finished: bool  # False when the time limit stopped it


@collecting_seldom()
def train(
    recipe: str,
    *,
    train: Sequence[Path],
    dev: Sequence[Path] = (),
    teachers: Sequence[Path] = (),
    corrections: Path | None = None,
    out: Path,
    overrides: Mapping[str, Any] | None = None,
    format: str | None = None,
    label_base: int | None = None,
    encoding: str | None = None,
) -> Trained | None:
    """Train, or resume, and write the best model to `out`. None on all processes but the first.

    `corrections` labels the documents in `train`. A folder that holds its own file needs none.
    """
    name, values, start = _resolve(read_recipe(recipe), overrides or {})
    settings = settings_from(LoopSettings, values)
    data = read_data(
        READER_OF[name],
        train,
        dev,
        validation_share=settings.validation_share,
        format=format,
        label_base=label_base,
        encoding=encoding,
        teachers=teachers,
        plain_texts=bool(values.get("teacher_models")),
        corrections=corrections,
        start=start.path if start else None,
    )
    accelerator = _accelerator(settings)
    learned = {"task": name} | {k: v for k, v in values.items() if k not in OPERATIONAL}
    identity = learned | data.sources | {"processes": accelerator.num_processes}
    run = RunFolder(out)
    run.check(identity)

    @cache
    def find_base() -> Base:
        return (
            start.base if start else Base.find(settings.encoder, settings.encoder_revision or None)
        )

    base = None if name == "gated" else find_base()
    int8 = settings.int8 and accelerator.device.type == "cpu" and int8_available()
    int8 = int8 and accelerator.mixed_precision == "no"
    identity["encoder weights"] = base and base.identity
    identity["starting weights"] = start and start.fingerprint

    def cached(encoder: Encoder) -> CachedEncoder:
        folder = Path(settings.cache_folder or run.cache) if settings.cache_frozen_layers else None
        return CachedEncoder(
            encoder, folder, f"{base and base.name} {identity['encoder weights']} {int8}"
        )

    torch.manual_seed(settings.seed)
    task = TASKS[name].build(
        Ingredients(
            values=values,
            find_base=find_base,
            start=start,
            train=data.train,
            dev=data.dev,
            cached=cached,
        )
    )
    identity["examples"] = len(task)  # Some are derived, and a release may derive others.
    starting = _start_from(start, task) if start else None
    if int8:
        task.use_int8()

    accelerator.wait_for_everyone()
    with run.claimed(identity) if accelerator.is_main_process else nullcontext():
        if accelerator.is_main_process:
            counts = (len(task), accelerator.device.type, accelerator.num_processes)
            _log.info("%d training examples; device %s; processes: %d", *counts)
        if not run.checkpoint.is_file():
            task.to(accelerator.device)
            task.initialise()
        with _untrained(task.fixed_parameters()):
            loop = Loop(task, settings, run, accelerator)
            finished = loop.train().step == loop.total_steps
            accelerator.end_training()
            if not accelerator.is_main_process:
                return None
            _log.info("Writing the best model to %s", out)
            progress = loop.load_best()
        scores = progress.best or {}
        if starting and settings.start_share:
            scores = _average_with(starting, task, settings.start_share)
            progress.best_settings = task.model_settings()
        write_model(
            out,
            architecture=name,
            settings=progress.best_settings or task.model_settings(),
            base=base,
            files=_weights_file(
                task, half=values.get("adapter_rank", 0) > 0, pack=settings.pack_weights
            )
            | (task.model_files() if settings.export or name == "gated" else {}),
            card=model_card(
                recipe=Path(recipe).stem,
                values=learned,
                base=base,
                data=data,
                progress=progress,
                scores=scores,
            ),
        )
        if finished:
            shutil.rmtree(run.cache, ignore_errors=True)
        return Trained(scores=scores, finished=finished)


@contextmanager
def _untrained(parameters: Sequence[torch.nn.Parameter]) -> Iterator[None]:
    """Only for a while, since a model folder stores the parameters that can be trained."""
    for parameter in parameters:
        parameter.requires_grad_(False)
    yield
    for parameter in parameters:
        parameter.requires_grad_(True)


def _start_from(start: ModelFolder, task: Task) -> Arrays:
    """Loads and gives the starting weights. Adapters and heads that `start` lacks are new.

    Only what can be averaged with is given. New heads start at random, and with new
    `passage_layers` all that reads the passage has another job than it had.
    """
    fresh = trained_weights(task.network).items()
    starting = {k: v.copy() for k, v in fresh if k.endswith((".up", ".down"))}
    starting.update(start.weights())
    heads = {k: v for k, v in fresh if k.startswith(("links.", "midway_projection."))}
    load_trained(task.network, {**heads, **starting}, str(start.path / WEIGHTS))
    network, layers = task.network, start.values.get("passage_layers", 0)
    if not isinstance(network, TemporalNetwork) or network.midway_layers == layers:
        return starting
    moved = network.passage_parts()
    return {name: values for name, values in starting.items() if not name.startswith(moved)}


@torch.no_grad()
def _average_with(starting: Arrays, task: Task, share: float) -> dict[str, float]:
    """Weights between a model and its further-trained self tend to beat both. Gives the scores."""
    for name, parameter in trainable_parameters(task.network).items():
        if name in starting:
            parameter.lerp_(torch.tensor(starting[name]).to(parameter), share)
    return task.eval().validate()


def _resolve(
    recipe: dict[str, Any], overrides: Mapping[str, Any]
) -> tuple[str, dict[str, Any], ModelFolder | None]:
    """The task's name, every setting with its default filled in, and the model to start from."""
    given = recipe | dict(overrides)
    name = given.pop("task", None)
    if not isinstance(name, str) or name not in TASKS:
        raise InputError(f"a recipe's task must be one of {', '.join(TASKS)}, not {name!r}")
    start = None
    if start_from := settings_from(LoopSettings, given).start_from:
        found = find_model(start_from, READER_OF[name])
        if not isinstance(found, ModelFolder) or found.architecture != name:
            raise InputError(f"start_from={start_from} is no closeread model of the {name} task")
        start = found
        if start.base_record:
            if overrides.get("encoder", start.base.name) != start.base.name:
                raise InputError(f"start_from={start_from} fixes the encoder as {start.base.name}")
            given["encoder"] = start.base.name
        kept = start.values.get("kept_layers", 0)
        if given.get("kept_layers", kept) != kept:
            raise InputError(f"start_from={start_from} fixes kept_layers as {kept}")
        given = start.values | given
    elif settings_from(LoopSettings, given).start_share:
        raise InputError("start_share needs a model to average with: set start_from too")
    values: dict[str, Any] = {}
    for kind in (*TASKS[name].settings, LoopSettings):
        values |= asdict(settings_from(kind, given))
    refuse_unknown(given, values, name)
    return name, values, start


def _accelerator(settings: LoopSettings) -> Accelerator:
    on_cpu = settings.device == "cpu" or not torch.accelerator.is_available()
    precision: str = settings.mixed_precision
    if precision == "auto":
        precision = "no"
        if not on_cpu and torch.cuda.is_available():
            precision = (
                "bf16" if torch.cuda.is_bf16_supported(including_emulation=False) else "fp16"
            )
    patient = InitProcessGroupKwargs(backend=None, timeout=_LONGEST_VALIDATION)
    # Which heads a batch uses depends on its examples.
    unused = DistributedDataParallelKwargs(find_unused_parameters=True)
    return Accelerator(cpu=on_cpu, mixed_precision=precision, kwargs_handlers=[unused, patient])


def _weights_file(task: Task, *, half: bool, pack: bool) -> dict[str, bytes]:
    kind = np.float16 if half else np.float32
    weights = {name: values.astype(kind) for name, values in trained_weights(task.network).items()}
    return {WEIGHTS: save(packed(weights) if pack else weights)}
