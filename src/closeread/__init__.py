"""Reading comprehension that runs offline and points at the exact words.

`TemporalReader` makes a chronology of documents and answers questions about them:

    case = TemporalReader.load().read(Path("case"))
    case.entries
    case.ask("When did the compressor trip?")

`ChoiceReader` picks one of several options, and cites the sentence that backs it:

    ChoiceReader.load().choose(text, "The plant closed for ___ reasons.", ["safety", "tax"])

Errors that a caller can put right are `CloseReadError`s.
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from closeread.errors import CloseReadError, InputError, MissingExtraError, ModelError
from closeread.telemetry import turn_off_telemetry

if TYPE_CHECKING:
    from closeread.choice.reader import ChoiceReader
    from closeread.reader import TemporalReader

__all__ = [
    "ChoiceReader",
    "CloseReadError",
    "InputError",
    "MissingExtraError",
    "ModelError",
    "TemporalReader",
]

_READERS = {
    "ChoiceReader": "closeread.choice.reader",
    "TemporalReader": "closeread.reader",
}

# Here, as ONNX Runtime stores a device id and queues its first report while it is being imported.
turn_off_telemetry()


def __getattr__(name: str) -> Any:
    """The readers load NumPy and more, which `closeread --help` should not wait for."""
    if name in _READERS:
        return getattr(import_module(_READERS[name]), name)
    raise AttributeError(f"module 'closeread' has no attribute {name!r}")
