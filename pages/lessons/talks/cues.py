"""The two kinds of cue: show a state, or ask a bet and then show it."""

from ...widgets.routes import Cue


def show(title: str, say: str, url: str, /, **parameters: object) -> Cue:
    until = str(parameters.pop("until", ""))
    return Cue(title, say, url, parameters, until)


def bet(title: str, say: str, url: str, bet: str, /, **parameters: object) -> Cue:
    return show(title, say, url, **parameters, ask=bet, reveal=False)
