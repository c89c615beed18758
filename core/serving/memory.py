"""Keep the server's memory from only ever growing, and its collector from stalling a class."""

import ctypes
import gc
import sys
from contextlib import suppress
from functools import cache

M_MMAP_THRESHOLD = -3


@cache
def give_back_large_blocks() -> None:
    """Once glibc has seen a large block freed, it keeps all later ones, for each thread."""
    if sys.platform == "linux":
        with suppress(AttributeError):  # another C library
            ctypes.CDLL(None).mallopt(M_MMAP_THRESHOLD, 2**20)


def set_modules_aside() -> None:
    """A full collection would walk all that was imported, for seconds on a small host."""
    _freeze(len(sys.modules) // 25)


@cache
def _freeze(stage_of_importing: int) -> None:
    gc.freeze()
