"""Who plays the model on a page: the menu, the buttons that ask a live one, and the file."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import partial
from typing import Any, Generic, TypeVar

import streamlit as st
from markupsafe import Markup

from core.agent.history import Run
from core.agent.model.host import PREFIX
from core.agent.model.recording import Recording
from core.agent.run import Setup

from ...widgets.controls import Field, menu
from ...widgets.link import Link
from ...widgets.markup import macro
from ...widgets.stepper import Frame, stepper
from ...widgets.views import notice, show
from .settings import Cast, shipped_recording
from .studio import Studio, the_host
from .tally import tally_of
from .transfer import download_button, uploader

C = TypeVar("C", bound=Cast)
_view = partial(macro, "shared/real/real.html")
HOW_TO_SWITCH_ON = f"To let a live model drive, the host sets {PREFIX}URL and {PREFIX}NAME."
_NO_FILE_YET = Recording(recording_version=1, model="the model in your file", takes=())

st.secrets.load_if_toml_exists()  # which copies a host's settings to the environment


def about_real_models() -> list[str]:
    """For a page's limits."""
    host, problem = the_host()
    unjudged = "A real model’s changes are judged. Its questions and its wording are not."
    return [unjudged] if host else [unjudged, problem or HOW_TO_SWITCH_ON]


class Casting(Generic[C]):
    """Made anew for each drawing of a page, so that all its parts show the same moment."""

    def __init__(self, link: Link[C]) -> None:
        self.link, self.studio = link, Studio.of_this_visitor()
        self.host, self._bad_setting = the_host()
        self.studio.watch()  # first, so that no turn can arrive unseen and unannounced
        self._is_busy = self.studio.is_busy
        self.recording = self._recording()

    @property
    def is_public(self) -> bool:
        return self.link.settings.is_public

    @property
    def setup(self) -> Setup:
        settings = self.link.settings
        return settings.played_from(self.recording) if self.recording else settings.world

    @property
    def _is_live(self) -> bool:
        return self.link.settings.writer == "live" and self.host is not None

    def _recording(self) -> Recording | None:
        match self.link.settings.writer:
            case "recorded":
                return shipped_recording()
            case "live" if self.host:
                return self.studio.live(self.host)
            case "file":
                return self.studio.uploaded or _NO_FILE_YET
        return None

    def menus(self, *, offered: bool, more: Mapping[str, str] | None = None) -> list[Field]:
        """On show if the page has `offered` them, the host has a model, or one is chosen."""
        link, settings = self.link, self.link.settings
        if not (offered or self.host or settings.writer != "scripted"):
            return []
        writers = {
            "scripted": "A script",
            "live": f"{self.host.name}, live" if self.host else "A live model (not set up)",
            "recorded": "SmolLM2-1.7B, recorded",
            "file": "A recording from a file",
            **(more or {}),
        }
        count = len(settings.places_in(self.recording)) if self.recording else 0
        takes = {number: f"Run {number} of {count}" for number in range(1, count + 1)}
        take = replace(link.bind("take", **settings.afresh), value=min(settings.take, count))
        who = menu("Who plays the model", writers, link.bind("writer", **settings.afresh))
        return [who, menu("Which run", takes, take)] if count > 1 else [who]

    def stepper(self, run: Run, frames: Sequence[Frame], stage: Markup, **options: Any) -> None:
        """With a way on under the last frame, if the model has not given the next turn."""
        if run.awaits is not None and self.recording:
            if self._is_live and self.host and not self._is_busy:
                settings = self.link.settings
                place = settings.place_in(self.recording)
                self._is_busy = self.studio.go_on_if_paid_for(self.host, settings.world, place)
            pause = _view("pause")(*self._pause(run))
            frames = [*frames[:-1], replace(frames[-1], html=frames[-1].html + pause)]
        stepper(
            self.link, frames, backdrop=stage, grows=self._is_live, on_action=self._act, **options
        )

    def _pause(self, run: Run) -> tuple[str, str, str]:
        """Its words, its button, and its state."""
        if self.recording is _NO_FILE_YET:
            return "Choose a recording below, and it plays here.", "", "idle"
        if not self._is_live and run.awaits:
            return "The recording ends here: the model was never shown this result.", "", "idle"
        if not self._is_live:
            return "The recording has no run of this task, with these settings.", "", "idle"
        if self._is_busy:
            return f"Waiting for {run.author}…", "", "waiting"
        if problem := self.studio.problem(run.scenario):
            return f"{problem.partition('. ')[0].rstrip('.')}.", "Try again", "failed"
        if run.awaits:
            return f"{run.author} has not seen this result yet.", "Let it go on", "idle"
        return f"Nothing is scripted from here: {run.author} decides.", "Run the model", "idle"

    def _act(self, action: str) -> None:
        link, studio, host = self.link, self.studio, self.host
        settings = link.settings
        if action == "stop":
            studio.stop()
        elif host and action == "ten":
            studio.ask_ten_times(host, settings.world.scenario)
        elif host and action in {"ask", "again"}:
            place = settings.place_in(studio.live(host)) if action == "ask" else None
            is_new = place is None or not studio.live(host).takes[place].turns
            start = (
                settings.model_copy(update={**settings.afresh, "then": ()}) if is_new else settings
            )
            if studio.ask(host, start.world, place) and is_new:
                count = len(settings.places_in(studio.live(host)))
                link.change(take=count if place is None else settings.take, **settings.afresh)

    def panel(self, *, with_tally: bool = True) -> None:
        """Where the run comes from, what else can be asked of a live model, and the tally."""
        link, recording, writer = self.link, self.recording, self.link.settings.writer
        if writer == "live" and not self.host:
            why = self._bad_setting or HOW_TO_SWITCH_ON
            notice(f"The script is playing. {why}", key="no-live-model")
        if link.on_route or not recording:
            return
        place, projected = link.settings.place_in(recording), link.view.present
        if self._is_live:
            self._buttons(again=place is not None and bool(recording.takes[place].turns))
        if writer == "file":
            uploader(link, self.studio)
        # A projector has room for the stage or the tally. The lab's `tab=real` shows the tally.
        just_asked = self._is_live and self.studio.asking and self.studio.asking.runs > 1
        if with_tally and (just_asked or not projected) and (counted := tally_of(link, recording)):
            show(counted, key="tally")
        if recording is not _NO_FILE_YET and not projected:
            with st.container(key="row-cast", horizontal=True, vertical_alignment="center"):
                show(_view("origin")(writer, recording), key="cast-origin")
                if any(take.turns for take in recording.takes):
                    download_button(link, recording)

    def tally_alone(self) -> None:
        """That of the chosen model, or else of the one that comes with the course."""
        if self._is_live and self.link.tab_alone:
            self._buttons(again=False)
        own = self.recording and tally_of(self.link, self.recording)
        counted = own or tally_of(self.link, shipped_recording())
        show(counted or _view("not_recorded")(), key="real")

    def _buttons(self, *, again: bool) -> None:
        asking, progress = self.studio.asking, ""
        if self._is_busy and asking:
            many = f", run {min(asking.finished + 1, asking.runs)} of {asking.runs}"
            progress = f"Asking {asking.recording.model}{many * (asking.runs > 1)}…"
        problem = self.studio.problem(self.link.settings.world.scenario)
        show(_view("asking")(progress, again, problem), key="asking", on_action=self._act)
