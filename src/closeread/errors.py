"""The errors that a user can put right. The command line prints them with no traceback."""

from importlib.util import find_spec


class CloseReadError(Exception):
    """Base of every error that closeread raises on purpose."""


class InputError(CloseReadError, ValueError):
    """A file, question or setting that can't be used as given."""


class ModelError(CloseReadError):
    """A model that can't be found, fetched or opened."""


class MissingExtraError(CloseReadError, ImportError):
    """A feature whose optional dependencies are not installed."""


class CloseReadWarning(UserWarning):
    """A file was read, but part of it was left out or may be misread."""


def require_extra(extra: str, purpose: str, *modules: str) -> None:
    """Raise, with the install command, unless all of `modules` can be imported."""
    if any(find_spec(module) is None for module in modules):
        raise MissingExtraError(
            f"{purpose} needs the '{extra}' extra: "
            f'run pip install ".[{extra}]" in the closeread folder'
        )
