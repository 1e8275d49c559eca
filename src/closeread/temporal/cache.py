"""The opt-in cache of what the network found in each document.

An entry is one line, `closeread-analysis VERSION CHECKSUM`, and then the `Analysis` as safetensors.
Its spans are stored as offsets, so the text itself is not.
"""

import hashlib
import json
import logging
import os
from dataclasses import fields
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np
from safetensors import SafetensorError
from safetensors.numpy import load, save

from closeread.documents.document import Document
from closeread.errors import InputError
from closeread.storage import write_atomically
from closeread.temporal.analysis import Analysis
from closeread.text.spans import Span

CACHE_VERSION = 1
_SPANS = ":spans"
_log = logging.getLogger(__name__)


def analysis_key(document: Document, fingerprint: str) -> str:
    """The same for the same words to read, model and release, whatever the file is called."""
    places = [(one.start, one.end) for one in document.told_sentences]
    names = [one.name for one in fields(Analysis)]
    content = [CACHE_VERSION, _release(), names, fingerprint, document.prose, places]
    return hashlib.sha256(json.dumps(content).encode()).hexdigest()


@cache
def _release() -> str:
    from importlib.metadata import version  # It takes a while to import.

    return version("closeread")


def to_bytes(analysis: Analysis, key: str) -> bytes:
    arrays = {}
    for field in fields(analysis):
        value = getattr(analysis, field.name)
        if isinstance(value, list):
            places = [(span.start, span.end) for span in value]
            arrays[field.name + _SPANS] = np.array(places, np.int64).reshape(-1, 2)
        elif field.name != "text" and value is not None:
            arrays[field.name] = np.ascontiguousarray(value)
    payload = save(arrays)
    return _heading(key, payload) + b"\n" + payload


def from_bytes(content: bytes, key: str, text: str) -> Analysis:
    """Raises `ValueError` unless `content` is whole, and was written under `key`."""
    heading, _, payload = content.partition(b"\n")
    if heading != _heading(key, payload):
        raise ValueError("it is cut short or changed")
    values: dict[str, Any] = {}
    try:
        for name, array in load(payload).items():
            if name.endswith(_SPANS):
                values[name.removesuffix(_SPANS)] = [Span.of(text, *at) for at in array.tolist()]
            else:
                values[name] = array
        return Analysis(text=text, **values)
    except (SafetensorError, TypeError) as error:
        raise ValueError("it holds no analysis") from error


def _heading(key: str, payload: bytes) -> bytes:
    checksum = hashlib.sha256(key.encode() + payload).hexdigest()
    return f"closeread-analysis {CACHE_VERSION} {checksum}".encode()


class AnalysisCache:
    """A folder with a file for each document, which only its owner may read."""

    def __init__(self, folder: str | os.PathLike[str]) -> None:
        if not os.fspath(folder):
            raise InputError("the cache needs a folder's name")
        self.folder = Path(os.path.expanduser(folder)).absolute()  # noqa: PTH111 (~unknown raises)
        self._has_warned = False
        try:
            self.folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        except OSError as error:
            cause = "it is a file" if self.folder.is_file() else error.strerror
            raise InputError(f"can't use {folder} as the cache folder: {cause}") from error

    def get(self, key: str, text: str) -> Analysis | None:
        path = self._path(key)
        try:
            return from_bytes(path.read_bytes(), key, text)
        except FileNotFoundError:
            return None
        except (OSError, ValueError) as error:
            cause = error.strerror if isinstance(error, OSError) else error
            _log.warning("Can't use %s (%s), so its document is read again", path, cause)
            return None

    def put(self, key: str, analysis: Analysis) -> None:
        """A full or read-only disk costs only the next run's time, so it is no error."""
        try:
            write_atomically(self._path(key), to_bytes(analysis, key), durable=False, mode=0o600)
        except OSError as error:
            if not self._has_warned:
                _log.warning("Can't write to the cache %s: %s", self.folder, error.strerror)
            self._has_warned = True

    def _path(self, key: str) -> Path:
        # Hidden, so that a cache inside a case's folder is not taken for its documents.
        return self.folder / f".{key}.analysis"
