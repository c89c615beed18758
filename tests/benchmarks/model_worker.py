"""One contender of the model benchmark, in a fresh process so that imports and memory count."""

import json
import resource
import sys
import time

TEXT, NEW_TOKENS = "Once upon a time, there was a", 32


def load_numpy():
    from core.predict.live import LIVE
    from core.predict.prompts import Prompt

    imported = time.perf_counter()
    LIVE.load()

    def decode(tick):
        LIVE.generate(Prompt(TEXT, limit=NEW_TOKENS), on_token=tick)

    return imported, decode


def load_widened():
    """The form that the app does not use: every weight kept in float32, at twice the memory."""
    from core.predict.network import linear, together, transformer

    kept = {}

    def multiply(x, weights):
        if id(weights) not in kept:
            kept[id(weights)] = linear.widen(weights)
        return x @ kept[id(weights)].T

    transformer.linear = together.linear = multiply
    return load_numpy()


def load_transformers(dtype, name, revision):
    import torch
    from transformers import AutoTokenizer, LlamaForCausalLM

    imported = time.perf_counter()
    tokenizer = AutoTokenizer.from_pretrained(name, revision=revision)
    model = LlamaForCausalLM.from_pretrained(name, revision=revision, dtype=dtype)

    @torch.inference_mode()
    def decode(tick):
        ids, cache = tokenizer(TEXT, return_tensors="pt").input_ids, None
        for _ in range(NEW_TOKENS):
            result = model(ids, cache=cache, use_cache=True)
            ids, cache = result.logits[:, -1:].argmax(-1), result.cache
            tick(ids)

    return imported, decode


def speed(load, *arguments):
    start = time.perf_counter()
    imported, decode = load(*arguments)
    ticks = []
    decode(lambda _: ticks.append(time.perf_counter()))
    return {
        "load": ticks[0] - start,  # both sides map the file, so only a first token proves a load
        "imports": imported - start,
        "tokens_per_second": (len(ticks) - 1) / (ticks[-1] - ticks[0]),
    }


def peak_megabytes(who=resource.RUSAGE_SELF):
    peak = resource.getrusage(who).ru_maxrss
    return peak * (1 if sys.platform == "darwin" else 1024) / 1e6


if __name__ == "__main__":
    ours = {"numpy": load_numpy, "widened": load_widened}.get(sys.argv[1])
    figures = speed(ours) if ours else speed(load_transformers, *sys.argv[1:])
    print(json.dumps({**figures, "peak": peak_megabytes()}))
