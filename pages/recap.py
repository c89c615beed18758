"""Can I tell these apart now?"""

from functools import partial

from pages.lessons.recap.bets import QUIZ
from pages.lessons.recap.settings import RecapSettings
from pages.lessons.recap.text import GLOSSARY, IDEAS
from pages.shared.shell import lesson
from pages.widgets.bets import placed_bets
from pages.widgets.markup import macro
from pages.widgets.tabs import tabs
from pages.widgets.views import show

view = partial(macro, "lessons/recap/view.html")
TABS = {"ideas": "The ideas in order", "bets": "Your bets", "glossary": "Glossary"}

with lesson("recap", RecapSettings) as link:
    if not link.tab_alone:
        show(view("quiz")(QUIZ, link.settings.answers, link.settings.explained), key="quiz")
    match tabs(link, TABS, title="Look back"):
        case "ideas":
            show(view("ideas")(IDEAS), key="ideas")
        case "bets":
            show(view("own_bets")(list(placed_bets().values())), key="own-bets")
        case "glossary":
            show(view("glossary")(GLOSSARY), key="glossary")
