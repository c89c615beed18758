"""Why the likeliest token at each step need not give the likeliest text."""

import math

from ..decoding import Decoder
from ..models import Value
from ..tokens import Token, text_of

WIDTH, DEPTH = 3, 2


class Branch(Value):
    tokens: tuple[Token, ...] = ()
    probabilities: tuple[float, ...] = ()  # of each token, given the ones before it

    @property
    def text(self) -> str:
        return text_of(self.tokens)

    @property
    def probability(self) -> float:
        return math.prod(self.probabilities)


class Tree(Value):
    branches: tuple[Branch, ...]  # depth first, the likelier token first

    @property
    def greedy(self) -> Branch:
        return self.branches[0]

    @property
    def likeliest(self) -> Branch:
        """Of the branches in this tree."""
        return max(self.branches, key=lambda branch: branch.probability)


def grow(decoder: Decoder) -> Tree:
    branches = [Branch()]
    for _ in range(DEPTH):
        branches = [longer for branch in branches for longer in _forks(decoder, branch)]
    return Tree(branches=tuple(branches))


def _forks(decoder: Decoder, branch: Branch) -> list[Branch]:
    prediction = decoder.predict([token.id for token in branch.tokens])
    return [
        Branch(tokens=(*branch.tokens, token), probabilities=(*branch.probabilities, float(share)))
        for token, share in zip(prediction.top[:WIDTH], prediction.probabilities(), strict=False)
    ]
