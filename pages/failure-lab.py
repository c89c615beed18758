"""The reply is lost. Did it happen?"""

from core.agent.application.gate import Gate
from core.agent.world.service import Service
from pages.lessons.failure_lab.bets import bets_for, guided_path
from pages.lessons.failure_lab.instrument import fit_faults_to_the_task, lab_controls, on_show
from pages.lessons.failure_lab.settings import BENCH, LabPageSettings
from pages.lessons.failure_lab.tabs import PANELS
from pages.shared.real.casting import Casting, about_real_models
from pages.shared.shell import bet_below, closing, lesson
from pages.widgets.stepper import hood
from pages.widgets.tabs import fragment, open_panel

LIMITS = (
    "The faults are chosen, and the model is scripted unless you pick a real one under Explore. "
    "This shows what can happen, not how often.",
    "CONFIRMED proves that one exact change was saved, and not that it was the right one.",
    "The teams, trains and fares are invented. The database, the checks and the gate really run.",
)

with lesson("failure-lab", LabPageSettings, bets_for) as link:
    fit_faults_to_the_task(link)

    def body() -> None:
        if not link.tab_alone:
            cast = Casting(link)
            shown = on_show(cast)
            cast.stepper(shown.run, shown.frames, shown.stage, open_at_end=True)
            lab_controls(cast, shown.run)
            hood(link, shown.frames, backdrop=shown.diagram)
            cast.panel(with_tally=link.view.tab != "real")
        path = guided_path(link.settings.scenario)
        bet_below(link, *path, keep=BENCH, title="Guided path: bet {number} of {count}")
        open_panel(link, PANELS, title="Look closer", closed=True)

    fragment(link, body)
    closing(link, (*LIMITS, *about_real_models()), Gate.judge_receipt, Service.commit)
