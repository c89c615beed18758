"""The routes through the course."""

from ..widgets.routes import Cue

ROUTES: dict[str, tuple[Cue, ...]] = {}
