"""A visitor's own agent, from our MCP server's log: what it saw, beside what happened."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from markupsafe import Markup

from core.agent.names import DatabaseState, Outcome
from core.agent.scenarios.train import Train
from core.transcripts.types import Exchange, Happened, Ledger, Saw, Ticket

from ...shared.labels import clipped
from ...shared.stage.pieces import Stage
from ...shared.stage.scenes import Message, Scene, Thing
from ...shared.verdicts import Chip, effects
from ...widgets.link import Link
from ...widgets.markup import View
from .settings import AuditSettings

MOST_ROWS = 12
_SAW = {
    Saw.RECEIPT: Chip("app", "✓", "a receipt"),
    Saw.NOT_FOUND: Chip("unsure", "?", "not found"),
    Saw.REFUSAL: Chip("bad", "✕", "a refusal"),
    Saw.ERROR: Chip("bad", "✕", "an error"),
    Saw.NOTHING: Chip("unsure", "?", "no reply"),
}
_HAPPENED = {
    Happened.BOOKED: Chip("db", "●", "a ticket was saved"),
    Happened.REPEATED: Chip("db hollow", "○", "known id: no new ticket"),
    Happened.NEVER_ARRIVED: Chip("db hollow", "○", "it never arrived"),
    Happened.NO_CHANGE: Chip("db hollow", "○", "no change"),
}


class _Yours(Train):
    nouns = replace(Train.nouns, user="you")


@dataclass(frozen=True)
class LedgerView(View):
    drawn_by = "lessons/audit/view.html", "ledger"
    headline: str
    harmed: bool
    picture: Markup
    calls: Sequence[tuple[str, Chip, Chip]]
    tickets: Sequence[Ticket]
    left_out: int
    sessions: Sequence[tuple[str, str, bool]]  # if there are several: headline, link, is on show


def ledger_view(link: Link[AuditSettings], ledger: Ledger, ledgers: Sequence[Ledger]) -> Markup:
    exchanges, tickets = ledger.exchanges[:MOST_ROWS], ledger.tickets[:MOST_ROWS]
    calls = [(_call(each), _SAW[each.saw], _HAPPENED[each.happened]) for each in exchanges]
    harmed, left_out = len(ledger.tickets) > ledger.asked, len(ledger.exchanges) - len(calls)
    sessions = [
        (headline(each), link.to(conversation=each.conversation + 1, page=1), each is ledger)
        for each in ledgers[:MOST_ROWS]
        if len(ledgers) > 1
    ]
    picture = _picture(ledger)
    return LedgerView(headline(ledger), harmed, picture, calls, tickets, left_out, sessions).html()


def headline(ledger: Ledger) -> str:
    asked, saved = ledger.asked, len(ledger.tickets)
    if not (asked or saved):
        refused = any(exchange.books for exchange in ledger.exchanges)
        start = "Every booking was refused" if refused else "Your agent never called book_ticket"
        return f"{start}, so there is no ticket."
    number = effects(_Yours(), saved).split()[0] if saved else "none"
    there_are = f"there {'are' if saved > 1 else 'is'} {number}"
    sentence = f"You asked for {effects(_Yours(), asked)}, and {there_are}."
    if not ledger.in_doubt:
        return sentence
    if asked == 1:
        return f"{sentence} No receipt reached your agent, so it had no proof."
    return f"{sentence} For {effects(_Yours(), ledger.in_doubt)}, no receipt reached your agent."


def _call(exchange: Exchange) -> str:
    name = clipped(exchange.operation_id, 24)
    if not exchange.books:
        return f"Ask for the status of {name or 'nothing'}"
    id = f"the id {name}" if name else "no id"
    return f"Book Train {clipped(exchange.train, 8) or '?'}, with {id}"


def _picture(ledger: Ledger) -> Markup:
    if 1 < len(ledger.tickets) <= ledger.asked:  # the stage would stamp these as a duplicate
        return Markup()
    outcome = Outcome.UNKNOWN if ledger.in_doubt else Outcome.CONFIRMED
    if not ledger.asked:
        refused = any(exchange.books for exchange in ledger.exchanges)
        outcome = Outcome.REJECTED if refused else Outcome.NOT_ATTEMPTED
    lost = Message("envelope", "", "bad", "middle", "ground", mark="lost")
    scene = Scene(
        outcome=outcome,
        database=DatabaseState.CHANGED if ledger.tickets else DatabaseState.UNCHANGED,
        puzzled=bool(ledger.in_doubt),
        fallen=tuple(lost for each in ledger.exchanges if each.saw is Saw.NOTHING)[:3],
        things=tuple(
            Thing(f"Train {clipped(ticket.train, 8)}", ticket.fare, "", ours=True, wanted=True)
            for ticket in ledger.tickets
        ),
        over=True,
    )
    stage = Stage(
        _Yours(),
        named=False,
        outcome_title="By the replies it saw",
        application="Your client",
        writer=("yours", "The log holds your agent’s calls, and none of its words."),
    )
    return stage.still(scene)
