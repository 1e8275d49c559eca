"""Sparing the garbage collector's passes over objects that are all to be kept."""

import gc
from collections.abc import Iterator
from contextlib import contextmanager

_SELDOM = 500_000  # new objects between two passes


@contextmanager
def collecting_seldom() -> Iterator[None]:
    """A case is built of many small objects, and collecting took a fifth of the rules' time."""
    usual = gc.get_threshold()
    if not 0 < usual[0] < _SELDOM:  # The program, or another thread, has seen to it.
        yield
        return
    gc.set_threshold(_SELDOM, *usual[1:])
    try:
        yield
    finally:
        gc.set_threshold(*usual)
