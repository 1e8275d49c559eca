"""Lists in a single cell, as programs and people write them."""

import ast
import warnings

from closeread.datasets.json_files import parse_json
from closeread.errors import InputError
from closeread.limits import check_json_depth


def unpacked(value: object) -> object:
    """A list or object that was written into a cell as JSON or by Python; else `value` itself."""
    if not isinstance(value, str) or not value.lstrip().startswith(("[", "{")):
        return value
    check_json_depth(value, "a cell")
    try:
        return parse_json(value, "a cell")
    except InputError:
        pass
    try:
        with warnings.catch_warnings(action="ignore"):  # about backslashes
            return ast.literal_eval(value.strip())
    except (ValueError, SyntaxError, TypeError, MemoryError, RecursionError):
        return value
