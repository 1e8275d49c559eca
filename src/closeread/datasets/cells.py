"""Lists in a single cell, as programs and people write them."""

import ast
import re
import warnings

from closeread.datasets.json_files import parse_json
from closeread.errors import InputError
from closeread.limits import check_json_depth

_STRING = re.compile(r"""'(?:[^'\\]|\\.)*+'|"(?:[^"\\]|\\.)*+\"""")
_NUMPY_LIST = re.compile(rf"\[(?:(?:{_STRING.pattern})\s*+)++\]")


def unpacked(value: object) -> object:
    """A list or object written into a cell as JSON, or by Python or NumPy; else `value` itself."""
    if not isinstance(value, str) or not value.lstrip().startswith(("[", "{")):
        return value
    check_json_depth(value, "a cell")
    try:
        return parse_json(value, "a cell")
    except InputError:
        pass
    literal = value.strip()
    if _NUMPY_LIST.fullmatch(literal):  # It has no commas, so Python would join its strings.
        literal = f"[{','.join(_STRING.findall(literal))}]"
    try:
        with warnings.catch_warnings(action="ignore"):  # about backslashes
            return ast.literal_eval(literal)
    except (ValueError, SyntaxError, TypeError, MemoryError, RecursionError):
        return value
