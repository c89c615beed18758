"""Print the speaker's notes from the routes, into docs/talks.md."""

from pages.classroom.routes import Place
from pages.classroom.talks import ROUTES

from .server import ROOT

PATH = ROOT / "docs" / "talks.md"
LOCAL = "http://localhost:8501/"
HEAD = f"""# Speaker's notes

`make notes` writes this file from `pages/classroom/talks.py`. The links are for a local copy.

Start a talk from [the map]({LOCAL}?step=map), or from a [room](teaching.md#a-room). PageDown
reveals a bet's answer, then takes the next step, then moves to the next cue. PageUp goes back. The
presses make every choice, and nothing needs a network.
"""


def notes():
    lines = [HEAD]
    for name, cues in ROUTES.items():
        lines += [f"## {name} minutes", "", "| # | Cue | Presses | Say |", "|---|---|---|---|"]
        for number, cue in enumerate(cues, 1):
            link = LOCAL + Place(name, cues, number).href().removeprefix("./")
            presses = ["Bet, reveal"] if "ask" in cue.parameters else []
            presses += [f"Step to `{cue.until}`"] if cue.until else []
            lines.append(f"| {number} | [{cue.title}]({link}) | {'. '.join(presses)} | {cue.say} |")
        lines.append("")
    return "\n".join(lines)


if __name__ == "__main__":
    PATH.write_text(notes(), encoding="utf-8")
