"""The teacher's tabs, and the room's results."""

from functools import partial

import streamlit as st

from ...classroom.results import Result, as_csv, results
from ...classroom.speaker import own_room
from ...classroom.talk_file import Inspect
from ...widgets.link import Link
from ...widgets.markup import macro
from ...widgets.query import Settings
from ...widgets.tabs import Panel
from ...widgets.views import show
from .handouts import before_a_talk, the_class
from .instrument import talks

_view = partial(macro, "lessons/teach/tabs.html")


def panels(inspect: Inspect) -> dict[str, Panel[Settings]]:
    return {
        "talk": ("Talks", lambda _link: talks(inspect)),
        "results": ("Results", room_results),
        "class": ("The class", the_class),
        "checklist": ("Before you start", before_a_talk),
    }


def room_results(link: Link[Settings]) -> None:
    room = own_room()
    found = results(room) if room else []
    show(_view("results")(room and room.code, len(found)), key="results")
    if not (room and found):
        return
    from ...widgets.charts import chart
    from .charts import votes

    # Made at the press, so that it holds the votes that have come since the page was drawn.
    st.download_button(
        "Download the results as CSV",
        lambda: as_csv(results(room)),
        f"room-{room.code}.csv",
        "text/csv",
        on_click="ignore",
        type="primary",
    )
    for number, result in enumerate(found, 1):
        show(_view("question")(number, result.bet.question), key=f"question-{number}")
        chart(votes(result), key=f"votes-{number}", says=_in_words(result))


def _in_words(result: Result) -> str:
    bet, sentences = result.bet, []
    for asking in result.askings:
        votes = dict(zip(bet.options, asking.votes, strict=True))
        named = bet.right if bet.answer else max(votes, key=lambda option: votes[option])
        when = f"{asking.name}: " if len(result.askings) > 1 else ""
        sentences.append(f"{when}{votes[named]} of {asking.voters} chose “{named.label}”.")
    return " ".join([*sentences, "That is the right answer." if bet.answer else ""]).strip()
