"""A room's tallies, with each question's askings together, and as CSV."""

import csv
import io
import re
from dataclasses import dataclass

from ..widgets.bets import Bet
from .rooms import Ballot, Room

CSV_VERSION = 1
COLUMNS = (
    "number",
    "question",
    "asked",
    "option",
    "right",
    "votes",
    "voters",
    "percent",
    "version",
)
# Where commas are decimal points, a spreadsheet starts a new cell at each semicolon.
_FORMULA = re.compile(r"(^|;)(?=[-=+@＝＋－＠])")


@dataclass(frozen=True)
class Asking:
    name: str
    votes: tuple[int, ...]  # in the order of the options

    @property
    def voters(self) -> int:
        return sum(self.votes)

    @property
    def shares(self) -> tuple[float, ...]:
        return tuple(votes / (self.voters or 1) for votes in self.votes)


@dataclass(frozen=True)
class Result:
    bet: Bet
    askings: tuple[Asking, ...]


def results(room: Room) -> list[Result]:
    """Every question that got a vote, in the order of its first asking."""
    together: dict[object, list[Ballot]] = {}
    for ballot in room.ballots:
        if ballot.votes:
            together.setdefault(ballot.bet.wording, []).append(ballot)
    return [_result(room, _in_order(ballots)) for ballots in together.values()]


def result_of(room: Room, ballot: Ballot) -> Result:
    """This ballot, beside the first asking of its question if there was an earlier one."""
    same = _in_order([b for b in room.ballots if b.bet.wording == ballot.bet.wording])
    first = next((b for b in same if b.votes or b is ballot), ballot)
    both = _result(room, [ballot] if first is ballot else [first, ballot])
    return Result(ballot.bet, both.askings)


def _in_order(ballots: list[Ballot]) -> list[Ballot]:
    """That of the talk, whichever cue was reached first."""
    return sorted(ballots, key=lambda b: b.place) if all(b.place for b in ballots) else ballots


def _result(room: Room, ballots: list[Ballot]) -> Result:
    # A question that is asked twice has its answer only the second time.
    bet = next((b.bet for b in reversed(ballots) if b.bet.answer), ballots[-1].bet)
    rounds = [f"Round {number}" for number in range(1, len(ballots) + 1)]
    names = {1: ["Once"], 2: ["Before", "After"]}.get(len(ballots), rounds)
    tallies = [room.tally(ballot) for ballot in ballots]
    counts = [tuple(tally[option.id] for option in bet.options) for tally in tallies]
    return Result(bet, tuple(map(Asking, names, counts)))


def as_csv(found: list[Result]) -> bytes:
    """With a byte-order mark, by which Excel knows UTF-8."""
    out = io.StringIO()
    table = csv.writer(out, quoting=csv.QUOTE_NONNUMERIC)
    table.writerow(COLUMNS)
    for number, result in enumerate(found, 1):
        bet = result.bet
        for asking in result.askings:
            for option, votes, share in zip(bet.options, asking.votes, asking.shares, strict=True):
                right = bet.answer and ("yes" if option.id == bet.answer else "no")
                words = _inert(bet.question), asking.name.lower(), _inert(option.label), right
                counts = votes, asking.voters, round(100 * share, 1)
                table.writerow((number, *words, *counts, CSV_VERSION))
    return out.getvalue().encode("utf-8-sig")


def _inert(text: str) -> str:
    """A spreadsheet runs a cell that starts with a formula's sign, even in quotes."""
    return _FORMULA.sub(r"\1'", text)
