"""Files from the Hugging Face hub. What is cached is used without asking the hub again."""

import logging
import os
import re
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

from closeread.errors import ModelError

_HUB_NAME = re.compile(r"\w[\w.-]*/\w[\w.-]*")
_log = logging.getLogger(__name__)


def local_folder(name: str, is_path: bool = False) -> Path | None:
    """The folder that `name` means, or None for a hub name. A mistyped path raises."""
    path = Path(os.path.expanduser(name))  # noqa: PTH111 (Path's own raises on ~unknown)
    if name and path.is_dir():
        return path
    if path.is_file():
        raise ModelError(f"{name} is a file: give the model's folder")
    if is_path or not _HUB_NAME.fullmatch(name) or Path(path.parts[0]).is_dir():
        raise ModelError(f"there is no model folder {name} (a hub model is written owner/name)")
    return None


def fetch(repo: str, revision: str | None, filenames: Sequence[str]) -> Path | None:
    """The first of `filenames` that the repository has, or None if it has none of them."""
    from huggingface_hub.constants import HF_HUB_CACHE

    # The cache's documented layout. Importing the whole client would be a tenth of our start-up.
    folder = Path(HF_HUB_CACHE, f"models--{repo.replace('/', '--')}", "snapshots")
    if revision and (path := folder / revision / filenames[0]).is_file():
        return path
    from huggingface_hub import try_to_load_from_cache

    cached = [try_to_load_from_cache(repo, name, revision=revision) for name in filenames]
    for number, (filename, found) in enumerate(zip(filenames, cached, strict=True)):
        if isinstance(found, str):
            return Path(found)
        try:
            # Anything else but None records that the repository has no such file.
            if found is None and (downloaded := _download(repo, revision, filename)):
                _record_absent(filenames[:number], snapshot=downloaded.parent)
                return downloaded
        except ModelError:
            if second_best := next((path for path in cached if isinstance(path, str)), None):
                return Path(second_best)
            raise
    return None


def _download(repo: str, revision: str | None, filename: str) -> Path | None:
    from huggingface_hub import errors, hf_hub_download

    _log.info("Fetching %s of %s", filename, repo)
    try:
        return Path(hf_hub_download(repo, filename, revision=revision))
    except (errors.RepositoryNotFoundError, errors.RevisionNotFoundError) as error:
        at = f" at revision {revision}" if revision else ""
        raise ModelError(f"the hub has no public model {repo}{at}, and it is no folder") from error
    except Exception as error:  # The HTTP client's own errors pass through unwrapped.
        # The hub's client reports every failed look-up as a file that its cache lacks.
        wrapped = isinstance(error, errors.LocalEntryNotFoundError)
        cause = (error.__cause__ if wrapped else None) or error
        if isinstance(cause, errors.HfHubHTTPError) and cause.response.status_code == 404:
            return None
        reason = getattr(cause, "strerror", None) or str(cause).strip().partition("\n")[0]
        raise ModelError(
            f"could not download {filename} of {repo} ({reason or type(cause).__name__}). "
            "Connect once, or run 'closeread download --to FOLDER' elsewhere and copy the folder"
        ) from error


def _record_absent(filenames: Sequence[str], snapshot: Path) -> None:
    """As the hub's client does, unless the 404 came from a mirror that names no commit in it."""
    folder = snapshot.parents[1] / ".no_exist" / snapshot.name
    with suppress(OSError):
        for filename in filenames:
            folder.mkdir(parents=True, exist_ok=True)
            (folder / filename).touch()
