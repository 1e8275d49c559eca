"""What must stay the same for a job to be resumed."""

import hashlib
import json
import os
from pathlib import Path
from typing import Any

from closeread.batch.settings import Job
from closeread.datasets.examples import BadRow, Example
from closeread.datasets.loading import Dataset
from closeread.storage import file_digest

Identity = dict[str, Any]
_NAMES_SHOWN = 3


def identity_of(dataset: Dataset, job: Job, fingerprint: str, header: str) -> Identity:
    """Threads, device and Ray are left out. The precision in use is part of `fingerprint`."""
    return {
        "input": _digests(dataset.files),
        "model": fingerprint,
        "the header": header,  # Rows with another release's columns must not go under it.
        "--format": dataset.format,
        "--encoding": dataset.encoding,
        "--question": list(job.questions),
        "--option": list(job.options),
        "--date": job.date,
        "--day-first": job.day_first,
        "--every-window": job.every_window,
    }


def differences(before: Identity, now: Identity) -> list[str]:
    # Release 0.1.0 marked a choice model's jobs with whether the torch extra was installed.
    before = before | {"model": str(before.get("model")).removesuffix("-torch")}
    # A setting that a later release added is absent from `before`, and can't have changed.
    changed = [key for key in before if before[key] != now.get(key)]
    return [_difference(key, before[key], now.get(key)) for key in changed]


def extend_trail(trail: str, example: Example | BadRow) -> str:
    """A digest of which examples came, in order: the same files can be parsed differently."""
    return hashlib.sha256(json.dumps([trail, _name(example)]).encode()).hexdigest()


def _name(example: Example | BadRow) -> str | dict[str, str]:
    """A bad row has the name that it has when read well, as it may be once an extra is there."""
    if not isinstance(example, BadRow):
        return example.id
    # Not so one question of a passage: read well, it joins the others, and the count shifts.
    return example.keys if "question" in example.keys else next(iter(example.keys.values()), "")


def _digests(files: list[Path]) -> dict[str, str]:
    """Names are relative, so that the input may be moved or spelt another way."""
    if not files:
        return {}
    root = os.path.commonpath({file.absolute().parent for file in files})
    return {file.absolute().relative_to(root).as_posix(): _digest(file) for file in files}


def _digest(file: Path) -> str:
    try:
        return file_digest(file) if file.is_file() else "no regular file"
    except OSError:
        return "unreadable"  # The data set reports it, in its place.


def _difference(key: str, before: Any, now: Any) -> str:
    if key == "model":
        return "the model's weights or precision changed"
    if key != "input":
        return f"{key} was {before!r} and is now {now!r}"
    changes = [
        f"{name} {'is new' if name not in before else 'changed' if name in now else 'is gone'}"
        for name in sorted(before.keys() | now.keys())
        if before.get(name) != now.get(name)
    ]
    more = f" and {len(changes) - _NAMES_SHOWN} more" if len(changes) > _NAMES_SHOWN else ""
    return f"the input differs ({', '.join(changes[:_NAMES_SHOWN])}{more})"
