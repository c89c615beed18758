"""One contender of the model benchmark, in a fresh process so that imports and memory count."""

import json
import resource
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from importlib import import_module

TEXT, NEW_TOKENS = "Once upon a time, there was a", 32


def load_numpy():
    from core.predict.live import LIVE
    from core.predict.prompts import Prompt

    imported = time.perf_counter()
    LIVE.load()

    def decode(tick):
        LIVE.generate(Prompt(TEXT, limit=NEW_TOKENS), on_token=tick)

    return imported, decode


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


def fill_the_server():
    """The server's libraries, every recording, and each request at its limit, on four threads."""
    for library in ("streamlit.web.bootstrap", "plotly.graph_objects", "mcp.server"):
        import_module(library)
    from core.predict import archive, models
    from core.predict.live import LIVE
    from core.predict.prompts import Prompt

    for file in archive.FOLDER.glob("*135M*.gz"):
        archive.read(models.SMALL, file.suffixes[-2][1:])
    longest = Prompt(" very" * models.MAX_PROMPT_TOKENS, limit=models.MAX_NEW_TOKENS)
    distinct = LIVE.load()[1].tokens(range(5000, 6000))
    words = [token.text for token in distinct if token.text[0] == " " and token.text[1:].isalpha()]
    text = "".join(words[: models.MAX_INSPECTED_TOKENS])
    requests = [(LIVE.generate, longest)]
    requests += [(method, text) for method in (LIVE.embeddings, LIVE.attention, LIVE.passes)]
    with ThreadPoolExecutor(4) as visitors:
        for _ in range(3):
            list(visitors.map(lambda request: request[0](request[1]), requests))
            requests.append(requests.pop(0))
    return {}


def peak_megabytes():
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    return peak * (1 if sys.platform == "darwin" else 1024) / 1e6


if __name__ == "__main__":
    contender, *card = sys.argv[1:]
    if contender == "server":
        figures = fill_the_server()
    elif contender == "numpy":
        figures = speed(load_numpy)
    else:
        figures = speed(load_transformers, contender, *card)
    print(json.dumps(figures | {"peak": peak_megabytes()}))
