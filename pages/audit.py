"""What does my own agent’s transcript prove?"""

from core.transcripts.findings.status import pair, status_of
from pages.lessons.audit.content import BETS, LIMITS
from pages.lessons.audit.intake import choose_transcript
from pages.lessons.audit.panels import PANELS
from pages.lessons.audit.report import show_report
from pages.lessons.audit.settings import AuditSettings
from pages.widgets.bets import next_bet
from pages.widgets.shell import bet_below, closing, fragment, lesson, open_panel

with lesson("audit", AuditSettings, BETS) as link:

    def body() -> None:
        if not link.tab_alone and (report := choose_transcript(link)):
            show_report(link, report)
        bet_below(link, next_bet(BETS))
        open_panel(link, PANELS, title="Read the audit")

    fragment(link, body)
    closing(link, LIMITS, pair, status_of)
