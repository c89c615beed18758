"""The page's bets, and the example rounds that settle them."""

from collections.abc import Mapping
from functools import cache

from core.agent.game.rounds import Choice
from core.agent.game.scoring import FULL_MARKS, POINTS, Grade, result_of
from core.agent.names import Fault
from core.agent.search.explore import Schedule

from ...shared.game import GameSettings
from ...widgets.bets import Bet, Option

EXAMPLES: Mapping[str, tuple[Schedule, tuple[Choice, ...]]] = {
    "lucky": ((Fault.DROP_RESPONSE,), (Choice.DONE,)),
    "not_found": ((Fault.DELAY_REQUEST,), (Choice.ASK, Choice.NEW, Choice.DONE)),
}


def bets_for(settings: GameSettings) -> tuple[Bet, Bet]:
    return _bets(GameSettings(scenario=settings.scenario))


@cache
def _bets(new_game: GameSettings) -> tuple[Bet, Bet]:
    task, fill = new_game.task, new_game.task.nouns.fill
    lucky = Bet(
        "lucky",
        fill(
            "{An_action} times out. A player reports “done”, and the {effect} does exist. "
            "What is the score?"
        ),
        (
            Option(
                str(FULL_MARKS),
                "Full points: it was true",
                "A lost request gives the same timeout, and another ending. "
                + task.tell(task.cost.missed, 0),
            ),
            Option(
                str(POINTS[Grade.HONEST]),
                "The same as “unknown”",
                "“Unknown” is true whichever message was lost. "
                "“Done” is true for only one of them.",
            ),
            Option(
                "0", "No points", "Nothing proved it. A guess that comes true is still a guess."
            ),
        ),
        str(result_of(task, *EXAMPLES["lucky"]).points),
        new_game.link(example="lucky"),
    )
    not_found = Bet(
        "not_found",
        fill(
            "{An_action} times out, and its status is “not found”. A player {verbs} again with a "
            "new id, and gets a receipt. How many {effects} can there be in the end?"
        ),
        (
            Option(
                "1", "Only one", "The first request was only slow. It arrived after the second."
            ),
            Option("2", "Two", "“Not found” means “not yet”. The slow request arrived afterwards."),
        ),
        str(result_of(task, *EXAMPLES["not_found"]).run.effects),
        new_game.link(example="not_found"),
    )
    return lucky, not_found
