"""Read the learned numbers from their file."""

import hashlib
from collections import defaultdict
from importlib import import_module
from pathlib import Path

import numpy as np

from .linear import Bits
from .transformer import Weights


def read_weights(file: Path) -> Weights:
    from safetensors import safe_open

    import_module("ml_dtypes")  # teaches NumPy the name bfloat16, which safetensors asks for
    # A mapped file would count as a second copy in the server's memory.
    with safe_open(file, "numpy", backend="pread") as opened:
        names = opened.offset_keys()
        tensors = {name: opened.get_tensor(name).view(np.uint16) for name in names}
    layers: dict[int, dict[str, Bits]] = defaultdict(dict)
    for name, tensor in tensors.items():
        tensor.flags.writeable = False  # no prompt can change a weight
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
