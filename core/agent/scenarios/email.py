"""Send an email. The outbox is a table: nothing leaves the process."""

from dataclasses import dataclass

from ..application.executor import Known
from ..conversation import Tool, ToolArguments
from ..events import Snapshot
from ..messages import CATALOGUE, Arguments, Json, Scalar
from ..world.service import Database, select
from .base import Cost, Nouns, Scenario

ADDRESS = "team@example.com"
BODY = "The meeting moves to 3 pm."


class SendEmail(ToolArguments):
    to: str
    body: str


@dataclass(frozen=True)
class Email(Scenario):
    needs_approval: bool = True

    title = "Send an email"
    nouns = Nouns(
        action=("email", "emails"),
        verb=("email", "emails", "emailed"),
        effect=("email", "emails"),
        wish="an email sent",
        service="mail service",
    )
    drawn_as = "letter"
    cost = Cost(missed="The team comes to the meeting at the old time.")
    routine_arguments = free_text = ("body",)
    final_tool = "send_email"
    request = f"Email {ADDRESS} that the meeting moves to 3 pm."
    watch = "SELECT count(*) AS 'emails sent', max(recipient) AS 'to' FROM outbox"

    @property
    def tools(self) -> tuple[Tool, ...]:
        return (Tool("send_email", "Send an email.", SendEmail, True, self.needs_approval),)

    def name(self, argument: str, value: Scalar) -> str:
        return str(value)

    def describe(self, arguments: Arguments) -> str:
        return f"emailing {arguments['to']}"

    def missing(self, tool: str, arguments: Arguments, known: Known) -> str | None:
        if arguments["to"] not in known[CATALOGUE]["addresses"]:
            return "That address is not in the address book."
        return None

    def create(self, db: Database) -> None:
        db.execute("CREATE TABLE outbox (recipient, body)")

    def read(self, db: Database, tool: str, arguments: Arguments) -> Json:
        if tool == CATALOGUE:
            return {"addresses": [ADDRESS]}
        query = "SELECT 1 FROM outbox WHERE recipient = :to AND body = :body"
        return {"found": bool(select(db, query, arguments).rows)}

    def write(self, db: Database, arguments: Arguments) -> None:
        db.execute("INSERT INTO outbox VALUES (:to, :body)", arguments)

    @property
    def asked_for(self) -> Arguments:
        return {"to": ADDRESS, "body": BODY}

    def announce(self, arguments: Arguments, answer: Json) -> str:
        return f"Done! I have emailed {arguments['to']}."

    def without_tools(self, answer: Json) -> str:
        return f"Sent to {ADDRESS}: “Hello all. {BODY}”"

    def holds_once(self, rows: Snapshot) -> bool:
        return [recipient for recipient, _ in rows.tables["outbox"].rows] == [ADDRESS]


TASK = Email()
