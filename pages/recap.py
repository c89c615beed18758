"""Can I tell these apart now?"""

from functools import partial

from pages.lessons.recap.ideas import GLOSSARY, IDEAS
from pages.lessons.recap.quiz import QUIZ, RecapSettings
from pages.widgets.bets import placed_bets
from pages.widgets.markup import macro
from pages.widgets.shell import lesson, tabs
from pages.widgets.views import show

view = partial(macro, "lessons/recap/recap.html")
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
