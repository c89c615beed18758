"""Write the notes of the course's talks as one Markdown page, for reading or editing them."""

from pages.classroom.routes import links_of
from pages.classroom.talks import TALKS

from .server import ROOT

PATH = ROOT / "build" / "notes.md"
LOCAL = "http://localhost:8501/"


def notes():
    for route, talk in TALKS.items():
        yield f"\n## {talk.title}\n"
        links = links_of(route, talk.cues)
        for number, (cue, link) in enumerate(zip(talk.cues, links, strict=True), 1):
            yield f"{number}. [{cue.title}]({LOCAL}{link.removeprefix('./')}): {cue.notes}"


if __name__ == "__main__":
    PATH.parent.mkdir(exist_ok=True)
    PATH.write_text("\n".join(["# Speaker's notes", *notes(), ""]), encoding="utf-8")
    print(PATH.relative_to(ROOT))
