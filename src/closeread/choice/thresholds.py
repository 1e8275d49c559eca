"""How sure one model must be before the text counts as backing its answer."""

from dataclasses import dataclass
from pathlib import Path

from closeread.errors import InputError, ModelError
from closeread.runtime.base import read_json_object
from closeread.runtime.folder import THRESHOLDS
from closeread.settings import bounded, settings_from

_NONE = -float("inf")


@dataclass(frozen=True, kw_only=True)
class Thresholds:
    cloze_score: float = bounded(_NONE, low=_NONE)  # of the answer in its best window, discounted
    response_log_odds: float = bounded(0.0, low=_NONE)  # that the answer is a correct response
    yes_no_log_odds: float = bounded(0.0, low=_NONE)  # against the opposite and "impossible to say"

    @classmethod
    def of(cls, folder: Path) -> "Thresholds":
        """Those that the model folder has, and the defaults for the rest."""
        path = folder / THRESHOLDS
        try:
            return settings_from(cls, read_json_object(path) if path.is_file() else {})
        except InputError as error:
            raise ModelError(f"{path} is damaged: {error}") from error
