"""The gate's transition table, drawn."""

import math
from dataclasses import dataclass

from core.agent.application.gate import TRANSITIONS, Evidence
from core.agent.names import Outcome

NODES = {
    Outcome.UNKNOWN: (80, 160),
    Outcome.PENDING: (255, 34),
    Outcome.REJECTED: (255, 286),
    Outcome.CONFIRMED: (440, 160),
    Outcome.ANSWERED: (68, 286),
}
HALF_WIDTH, HALF_HEIGHT = 66, 20


@dataclass(frozen=True)
class Edge:
    start: tuple[float, float]
    end: tuple[float, float]
    label_at: tuple[float, float]
    label: str
    confirms: bool


def edges() -> list[Edge]:
    evidence: dict[tuple[Outcome, Outcome], list[Evidence]] = {}
    for (state, seen), result in TRANSITIONS.items():
        evidence.setdefault((state, result), []).append(seen)
    drawn = []
    for (state, result), causes in evidence.items():
        start, end = _rim(NODES[state], NODES[result]), _rim(NODES[result], NODES[state])
        # Two edges cross in the middle, so their labels sit off-centre.
        along = 0.22 if NODES[state][0] == NODES[result][0] else 0.5
        along = 0.76 if NODES[state][1] == NODES[result][1] else along
        label_at = (start[0] + along * (end[0] - start[0]), start[1] + along * (end[1] - start[1]))
        drawn.append(Edge(start, end, label_at, ", ".join(causes), result is Outcome.CONFIRMED))
    return drawn


def _rim(centre: tuple[int, int], towards: tuple[int, int]) -> tuple[float, float]:
    """Where the line between two nodes leaves the first one's box."""
    dx, dy = towards[0] - centre[0], towards[1] - centre[1]
    across = (HALF_WIDTH + 3) / abs(dx) if dx else math.inf
    down = (HALF_HEIGHT + 3) / abs(dy) if dy else math.inf
    scale = min(across, down)
    return centre[0] + dx * scale, centre[1] + dy * scale
