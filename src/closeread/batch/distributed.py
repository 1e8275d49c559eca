"""The same job on Ray Data: a pool of workers that each load the model once."""

import logging
import os
import pickle
import platform
from collections.abc import Generator, Iterator
from dataclasses import replace
from itertools import chain
from pathlib import Path
from typing import Any

from closeread.batch.ray_connection import connected
from closeread.batch.rows import STOPS_THE_JOB, Row, rows_of
from closeread.batch.settings import Job
from closeread.datasets.examples import BadRow, Example
from closeread.errors import CloseReadError, InputError, ModelError
from closeread.runtime.folder import means_shipped

# A block is one task. Small ones keep every worker busy, and little is lost when a job is killed.
_BLOCK_EXAMPLES = 16
_BLOCK_BYTES = 50_000
_FOLDERS = ("CLOSEREAD_CACHE", "CLOSEREAD_MODELS")
# Places differ between machines, so a worker that has its own setting keeps it.
_PLACES = (*_FOLDERS, "HF_ENDPOINT")


def predict_on_ray(
    examples: Iterator[Example | BadRow], *, job: Job, kind: str, fingerprint: str, address: str
) -> Generator[tuple[Example | BadRow, list[Row]], None, None]:
    """Each example with its rows, in order. Workers get the input from Ray, not from its files."""
    blocks = _blocks(examples)
    if (first := next(blocks, None)) is None:
        return
    with connected(address):
        import ray

        threads, gpus = job.threads or 1, int(job.device.startswith("cuda"))
        room = _room(threads, gpus)
        stored = [ray.put(block) for block in chain([first], blocks)]
        sent = replace(job, threads=threads, model=_model_from_anywhere(job.model))
        options = {
            "fn_constructor_args": (sent, kind, fingerprint, _variables_to_send()),
            "num_cpus": threads,
            "num_gpus": gpus,
        }
        read = _read_through_the_head if ray.util.client.ray.is_connected() else _read
        for pickled in chain.from_iterable(read(stored, min(len(stored), room), options)):
            if isinstance(result := pickle.loads(pickled), Exception):
                raise result
            yield result


def _read(stored: list[Any], workers: int, options: dict[str, Any]) -> Iterator[list[bytes]]:
    """Each stored block's pickled results, in order."""
    import ray.data

    _configure(ray.data.DataContext.get_current())
    results = ray.data.from_arrow_refs(stored).map_batches(
        _Worker,
        compute=ray.data.ActorPoolStrategy(size=workers),
        batch_size=None,
        batch_format="pyarrow",
        **options,
    )
    for batch in results.iter_batches(batch_size=None, batch_format="pyarrow", prefetch_batches=0):
        yield batch["result"].to_pylist()


def _read_through_the_head(*arguments: Any) -> Iterator[list[bytes]]:
    """Ray Data runs only on a node, so for a client an actor on the head runs `_read`."""
    import ray

    on_the_head = ray.remote(num_cpus=0, resources={"node:__internal_head__": 0.001})
    relay = on_the_head(_Relay).remote(*arguments)
    while (results := ray.get(relay.next_block.remote())) is not None:
        yield results


class _Relay:
    def __init__(self, *arguments: Any) -> None:
        self._blocks = _read(*arguments)

    def next_block(self) -> list[bytes] | None:
        return next(self._blocks, None)


def _model_from_anywhere(model: str | None) -> str | None:
    """A worker has a working directory and a home of its own."""
    if model and not means_shipped(model) and Path(folder := _absolute(model)).is_dir():
        return folder
    return model


def _variables_to_send() -> dict[str, str]:
    variables = {
        name: value
        for name, value in os.environ.items()
        if name.startswith("CLOSEREAD_") or name in ("HF_ENDPOINT", "HF_HUB_OFFLINE")
    }
    variables.pop("CLOSEREAD_TOKEN", None)  # the web server's secret
    return variables | {
        name: _absolute(variables[name]) for name in _FOLDERS if variables.get(name)
    }


def _absolute(path: str) -> str:
    return str(Path(os.path.expanduser(path)).absolute())  # noqa: PTH111 (Path's raises on ~unknown)


class _Worker:
    def __init__(self, job: Job, kind: str, fingerprint: str, variables: dict[str, str]) -> None:
        self.job, self.kind, self.fingerprint = job, kind, fingerprint
        own = {name: os.environ[name] for name in _PLACES if name in os.environ}
        os.environ.update(variables | own)

    def __call__(self, block: Any) -> Any:
        results: list[object] = []
        try:
            self._check_model()
            for example in map(pickle.loads, block["example"].to_pylist()):
                results.append((example, rows_of(example, self.job, self.kind)))
        except (CloseReadError, *STOPS_THE_JOB) as error:
            results.append(error)  # Raised here, it would reach the user inside Ray's traceback.
        return _table("result", [pickle.dumps(result) for result in results])

    def _check_model(self) -> None:
        worker = f"the Ray worker on {platform.node()}"
        try:
            fingerprint = self.job.reader(self.kind).fingerprint
        except ModelError as error:
            raise ModelError(f"{worker} can't load the model: {error}") from error
        if fingerprint != self.fingerprint:
            raise ModelError(
                f"{worker} loaded other weights or another precision than this machine: "
                "give every machine the same model, and name a --precision"
            )


def _blocks(examples: Iterator[Example | BadRow]) -> Iterator[Any]:
    block: list[bytes] = []
    for example in examples:
        block.append(pickle.dumps(example))
        if len(block) == _BLOCK_EXAMPLES or sum(map(len, block)) >= _BLOCK_BYTES:
            yield _table("example", block)
            block = []
    if block:
        yield _table("example", block)


def _table(column: str, cells: list[bytes]) -> Any:
    import pyarrow

    return pyarrow.table({column: pyarrow.array(cells, pyarrow.large_binary())})


def _room(threads: int, gpus: int) -> int:
    """How many workers fit. Ray would wait for ever for one that fits on no machine."""
    import ray

    machines = [node["Resources"] for node in ray.nodes() if node["Alive"]]
    room = 0
    for machine in machines:
        fitting = int(machine.get("CPU", 0) // threads)
        room += min(fitting, int(machine.get("GPU", 0))) if gpus else fitting
    if not room:
        needs = f"{threads} CPU(s){' and a GPU' if gpus else ''}"
        raise InputError(f"no Ray machine has the {needs} for a worker: see --threads and --device")
    return room


def _configure(context: Any) -> None:
    context.execution_options.preserve_order = True
    context.enable_progress_bars = False
    context.print_on_execution_start = False
    logging.getLogger("ray.data").setLevel(logging.ERROR)
