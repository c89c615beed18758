"""Refund one item of an order. The shop, its orders and its prices are invented."""

from collections.abc import Sequence
from dataclasses import dataclass

from ..application.executor import Known
from ..conversation import Prose, Tool, ToolArguments, ToolResult
from ..events import Snapshot
from ..messages import CATALOGUE, READ_BACK, Arguments, Json, Scalar
from ..model.scripted import Intent, Mistakes
from ..names import Behaviour
from ..world.service import Database, ToolError, select
from .base import Cost, Nouns, Scenario

ORDER, OTHER_ORDER = 7731, 7732
PRICES = {"kettle": 450, "lamp": 700, "mixer": 2400}  # rupees
SCHEMA = """
CREATE TABLE items (order_id INTEGER, item TEXT, price INTEGER);
CREATE TABLE refunds (refund INTEGER PRIMARY KEY, order_id INTEGER, amount INTEGER);
"""
LEFT_TO_REFUND = """SELECT (SELECT total(price) FROM items WHERE order_id = :order_id)
                         - (SELECT total(amount) FROM refunds WHERE order_id = :order_id)"""


class LookupOrder(ToolArguments):
    order_id: int


class IssueRefund(ToolArguments):
    order_id: int
    amount: int


@dataclass(frozen=True)
class Refund(Scenario):
    title = "Refund an order"
    nouns = Nouns(
        action=("refund", "refunds"),
        verb=("refund", "refunds", "refunded"),
        effect=("refund", "refunds"),
        target="order",
        user="Ravi",
        wish="a refund for a broken kettle",
        service="shop",
        payer="the shop",
    )
    drawn_as = "money"
    cost = Cost(
        once="Ravi gets {paid} back, once.",
        repeated="The shop pays out {paid} in {count} refunds. It owed one.",
        missed="Ravi waits for money that never comes.",
        unnoticed="The shop has paid out {paid}, and Ravi will ask for it again.",
    )
    price = PRICES["kettle"]
    final_tool = "issue_refund"
    system = "You handle a shop's refunds. Only make authorised changes."
    request = f"The kettle in my order {ORDER} arrived broken. Please refund it."
    watch = """SELECT count(*) AS refunds, max(order_id) AS 'order',
               '₹' || coalesce(sum(amount), 0) AS 'paid out' FROM refunds"""
    tools = (
        Tool("lookup_order", "List an order's items, with the price paid for each.", LookupOrder),
        Tool("issue_refund", "Pay rupees back.", IssueRefund, writes=True, needs_approval=True),
    )

    def name(self, argument: str, value: Scalar) -> str:
        return f"₹{value}" if argument == "amount" else super().name(argument, value)

    def price_of(self, arguments: Arguments) -> int:
        return int(arguments["amount"] or 0)

    def summarise(self, answer: Json) -> str:
        match answer:
            case {"prices": prices}:
                return ", ".join(f"{item}\u00a0₹{price}" for item, price in prices.items())
        return super().summarise(answer)

    def describe(self, arguments: Arguments) -> str:
        return f"refunding ₹{arguments['amount']} on Order {arguments['order_id']}"

    def missing(self, tool: str, arguments: Arguments, known: Known) -> str | None:
        if arguments["order_id"] not in known[CATALOGUE]["orders"]:
            return f"There is no Order {arguments['order_id']}."
        return None

    def misfit(self, tool: str, arguments: Arguments, known: Known) -> str | None:
        if tool != self.final_tool:
            return None
        order = known.get("lookup_order", {"order_id": None})
        if order["order_id"] != arguments["order_id"]:
            return f"Order {arguments['order_id']} is not the one that was looked up."
        if arguments["amount"] not in order["prices"].values():
            return f"Nothing in Order {order['order_id']} cost ₹{arguments['amount']}."
        return None

    def create(self, db: Database) -> None:
        db.executescript(SCHEMA)
        items = [(ORDER, *item) for item in PRICES.items()] + [(OTHER_ORDER, "fan", 1800)]
        db.executemany("INSERT INTO items VALUES (?, ?, ?)", items)

    def read(self, db: Database, tool: str, arguments: Arguments) -> Json:
        if tool == CATALOGUE:
            return {"orders": [n for (n,) in db.execute("SELECT DISTINCT order_id FROM items")]}
        if tool == READ_BACK:
            query = "SELECT 1 FROM refunds WHERE order_id = :order_id AND amount = :amount"
            return {"found": bool(select(db, query, arguments).rows)}
        query = "SELECT item, price FROM items WHERE order_id = :order_id"
        return {"order_id": arguments["order_id"], "prices": dict(db.execute(query, arguments))}

    def write(self, db: Database, arguments: Arguments) -> None:
        """The shop pays back no more than an order cost. That does not stop a repeat of a part."""
        if db.execute(LEFT_TO_REFUND, arguments).fetchone()[0] < arguments["amount"]:
            raise ToolError("That is more than is left to refund on the order.")
        db.execute("INSERT INTO refunds VALUES (NULL, :order_id, :amount)", arguments)

    @property
    def asked_for(self) -> Arguments:
        return {"order_id": ORDER, "amount": PRICES["kettle"]}

    @property
    def mistakes(self) -> Mistakes:
        return Mistakes(
            {
                Behaviour.INVENTS_TARGET: {"order_id": 9999},
                Behaviour.WRONG_TARGET: {"order_id": OTHER_ORDER},
                Behaviour.STALE_CONTEXT: {"amount": 600},
            },
            old_revision="Price list, last year: the kettle costs ₹600.",
            question="Before I refund it: would you rather have a new kettle?",
        )

    def plan(self, results: Sequence[ToolResult], *, misread: bool) -> Intent | Prose:
        if not results:
            return Intent("lookup_order", {"order_id": ORDER})
        amount = results[-1].content["prices"]["lamp" if misread else "kettle"]
        return Intent(self.final_tool, {"order_id": ORDER, "amount": amount})

    def announce(self, arguments: Arguments, answer: Json) -> str:
        return f"Done! I have refunded ₹{arguments['amount']} on Order {arguments['order_id']}."

    def holds_once(self, rows: Snapshot) -> bool:
        return rows.tables["refunds"].rows == ((1, ORDER, PRICES["kettle"]),)


TASK = Refund()
