"""From a failure rate to wrong answers on the screen. This is arithmetic, not a measurement."""

from dataclasses import dataclass

QUESTIONS = 1000


@dataclass(frozen=True)
class Shown:
    """Wrong answers that reach the screen."""

    breaking: float  # they break one of the checker's rules
    subtle: float  # they break none

    @property
    def total(self) -> float:
        return self.breaking + self.subtle


def wrong_answers_shown(wrong: float, removed: float, breaking: float) -> tuple[Shown, ...]:
    """With no defence, then adding a prompt line, a self-check and the checker in turn.

    `wrong` is the share of answers that are wrong, and `breaking` the share of those that break a
    rule. The prompt line and the self-check each remove the share `removed` of what is left.
    """
    left = [QUESTIONS * wrong * (1 - removed) ** defences for defences in range(3)]
    asking = [Shown(count * breaking, count * (1 - breaking)) for count in left]
    return (*asking, Shown(0, asking[-1].subtle))
