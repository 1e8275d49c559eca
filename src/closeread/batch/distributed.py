"""The same job on Ray Data: a pool of workers that each load the model once."""

import logging
import os
import pickle
from collections.abc import Generator, Iterator
from contextlib import contextmanager
from dataclasses import replace
from itertools import chain
from typing import Any
from unittest.mock import patch

from closeread.batch.rows import STOPS_THE_JOB, Row, rows_of
from closeread.batch.settings import Job
from closeread.datasets.examples import BadRow, Example
from closeread.errors import CloseReadError, InputError, ModelError
from closeread.telemetry import TELEMETRY_OFF

# A block is one task. Small ones keep every worker busy, and little is lost when a job is killed.
_BLOCK_EXAMPLES = 16
_BLOCK_BYTES = 50_000
_LOCAL_ENVIRONMENT = {
    **TELEMETRY_OFF,
    # Despite its name, this is what keeps Ray on the loopback address on Linux too.
    "RAY_ENABLE_WINDOWS_OR_OSX_CLUSTER": "0",
}


def predict_on_ray(
    examples: Iterator[Example | BadRow], *, job: Job, kind: str, fingerprint: str, address: str
) -> Generator[tuple[Example | BadRow, list[Row]], None, None]:
    """Each example with its rows, in order. Workers get the input from Ray, not from its files."""
    blocks = _blocks(examples)
    if (first := next(blocks, None)) is None:
        return
    with _connected(address):
        import ray
        import ray.data

        _configure(ray.data.DataContext.get_current())
        stored = [ray.put(block) for block in chain([first], blocks)]
        threads, gpus = job.threads or 1, int(job.device.startswith("cuda"))
        results = ray.data.from_arrow_refs(stored).map_batches(
            _Worker,
            fn_constructor_args=(replace(job, threads=threads), kind, fingerprint),
            compute=ray.data.ActorPoolStrategy(size=min(len(stored), _room(threads, gpus))),
            batch_size=None,
            batch_format="pyarrow",
            num_cpus=threads,
            num_gpus=gpus,
        )
        batches = results.iter_batches(batch_size=None, batch_format="pyarrow", prefetch_batches=0)
        for batch in batches:
            for pickled in batch["result"].to_pylist():
                if isinstance(result := pickle.loads(pickled), Exception):
                    raise result
                yield result


class _Worker:
    def __init__(self, job: Job, kind: str, fingerprint: str) -> None:
        self.job, self.kind, self.fingerprint = job, kind, fingerprint

    def __call__(self, block: Any) -> Any:
        results: list[object] = []
        try:
            if self.job.reader(self.kind).fingerprint != self.fingerprint:
                raise ModelError(
                    "a Ray worker loaded other weights or another precision than this machine: "
                    "give every machine the same model, and name a --precision"
                )
            for example in map(pickle.loads, block["example"].to_pylist()):
                results.append((example, rows_of(example, self.job, self.kind)))
        except (CloseReadError, *STOPS_THE_JOB) as error:
            results.append(error)  # Raised here, it would reach the user inside Ray's traceback.
        return _table("result", [pickle.dumps(result) for result in results])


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


@contextmanager
def _connected(address: str) -> Iterator[None]:
    import ray

    if ray.is_initialized():  # The calling program's own connection is left as it is.
        yield
        return
    quiet: dict[str, Any] = {"log_to_driver": False, "logging_level": logging.ERROR}
    try:
        if address:
            try:
                ray.init(address=address, **quiet)
            except (ConnectionError, ValueError) as error:
                raise InputError(f"can't reach Ray at {address}: {error}") from error
        else:
            with _confined_to_this_machine():
                ray.init(address="local", include_dashboard=False, **quiet)
        yield
    finally:
        ray.shutdown()


@contextmanager
def _confined_to_this_machine() -> Iterator[None]:
    """Ray has no public settings for this. `patch` raises if a release renames what it replaces."""
    with (
        patch.dict(os.environ, _LOCAL_ENVIRONMENT),
        patch("ray._private.ray_constants.ENABLE_RAY_CLUSTER", False),  # read when Ray is imported
        # Even with the dashboard and usage statistics off, this server starts and asks the
        # metadata addresses of three cloud providers where it is running.
        patch("ray._private.node.Node.start_api_server"),
    ):
        yield
