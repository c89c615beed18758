"""The course's own talks. Each is a file like any speaker's, named for its route."""

from pathlib import Path

from ..talk_file import read_talk

TALKS = {
    path.stem: read_talk(path.read_bytes()) for path in sorted(Path(__file__).parent.glob("*.toml"))
}
ROUTES = {route: talk.cues for route, talk in TALKS.items()}
