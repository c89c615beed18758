"""Multiply by weights that stay in 16 bits, at half the memory and with no loss.

A bfloat16 is the upper half of a float32. So a block of weights is widened by copying its bits,
and used while it is still in the processor's cache.
"""

import ctypes
import math
import threading
from contextlib import suppress
from importlib import import_module

import numpy as np
from numpy.typing import NDArray

from ..softmax import Floats

Bits = NDArray[np.uint16]  # bfloat16 numbers, which NumPy has no type for

BLOCK = 768 * 576  # numbers widened at a time
TILE = 96  # rows that every text's newest token meets in turn, while they are in a nearer cache


class _Scratch(threading.local):
    """One buffer seen twice, two bytes apart.

    An integer written to `integers` has its low half in the upper half of a float in `floats`,
    and its zeros in the lower half of the next. That makes widening one plain copy, about three
    times as fast as a cast from bfloat16. It assumes a little-endian processor.
    """

    def __init__(self) -> None:
        memory = np.zeros(4 * BLOCK + 128, np.uint8)
        start = -memory.ctypes.data % 64
        self.floats = memory[start : start + 4 * BLOCK].view(np.float32)
        self.integers = memory[start + 2 : start + 2 + 4 * BLOCK].view(np.uint32)


_scratch = _Scratch()


def widen(bits: Bits) -> Floats:
    return (bits.astype(np.uint32) << 16).view(np.float32)


def linear(x: Floats, weights: Bits) -> Floats:
    """x @ widen(weights).T, without ever holding all the weights in 32 bits."""
    (outputs, inputs), tokens = weights.shape, x.shape[-2]
    rows, texts = BLOCK // inputs, x.reshape(-1, tokens, inputs).mT
    tile = math.gcd(outputs, rows, TILE if tokens == 1 else rows)
    result = np.empty((outputs // tile, len(texts), tile, tokens), np.float32)
    for first in range(0, outputs, rows):
        block = weights[first : first + rows]
        _scratch.integers[: block.size] = block.ravel()
        tiles = _scratch.floats[: block.size].reshape(-1, 1, tile, inputs)
        np.matmul(tiles, texts, out=result[first // tile : (first + rows) // tile])
    return result.transpose(1, 3, 0, 2).reshape(*x.shape[:-1], outputs)


def use_one_core() -> None:
    """Stop NumPy's OpenBLAS from spinning on every core while other visitors wait for a page.

    OPENBLAS_NUM_THREADS is read when NumPy is imported, which is too early for this package.
    """
    with suppress(ImportError, OSError, AttributeError):  # a NumPy built on another library
        numpy_core = ctypes.CDLL(import_module("numpy._core._multiarray_umath").__file__)
        numpy_core.scipy_openblas_set_num_threads64_(1)
