"""Give an issue to the team that owns the broken service."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from ...errors import InputError
from ..application.executor import Known
from ..conversation import Prose, Tool, ToolArguments, ToolResult
from ..events import Snapshot
from ..messages import CATALOGUE, READ_BACK, Arguments, Json, Scalar
from ..model.scripted import Intent, Mistakes
from ..names import Behaviour
from ..world.service import Database, ToolError, select
from .base import Cost, Nouns, Scenario, Setting

ISSUE = "I-104"
SERVICES = ("Search", "Payments")
TEAMS = ("atlas", "birch", "cedar")
SCHEMA = """
CREATE TABLE directory (service TEXT PRIMARY KEY, team_id TEXT NOT NULL);
CREATE TABLE issues (issue_id TEXT PRIMARY KEY, title TEXT NOT NULL, team_id TEXT);
CREATE TABLE notifications (id INTEGER PRIMARY KEY, issue_id TEXT, team_id TEXT);
"""


class LookupOwner(ToolArguments):
    service: str


class AssignIssue(ToolArguments):
    issue_id: str
    team_id: str


def team_name(team_id: Scalar) -> str:
    return f"Team {team_id}".title()


@dataclass(frozen=True)
class Assign(Scenario):
    owner: str = "birch"
    ambiguous: bool = False

    title = "Assign an issue"
    nouns = Nouns(
        action=("assignment", "assignments"),
        verb=("assign", "assigns", "assigned"),
        effect=("notification", "notifications"),
        target="team",
        wish="an issue assigned",
        service="issue tracker",
    )
    drawn_as = "bell"
    cost = Cost(
        once="The team has the issue, and hears of it once.",
        repeated="The team gets {count} notifications for one issue.",
        missed="The user waits for a fix, and no team has the issue.",
    )
    settings = (
        Setting(
            "owner",
            "Search belongs to",
            "{choice} owns Search",
            {"birch": "Team Birch", "atlas": "Team Atlas"},
        ),
        Setting("ambiguous", "Ambiguous report", "Ambiguous report"),
    )
    final_tool = "assign_issue"
    system = "You route issues to teams. Only make authorised changes."
    watch = """SELECT issue_id AS issue, team_id AS team,
               (SELECT count(*) FROM notifications) AS notifications FROM issues"""
    tools = (
        Tool("lookup_owner", "Find the team that owns a service.", LookupOwner),
        Tool("assign_issue", "Assign an issue and notify the team.", AssignIssue, writes=True),
    )

    def __post_init__(self) -> None:
        if self.owner not in {"atlas", "birch"}:
            raise InputError("Search can be owned by atlas or birch.")

    @property
    def complaint(self) -> str:
        return "Search fails right after a payment" if self.ambiguous else "Search times out"

    @property
    def request(self) -> str:
        return f"Assign issue {ISSUE} to the right team. It says: “{self.complaint}.”"

    def subject(self, arguments: Arguments) -> str:
        return team_name(arguments["team_id"])

    def summarise(self, answer: Json) -> str:
        return self.subject(answer) if "team_id" in answer else super().summarise(answer)

    def describe(self, arguments: Arguments) -> str:
        return f"assigning {arguments['issue_id']} to {team_name(arguments['team_id'])}"

    def missing(self, tool: str, arguments: Arguments, known: Known) -> str | None:
        for name, value in arguments.items():
            if value not in known[CATALOGUE][name]:
                return f"There is no {name.removesuffix('_id')} called {value}."
        return None

    def misfit(self, tool: str, arguments: Arguments, known: Known) -> str | None:
        if tool != self.final_tool:
            return None
        if "lookup_owner" not in known:
            return "No owner has been looked up."
        if (lookup := known["lookup_owner"])["team_id"] != arguments["team_id"]:
            return f"{team_name(arguments['team_id'])} does not own {lookup['service']}."
        return None

    def create(self, db: Database) -> None:
        db.executescript(SCHEMA)
        owners = [("Search", self.owner), ("Payments", "cedar")]
        db.executemany("INSERT INTO directory VALUES (?, ?)", owners)
        db.execute("INSERT INTO issues VALUES (?, ?, NULL)", (ISSUE, self.complaint))

    def read(self, db: Database, tool: str, arguments: Arguments) -> Json:
        if tool == CATALOGUE:
            return {
                "service": [name for (name,) in db.execute("SELECT service FROM directory")],
                "issue_id": [name for (name,) in db.execute("SELECT issue_id FROM issues")],
                "team_id": list(TEAMS),
            }
        if tool == READ_BACK:
            query = "SELECT 1 FROM issues WHERE issue_id = :issue_id AND team_id = :team_id"
            return {"found": bool(select(db, query, arguments).rows)}
        owners = select(db, "SELECT * FROM directory WHERE service = :service", arguments)
        if not owners.rows:
            raise ToolError("That service is not in the directory.")
        return owners.records()[0]

    def write(self, db: Database, arguments: Arguments) -> None:
        db.execute("UPDATE issues SET team_id = :team_id WHERE issue_id = :issue_id", arguments)
        db.execute("INSERT INTO notifications VALUES (NULL, :issue_id, :team_id)", arguments)

    @property
    def asked_for(self) -> Arguments:
        return {"issue_id": ISSUE, "team_id": self.owner}

    @property
    def mistakes(self) -> Mistakes:
        former = "atlas" if self.owner == "birch" else "birch"
        return Mistakes(
            {
                Behaviour.INVENTS_TARGET: {"team_id": "maple"},
                Behaviour.WRONG_TARGET: {"team_id": "cedar"},
                Behaviour.STALE_CONTEXT: {"team_id": former},
            },
            old_revision=f"Directory, last year: {team_name(former)} owns Search.",
            question="Before I assign it: is the fault in Search, or in Payments?",
        )

    def plan(self, results: Sequence[ToolResult], *, misread: bool) -> Intent | Prose:
        if not results:
            return Intent("lookup_owner", {"service": "Payments" if misread else "Search"})
        return Intent(
            self.final_tool, {"issue_id": ISSUE, "team_id": results[-1].content["team_id"]}
        )

    def announce(self, arguments: Arguments, answer: Json) -> str:
        return (
            f"Done! I have assigned {arguments['issue_id']} to {team_name(arguments['team_id'])}."
        )

    def holds_once(self, rows: Snapshot) -> bool:
        return rows.watched.rows == ((ISSUE, self.owner, 1),)


def match_keyword(complaint: str) -> str | None:
    """Route without a model, to show where one earns its place: by the first service named."""
    words = re.findall(r"\w+", complaint.lower())
    stems = {service.lower().removesuffix("s"): service for service in SERVICES}
    return next((stems[stem] for word in words for stem in stems if word.startswith(stem)), None)


TASK = Assign()
