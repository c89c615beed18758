"""Keep the server's memory from only ever growing."""

import ctypes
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
