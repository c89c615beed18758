"""Where the lab meets the rest of the course: a real model's replies, and the audit."""

import json
from itertools import groupby
from urllib.parse import parse_qsl, urlencode

import streamlit as st

from core.agent.model.vendors import Vendor, transcript
from core.agent.names import Fault
from core.agent.run import play, run

from ...widgets.link import Link
from ...widgets.markup import macro
from ...widgets.query import as_parameters, href, parse
from ...widgets.views import show
from ..runs.labels import VENDORS
from .settings import LabSettings

_TEMPLATE = "lessons/failure_lab/joins.html"


def real_model(link: Link[LabSettings]) -> None:
    # Imported here, so that the lab loads none of the model until this tab opens.
    from core.predict.demos.timeouts import PROMPTS, TEMPERATURE, replies_after_timeout

    task = "train" if link.settings.scenario == "train" else "assign"
    replies = replies_after_timeout(task)
    models = [(card, list(group)) for card, group in groupby(replies, lambda reply: reply.model)]
    outcome = run(task, faults=[Fault.DROP_RESPONSE]).outcome
    show(macro(_TEMPLATE, "real_model")(models, PROMPTS[task], TEMPERATURE, outcome), key="real")


def transcript_text(settings: LabSettings, vendor: Vendor = Vendor.OPENAI) -> str:
    return json.dumps(transcript(vendor, play(settings.setup).events), indent=1, ensure_ascii=False)


def settings_in(query: str) -> tuple[LabSettings, dict[str, str]]:
    """Read back the `lab` parameter of a link to the audit."""
    return parse(LabSettings, dict(parse_qsl(query)))


def transcript_panel(link: Link[LabSettings]) -> None:
    settings = link.settings
    query = urlencode({"scenario": settings.scenario, **as_parameters(settings)}, safe=",")
    show(macro(_TEMPLATE, "transcript")(href("audit", lab=query)), key="transcript")
    with st.container(horizontal=True):
        for vendor, name in VENDORS.items():
            st.download_button(
                f"Download as {name}",
                transcript_text(settings, vendor),
                f"{settings.scenario}-{vendor}.json",
                "application/json",
                on_click="ignore",
            )
