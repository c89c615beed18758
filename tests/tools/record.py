"""Make the recordings: `python -m tests.tools.record [searches | method ...]`."""

import heapq
import sys
from concurrent.futures import ProcessPoolExecutor

import numpy as np
from pydantic_core import to_json

from core.agent.search.recorded import record
from core.exercises import situations
from core.predict import examples
from core.predict.decoding import Decoder
from core.predict.live import LIVE
from core.predict.models import SMALL
from core.predict.prompts import why_stopped
from core.predict.results import ERROR_BOUND, TEMPERATURES, summarise
from core.predict.serving import archive
from core.predict.softmax import softmax
from pages.shared.labels import WRITING_TASKS

TEXTS = [(text,) for text in examples.TEXTS.values()]
REQUESTS = {
    "size": [()],
    "tokenize": TEXTS,
    "embeddings": TEXTS,
    "passes": TEXTS,
    "word_order": [examples.WORD_ORDER],
    "attention": [(text,) for text in (*examples.SENTENCES.values(), examples.MISREAD.text)],
    "word_in_context": list(examples.BANK_PAIRS.values()),
    "tree": [(examples.TREE,)],
    "chances": [(prompt, examples.TEAMS) for prompt in examples.OWNERS.values()],
    "samples": [
        (question.prompt, temperature)
        for question in examples.QUESTIONS.values()
        for temperature in (examples.COLD, examples.WARM, examples.HOT)
    ],
}
STEPS_PER_PROMPT = {"france": 700, "booking": 500, "story": 500, "owner": 100}
USUAL_STEPS = 350


def worst_error(prediction, logits):
    """The largest gap between a bar and the full softmax, over the range of temperatures."""
    top, errors = [token.id for token in prediction.top], []
    for temperature in np.geomspace(*TEMPERATURES, 20):
        true = softmax(logits, temperature)[top]
        errors.append(prediction.probabilities(temperature) - [*true, 1 - true.sum()])
    return np.abs(errors).max()


def checked_prediction(decoder, ids):
    logits = decoder.logits(ids)
    prediction = summarise(logits, decoder.tokenizer)
    if (error := worst_error(prediction, logits)) >= ERROR_BOUND:
        sys.exit(f"The histogram is off by {error:.4f} after {decoder.prompt.shown!r} and {ids}.")
    return prediction


def branches(decoder, budget):
    """Follow the likeliest detours, each greedily to a stop, so that no path is a dead end."""
    found = {}
    detours = [(-1.0, (), ())]  # minus its appeal, its ids, its tokens
    while detours and len(found) < budget:
        appeal, ids, tokens = heapq.heappop(detours)
        while not why_stopped(decoder.prompt, tokens):
            found[ids] = prediction = checked_prediction(decoder, ids)
            shares = prediction.probabilities(2.0)
            for token, share in zip(prediction.top[1:], shares[1:], strict=False):
                # Every first token is kept: that is where a visitor starts to pick.
                detour = appeal * (share / shares[0] if ids else 0.8)
                heapq.heappush(detours, (detour, (*ids, token.id), (*tokens, token)))
            best = prediction.top[0]
            appeal, ids, tokens = appeal * 0.7, (*ids, best.id), (*tokens, best)
    return found


def predictions(model):
    for name, prompt in examples.PROMPTS.items():
        budget = STEPS_PER_PROMPT.get(name, USUAL_STEPS)
        for ids, prediction in branches(Decoder(*model.load(), prompt), budget).items():
            yield (prompt, ids), prediction


def answers(model, method, requests):
    return ((request, getattr(model, method)(*request)) for request in requests)


def save(card, method, pairs):
    lines = {archive.request_key(*request): to_json(answer).decode() for request, answer in pairs}
    archive.write(card, method, lines)
    file = archive.file_of(card, method)
    print(f"{file.name}: {len(lines)} answers, {file.stat().st_size:,} bytes", flush=True)


def main(methods):
    known = ["searches", *REQUESTS, "predict"]
    if unknown := set(methods) - set(known):
        sys.exit(f"Unknown: {', '.join(unknown)}. Choose from: {', '.join(known)}.")
    for method in methods or known:
        if method == "searches":
            with ProcessPoolExecutor() as cores:
                exercise = cores.submit(situations.record)
                print(f"searches: {len(list(cores.map(record, WRITING_TASKS)))} tasks", flush=True)
                exercise.result()
        elif method == "predict":
            save(SMALL, method, predictions(LIVE))
        else:
            save(SMALL, method, answers(LIVE, method, REQUESTS[method]))


if __name__ == "__main__":
    main(sys.argv[1:])
