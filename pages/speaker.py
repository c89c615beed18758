"""The speaker's second window: notes, the next cue, a timer and the tally."""

from pages.classroom.screens import speakers_view
from pages.shared.shell import lesson
from pages.widgets.query import Settings

with lesson("speaker", Settings):
    speakers_view()
