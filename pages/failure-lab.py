"""The reply is lost. Did it happen?"""

from core.agent.application.gate import Gate
from core.agent.world.service import Service
from pages.lessons.failure_lab.bets import BETS, PATH
from pages.lessons.failure_lab.instrument import fit_faults_to_the_task, lab_controls, rendered
from pages.lessons.failure_lab.settings import BENCH, LabPageSettings
from pages.lessons.failure_lab.tabs import PANELS
from pages.shared.shell import bet_below, closing, lesson
from pages.widgets.stepper import stepper
from pages.widgets.tabs import fragment, open_panel

LIMITS = (
    "The model is scripted and the faults are chosen. This shows what can happen, not how often.",
    "CONFIRMED proves that one exact write committed. It does not prove that it was the right one.",
    "The teams, trains and fares are invented. The database, the checks and the gate really run.",
)

with lesson("failure-lab", LabPageSettings, BETS) as link:
    fit_faults_to_the_task(link)

    def body() -> None:
        if not link.tab_alone:
            lab_controls(link)
            shown = rendered(link.settings.lab)
            stepper(
                link, shown.frames, backdrop=shown.diagram, open_at_end=True, layout="split elastic"
            )
        bet_below(link, *PATH, keep=BENCH, title="Guided path: bet {number} of {count}")
        open_panel(link, PANELS, title="Explore")

    fragment(link, body)
    closing(link, LIMITS, Gate.judge_receipt, Service.commit)
