"""Read the learned numbers from their file."""

import hashlib
import math
from collections import defaultdict
from pathlib import Path

import numpy as np

from .linear import Bits
from .transformer import Weights


def read_tensors(file: Path) -> dict[str, Bits]:
    """Every tensor as a read-only view of the mapped file: no copy, and nothing can change one."""
    from safetensors import safe_open

    with safe_open(file, "numpy") as opened:  # checks that the tensors fill the file to its end
        shapes = {name: opened.get_slice(name).get_shape() for name in opened.offset_keys()}
    sizes = [math.prod(shape) for shape in shapes.values()]
    numbers = np.asarray(np.memmap(file, np.uint16, mode="r"))[-sum(sizes) :]
    pieces = np.split(numbers, np.cumsum(sizes)[:-1])
    return {name: piece.reshape(shapes[name]) for name, piece in zip(shapes, pieces, strict=True)}


def read_weights(file: Path) -> Weights:
    tensors = read_tensors(file)
    layers: dict[int, dict[str, Bits]] = defaultdict(dict)
    for name, tensor in tensors.items():
        parts = name.split(".")  # such as model.layers.7.mlp.up_proj.weight
        if parts[1] == "layers":
            layers[int(parts[2])][parts[-2]] = tensor
    return Weights(
        embedding=tensors["model.embed_tokens.weight"],
        layers=tuple(layers[index] for index in sorted(layers)),
        final_norm=tensors["model.norm.weight"],
    )


def tensors_of(weights: Weights) -> list[Bits]:
    inner = [layer[name] for layer in weights.layers for name in sorted(layer)]
    return [weights.embedding, *inner, weights.final_norm]


def checksum(weights: Weights) -> str:
    """SHA-256 of every weight as it is in memory now."""
    digest = hashlib.sha256()
    for tensor in tensors_of(weights):
        digest.update(tensor.data)
    return digest.hexdigest()
