"""The reference side of the parity check. It runs in .venv-parity and imports nothing of ours."""

import json
import sys

import numpy as np
import torch
from transformers import AutoModelForCausalLM, PreTrainedTokenizerFast


def ids_of(tokenizer, text, turns):
    if turns:
        messages = [{"role": role, "content": words} for role, words in turns]
        text = tokenizer.apply_chat_template(messages, add_generation_prompt=True, tokenize=False)
    return tokenizer(text, add_special_tokens=False).input_ids


def main(name, revision, cases, output):
    # AutoTokenizer swaps in GPT-2's rules and drops the digit splitting of tokenizer.json.
    tokenizer = PreTrainedTokenizerFast.from_pretrained(name, revision=revision)
    model = AutoModelForCausalLM.from_pretrained(
        name, revision=revision, dtype=torch.float32, attn_implementation="eager"
    )
    values = {}
    for case, (text, turns) in json.loads(cases).items():
        ids = ids_of(tokenizer, text, turns)
        with torch.inference_mode():
            result = model(torch.tensor([ids]), output_attentions=True)
        values[f"{case}.ids"] = np.array(ids)
        values[f"{case}.logits"] = result.logits[0, -1].numpy()
        values[f"{case}.attention"] = torch.cat(result.attentions).numpy()
    np.savez(output, **values)


if __name__ == "__main__":
    main(*sys.argv[1:])
