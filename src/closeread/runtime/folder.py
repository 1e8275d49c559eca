"""Model folders: what `train` writes and `--model` reads."""

import hashlib
import json
import os
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any, Literal, TypeVar

from safetensors import SafetensorError
from safetensors.numpy import load_file

from closeread.arrays import Arrays
from closeread.errors import InputError, ModelError
from closeread.runtime import hub
from closeread.runtime.base import PINNED, Base, find_bundled, read_json_object
from closeread.runtime.packing import unpacked
from closeread.settings import settings_from
from closeread.storage import file_digest, make_folder, write_atomically

if TYPE_CHECKING:
    from _typeshed import DataclassInstance

FORMAT_VERSION = 1
CONFIG = "closeread.json"
WEIGHTS = "weights.safetensors"
CARD = "README.md"
# Not among a folder's digests: thresholds change no score, so no cache or job depends on them.
THRESHOLDS = "thresholds.json"
SHIPPED = Path(__file__).parents[1] / "models"

Reader = Literal["temporal", "choice", "extractive"]
READER_OF: dict[str, Reader] = {
    "temporal": "temporal",
    "cloze": "choice",
    "marked": "choice",
    "gated": "choice",
    "extractive": "extractive",
    "seq2seq": "choice",
}
_Settings = TypeVar("_Settings", bound="DataclassInstance")


@dataclass(frozen=True, kw_only=True)
class ModelFolder:
    path: Path
    architecture: str
    values: dict[str, Any]
    base_record: dict[str, Any] | None
    digests: dict[str, str]  # of every file that reading needs
    beside: Path | None = None  # another model's folder, whose bundled base it may share

    @classmethod
    def open(cls, path: Path) -> "ModelFolder":
        config = read_json_object(path / CONFIG)
        version = config.get("format_version")
        if isinstance(version, int) and version > FORMAT_VERSION:
            raise ModelError(f"{path} has format version {version}: upgrade closeread to read it")
        kinds = {"format_version": int, "architecture": str, "settings": dict, "files": dict}
        for key, kind in kinds.items():
            if not isinstance(config.get(key), kind):
                raise ModelError(f"{path / CONFIG} is damaged: '{key}' is missing or malformed")
        if config["architecture"] not in READER_OF:
            raise ModelError(f"{path / CONFIG}: unknown architecture '{config['architecture']}'")
        base = config.get("base")
        named = isinstance(base, dict) and isinstance(base.get("name"), str)
        if not named and config["architecture"] != "gated":
            raise ModelError(f"{path / CONFIG} is damaged: 'base' is missing or malformed")
        folder = cls(
            path=path,
            architecture=config["architecture"],
            values=config["settings"],
            base_record=base if named else None,
            digests=config["files"],
        )
        folder._verify()
        return folder

    def _verify(self) -> None:
        for name in {WEIGHTS, *self.digests}:
            file = self.path / name
            if Path(name).name != name or not file.is_file():
                raise ModelError(f"the model folder {self.path} is damaged: {name} is missing")
            if file_digest(file) != self.digests.get(name):
                raise ModelError(
                    f"the model folder {self.path} is damaged: {name} is cut short or changed"
                )

    @cached_property
    def fingerprint(self) -> str:
        content = json.dumps([self.values, self.base_record, self.digests], sort_keys=True)
        return hashlib.sha256(content.encode()).hexdigest()[:20]

    def settings(self, kind: type[_Settings]) -> _Settings:
        try:
            return settings_from(kind, self.values)
        except InputError as error:
            raise ModelError(f"{self.path / CONFIG} is damaged: {error}") from error

    def weights(self) -> Arrays:
        try:
            return unpacked(load_file(self.path / WEIGHTS))
        except SafetensorError as error:
            raise ModelError(f"{self.path / WEIGHTS} is damaged: {error}") from error

    @cached_property
    def base(self) -> Base:
        if self.base_record is None:
            raise ModelError(f"{self.path} has no base encoder")
        name, revision = self.base_record["name"], self.base_record.get("revision")
        folder = find_bundled(name, self.beside or self.path) or (None if revision else Path(name))
        if folder and not folder.is_dir():
            raise ModelError(f"{self.path} was trained on the encoder in {name}, not there now")
        return Base(name, revision, folder, self.base_record.get("sha256"))


def shipped_names() -> list[str]:
    return sorted(path.parent.name for path in SHIPPED.glob(f"*/{CONFIG}"))


def means_shipped(name: str | os.PathLike[str]) -> bool:
    """A model folder of the user's comes before the shipped model of that name."""
    return isinstance(name, str) and name in shipped_names() and not Path(name, CONFIG).is_file()


def find_model(name: str | os.PathLike[str], reader: Reader | None = None) -> ModelFolder | Base:
    """A shipped name, a folder or a hub name. A plain pretrained model comes back as a `Base`."""
    if means_shipped(name):
        path = SHIPPED / name
    elif folder := hub.local_folder(os.fspath(name), isinstance(name, os.PathLike)):
        path = folder / reader if reader and (folder / reader / CONFIG).is_file() else folder
        if not (path / CONFIG).is_file():
            if (path / "config.json").is_file():
                return Base.find(str(path.resolve()))
            raise ModelError(f"{path} is no model folder: it has no {CONFIG}")
    elif downloaded := _from_hub(os.fspath(name)):
        path = downloaded
    else:
        return Base.find(os.fspath(name))
    model = ModelFolder.open(path)
    if reader and READER_OF[model.architecture] != reader:
        raise ModelError(f"{name} is a {READER_OF[model.architecture]} model, not a {reader} model")
    return model


def _from_hub(repo: str) -> Path | None:
    if repo in PINNED or find_bundled(repo):
        return None
    config = hub.fetch(repo, None, [CONFIG, "config.json"])
    if config is None:
        raise ModelError(f"{repo} on the hub has neither {CONFIG} nor config.json")
    if config.name != CONFIG:
        return None
    for filename in read_json_object(config).get("files", ()):
        hub.fetch(repo, config.parent.name, [filename])
    return config.parent


def write_model(
    path: Path,
    *,
    architecture: str,
    settings: Mapping[str, Any],
    base: Base | None,
    files: Mapping[str, bytes],
    card: str,
) -> None:
    """The config goes last, so that a folder is never taken for a model before it is whole."""
    make_folder(path)
    for name, content in {**files, CARD: card.encode()}.items():
        write_atomically(path / name, content)
    config = {
        "format_version": FORMAT_VERSION,
        "architecture": architecture,
        "base": base
        and {
            "name": base.name,
            "revision": base.revision,
            "sha256": file_digest(base.weights_file()),
        },
        "settings": dict(settings),
        "files": {name: hashlib.sha256(content).hexdigest() for name, content in files.items()},
    }
    write_atomically(path / CONFIG, json.dumps(config, indent=2).encode() + b"\n")
