"""Running an exported graph in ONNX Runtime, with its weights built once and cached."""

import json
import logging
import os
import shutil
import threading
import zlib
from pathlib import Path

import numpy as np
import onnxruntime
from filelock import FileLock

from closeread.arrays import Arrays, Floats
from closeread.errors import ModelError
from closeread.runtime.engine import ASKED
from closeread.runtime.filling import (
    GRAPH_WEIGHTS,
    HANDED_ON,
    graph_file,
    graph_weights,
    question_graph_file,
)
from closeread.runtime.folder import ModelFolder
from closeread.runtime.portable_graph import portable
from closeread.storage import write_atomically

CACHE_VARIABLE = "CLOSEREAD_CACHE"
_CACHE_VERSION = 3
_SEAL = "seal.json"
_log = logging.getLogger(__name__)


def cache_folder() -> Path:
    if chosen := os.environ.get(CACHE_VARIABLE):
        return Path(chosen).expanduser()
    return Path(os.environ.get("XDG_CACHE_HOME") or "~/.cache").expanduser() / "closeread"


class Session:
    """A question graph is opened only when a question is asked, which spares time and memory."""

    def __init__(self, model: ModelFolder, precision: str, threads: int) -> None:
        if graph_file(precision) not in model.digests:
            raise ModelError(f"{model.path} has no {precision} graph: use --device torch")
        self._model, self._precision, self._threads = model, precision, threads
        self._first = self._open(portable((model.path / graph_file(precision)).read_bytes()))
        # Read now, so that a folder that is trained again can't give us half of another model.
        name = question_graph_file(precision)
        self._question_graph = (model.path / name).read_bytes() if name in model.digests else b""
        self._questions: _Graph | None = None
        self._opening = threading.Lock()

    def _open(self, graph: bytes) -> "_Graph":
        onnxruntime.disable_telemetry_events()  # for a program that imported it before closeread
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = self._threads
        options.log_severity_level = 3
        # Every input has a new shape, so planned memory patterns would only pile up.
        options.enable_mem_pattern = False
        options.add_session_config_entry("session.force_spinning_stop", "1")
        try:
            folder = cached_weights(self._model, self._precision)
            key = "session.model_external_initializers_file_folder_path"
            options.add_session_config_entry(key, str(folder))
        except OSError as error:
            _log.warning(
                "Can't write to %s (%s), so every start is slow. Set %s to another folder",
                *(cache_folder(), error.strerror, CACHE_VARIABLE),
            )
            content = np.frombuffer(b"".join(graph_weights(self._model, self._precision)), np.uint8)
            options.add_external_initializers_from_files_in_memory(
                [GRAPH_WEIGHTS], [content], [len(content)]
            )
        return _Graph(onnxruntime.InferenceSession(graph, options, ["CPUExecutionProvider"]))

    def __call__(self, inputs: Arrays) -> dict[str, Floats]:
        outputs = self._first(inputs)
        if self._question_graph and (ASKED not in inputs or inputs[ASKED]):
            with self._opening:
                self._questions = self._questions or self._open(self._question_graph)
            outputs |= self._questions({**inputs, **outputs})
        return {name: one for name, one in outputs.items() if not name.startswith(HANDED_ON)}


class _Graph:
    def __init__(self, session: onnxruntime.InferenceSession) -> None:
        self._session = session
        self._inputs = [one.name for one in session.get_inputs()]
        self._outputs = [one.name for one in session.get_outputs()]

    def __call__(self, inputs: Arrays) -> dict[str, Floats]:
        outputs = self._session.run(None, {name: inputs[name] for name in self._inputs})
        return dict(zip(self._outputs, outputs, strict=True))


def cached_weights(model: ModelFolder, precision: str) -> Path:
    """The folder with the graph's weights, built if it is absent or damaged."""
    folder = cache_folder() / f"v{_CACHE_VERSION}-{model.fingerprint}-{precision}"
    if _is_whole(folder):
        return folder
    folder.parent.mkdir(parents=True, exist_ok=True)
    with FileLock(folder.with_suffix(".lock")):
        if not _is_whole(folder):  # Another process may have built it while we waited.
            _log.info("Preparing %s for this machine (once)", model.path.name)
            shutil.rmtree(folder, ignore_errors=True)
            try:
                _build(folder, model, precision)
            except BaseException:
                shutil.rmtree(folder, ignore_errors=True)
                raise
    return folder


def _build(folder: Path, model: ModelFolder, precision: str) -> None:
    """The seal goes last: weights without one are never used."""
    folder.mkdir()
    checksum = 0
    with (folder / GRAPH_WEIGHTS).open("wb") as file:
        for piece in graph_weights(model, precision):
            file.write(piece)
            checksum = zlib.crc32(piece, checksum)
        file.flush()
        os.fsync(file.fileno())
    seal = {"crc32": checksum, "stamp": _stamp(folder / GRAPH_WEIGHTS)}
    write_atomically(folder / _SEAL, json.dumps(seal).encode())


def _stamp(path: Path) -> list[int]:
    status = path.stat()
    return [status.st_size, status.st_mtime_ns, status.st_ctime_ns]


def _is_whole(folder: Path) -> bool:
    """The file is read through only if it was touched or copied since it was sealed."""
    try:
        seal = json.loads((folder / _SEAL).read_bytes())
        if seal["stamp"] == _stamp(folder / GRAPH_WEIGHTS):
            return True
        checksum = 0
        with (folder / GRAPH_WEIGHTS).open("rb") as file:
            while piece := file.read(1 << 20):
                checksum = zlib.crc32(piece, checksum)
        return bool(seal["crc32"] == checksum)
    except (OSError, ValueError, KeyError, TypeError):
        return False
