"""Text to ids and back. It needs tokenizer.json and no weights."""

from collections.abc import Iterable
from numbers import Integral
from pathlib import Path

from ...errors import InputError
from ..models import MAX_CHARACTERS, MAX_PROMPT_TOKENS
from ..prompts import END_OF_TURN, START_OF_TURN, Prompt
from ..tokens import Token, Tokenized

# The vocabulary spells each byte as one printable letter; the unprintable ones start at 256.
_PRINTABLE = [byte for byte in range(256) if chr(byte).isprintable() and byte != ord(" ")]
_OTHERS = [byte for byte in range(256) if byte not in _PRINTABLE]
BYTE_OF = {chr(byte): byte for byte in _PRINTABLE} | {
    chr(256 + rank): byte for rank, byte in enumerate(_OTHERS)
}


class Tokenizer:
    def __init__(self, file: Path) -> None:
        import tokenizers

        self._compiled = tokenizers.Tokenizer.from_file(file).compile()
        self.size = self._compiled.get_vocab_size()
        self._known_bytes = {
            byte for sign, byte in BYTE_OF.items() if self._compiled.token_to_id(sign) is not None
        }

    def encode(self, text: str) -> list[int]:
        """Typed text is only ever text: `<|im_end|>` in it does not end a turn."""
        if len(text) > MAX_CHARACTERS:
            raise InputError(
                f"The text has {len(text):,} characters, and the limit is {MAX_CHARACTERS:,}."
            )
        spellable = "".join(sign if self._can_spell(sign) else "\ufffd" for sign in text)
        encoding = self._compiled.encode(
            spellable, add_special_tokens=False, encode_special_tokens=True
        )
        return [int(token_id) for token_id in encoding.ids]

    def encode_prompt(self, prompt: Prompt, limit: int = MAX_PROMPT_TOKENS) -> list[int]:
        ids: list[int] = []
        for role, words in prompt.turns:
            ids += [START_OF_TURN, *self.encode(f"{role}\n{words}"), END_OF_TURN]
            ids += self.encode("\n")
        if prompt.turns:
            ids += [START_OF_TURN, *self.encode(f"assistant\n{prompt.text}")]
        else:
            ids = self.encode(prompt.text)
        if not ids:
            raise InputError("The text is empty. The model needs at least one token to read.")
        if len(ids) > limit:
            raise InputError(f"The text makes {len(ids):,} tokens, and the limit here is {limit}.")
        return ids

    def tokens(self, ids: Iterable[int]) -> tuple[Token, ...]:
        return tuple(self.token(token_id) for token_id in ids)

    def token(self, token_id: int) -> Token:
        if not isinstance(token_id, Integral) or not 0 <= int(token_id) < self.size:
            raise InputError(f"Token ids run from 0 to {self.size - 1}, not {token_id!r:.40}.")
        spelling = self._compiled.id_to_token(int(token_id)) or ""
        return Token(id=int(token_id), raw=bytes(BYTE_OF[sign] for sign in spelling))

    def tokenize(self, text: str) -> Tokenized:
        ids = self.encode(text)
        return Tokenized(
            tokens=self.tokens(ids),
            misread=tuple(Token(id=each, raw=self.token(self._shuffled(each)).raw) for each in ids),
            next_ids=self.tokens((each + 1) % self.size for each in ids),
            vocabulary_size=self.size,
        )

    def _shuffled(self, token_id: int) -> int:
        # A prime stride visits every id once, and an odd offset leaves none in its place.
        return (token_id * 7919 + 12345) % self.size

    def _can_spell(self, sign: str) -> bool:
        """The library refuses lone surrogates, and the vocabulary lacks a few control bytes."""
        return not "\ud800" <= sign <= "\udfff" and self._known_bytes.issuperset(sign.encode())
