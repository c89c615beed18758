"""Tokens, and how to show them to a person."""

import unicodedata
from collections.abc import Iterable, Sequence
from itertools import groupby

from .models import Value

VISIBLE = {" ": "␣", "\n": "↵", "\t": "⇥"}
JOINER = "\u200d"  # glues emoji together


class Token(Value):
    id: int
    raw: bytes  # may be only a part of a character

    @property
    def text(self) -> str:
        return text_of([self])

    @property
    def shown(self) -> str:
        return visible(self.raw)


class Group(Value):
    """The fewest neighbouring tokens that spell whole characters."""

    tokens: tuple[Token, ...]

    @property
    def text(self) -> str:
        return text_of(self.tokens)

    @property
    def shown(self) -> str:
        return visible(self.text.encode())


class Tokenized(Value):
    tokens: tuple[Token, ...]
    misread: tuple[Token, ...]  # the same ids, looked up in a shuffled vocabulary
    next_ids: tuple[Token, ...]  # for each token, the one whose id is 1 higher
    vocabulary_size: int

    @property
    def text(self) -> str:
        return text_of(self.tokens)

    @property
    def groups(self) -> tuple[Group, ...]:
        return grouped(self.tokens)

    @property
    def character_count(self) -> int:
        return len(characters(self.text))


def text_of(tokens: Iterable[Token]) -> str:
    return b"".join(token.raw for token in tokens).decode(errors="replace")


def visible(raw: bytes) -> str:
    """Give spaces a sign, and write hidden characters and loose bytes as numbers."""
    text = raw.decode(errors="surrogateescape")
    return "".join(
        f"⟨{bytes(ord(sign) - 0xDC00 for sign in run).hex(' ').upper()}⟩"
        if loose
        else "".join(_sign_for(sign, alone=len(text) == 1) for sign in run)
        for loose, run in groupby(text, key=lambda sign: unicodedata.category(sign) == "Cs")
    )


def characters(text: str) -> list[str]:
    """Split into what a reader sees as one character: a syllable with its marks, a whole emoji."""
    found: list[str] = []
    for sign in text:
        if found and _continues(found[-1], sign):
            found[-1] += sign
        else:
            found.append(sign)
    return found


def grouped(tokens: Sequence[Token]) -> tuple[Group, ...]:
    text = b"".join(token.raw for token in tokens).decode(errors="surrogateescape")
    ends, end = set(), 0
    for character in characters(text):
        end += len(character.encode(errors="surrogateescape"))
        ends.add(end)
    groups, first, end = [], 0, 0
    for count, token in enumerate(tokens, start=1):
        end += len(token.raw)
        if end in ends:
            groups.append(Group(tokens=tuple(tokens[first:count])))
            first = count
    return tuple(groups)


def _sign_for(sign: str, *, alone: bool) -> str:
    hidden = unicodedata.category(sign) in {"Cc", "Cf", "Zs", "Zl", "Zp"}
    if hidden and (alone or not _is_emoji_part(sign)):
        return VISIBLE.get(sign, f"⟨U+{ord(sign):04X}⟩")
    return sign


def _is_emoji_part(sign: str) -> bool:
    skin_tone, flag_tag = "\U0001f3fb" <= sign <= "\U0001f3ff", "\U000e0020" <= sign <= "\U000e007f"
    return sign == JOINER or skin_tone or flag_tag


def _continues(character: str, sign: str) -> bool:
    kind = unicodedata.category(sign)
    after_virama = unicodedata.combining(character[-1]) == 9  # joins consonants, as in Hindi
    flag = len(character) == 1 and all("🇦" <= letter <= "🇿" for letter in (character, sign))
    joined = character[-1] == JOINER and kind == "So"
    return (
        kind[0] == "M" or _is_emoji_part(sign) or flag or joined or (after_virama and kind == "Lo")
    )
