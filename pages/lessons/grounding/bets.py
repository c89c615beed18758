"""The page's bets."""

from core.grounding.demo.topics import PresetId

from ...widgets.bets import Bet, Option
from ...widgets.query import href

OTHER_UNIT = Bet(
    "other_unit",
    "The law says 15 feet. The model cites it and says “5 yards”, which is the same distance. "
    "What does the checker do?",
    (
        Option("shown", "It shows the answer", "It does no arithmetic, and finds no 5 in the law."),
        Option("refused", "It refuses the answer", "A strict rule also refuses some true answers."),
    ),
    "refused",
    href("grounding", reply=PresetId.CONVERTED),
)
OTHER_LAW = Bet(
    "other_law",
    "The hydrant law says 15 feet. The model says “20 feet from a fire hydrant”, and cites the "
    "crosswalk law, which does say 20 feet. What does the checker do?",
    (
        Option(
            "shown",
            "It shows the answer",
            "The figure is in a cited source. The checker cannot tell what it is about.",
        ),
        Option(
            "refused",
            "It refuses the answer",
            "The answer is false, but it breaks no rule: “20 feet” is in the source that it cites.",
        ),
    ),
    "shown",
    href("grounding", reply=PresetId.FOOLED),
    then=OTHER_UNIT,
)
BETS = (OTHER_LAW, OTHER_UNIT)
