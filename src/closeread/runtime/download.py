"""Fetching everything that a model needs, into the caches or into a folder for another machine."""

import shutil
from collections.abc import Sequence
from pathlib import Path

from closeread.errors import InputError
from closeread.runtime.base import Base, bundled_base
from closeread.runtime.filling import graph_file
from closeread.runtime.folder import CARD, CONFIG, THRESHOLDS, ModelFolder
from closeread.runtime.session import cached_weights
from closeread.storage import file_digest, make_folder, replacing


def fetch(model: ModelFolder | Base) -> list[Base]:
    """After this, reading with `model` needs no network. Returns the bases that it uses."""
    bases = [model] if isinstance(model, Base) else [model.base] if model.base_record else []
    for base in bases:
        base.files()
    if isinstance(model, ModelFolder) and graph_file("int8") in model.digests:
        cached_weights(model, "int8")
    return bases


def bundle(model: ModelFolder | Base, name: str, root: Path) -> Path:
    """Copy `model` and its base into `root`, and return what to pass to `--model`."""
    for base in fetch(model):
        _copy(base.files(), bundled_base(root, base.name))
    if isinstance(model, Base):
        return bundled_base(root, model.name)
    optional = [one for one in (CARD, THRESHOLDS) if (model.path / one).is_file()]
    names = [*model.digests, *optional, CONFIG]
    target = root / Path(name).resolve().name
    _copy([model.path / one for one in names], target)
    return target


def _copy(files: Sequence[Path], folder: Path) -> None:
    """Each file appears whole or not at all, and none is overwritten."""
    make_folder(folder)
    for file in files:
        target = folder / file.name
        if target.exists():
            if file_digest(target) != file_digest(file):
                raise InputError(f"{target} is there already and differs: choose another --to")
            continue
        with file.open("rb") as source, replacing(target) as copy:
            shutil.copyfileobj(source, copy)
