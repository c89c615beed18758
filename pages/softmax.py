"""How do scores become a choice?"""

from core.predict.sampling import keep
from core.predict.softmax import softmax
from pages.lessons.softmax import panels
from pages.lessons.softmax.content import ADD_FIVE, BETS, LIMITS, example_for
from pages.lessons.softmax.settings import SoftmaxSettings
from pages.widgets.bars import MAX_LOGIT, bars
from pages.widgets.shell import bet_below, closing, fragment, lesson, open_panel

with lesson("softmax", SoftmaxSettings, BETS) as link:

    def body() -> None:
        settings = link.settings
        example = example_for(settings)
        if not link.tab_alone:
            lead = example.lead if example else ""
            bars(link, settings.names, settings.logits, settings.temperature, lead=lead)
            panels.introduction(link, example)
        raised = [round(logit + 5, 10) for logit in settings.logits]
        bet_below(link, ADD_FIVE, state=link.to(logits=raised) if max(raised) <= MAX_LOGIT else "")
        open_panel(link, panels.PANELS, title="Look inside")

    fragment(link, body)
    closing(link, LIMITS, softmax, keep)
