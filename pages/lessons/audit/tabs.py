"""The tabs under the audit: what its words mean, and what it reads."""

from functools import partial

from core.transcripts.example import EXAMPLE
from core.transcripts.findings.status import REASONS
from core.transcripts.text import limits

from ...widgets.link import Link
from ...widgets.markup import macro
from ...widgets.tabs import Panel
from ...widgets.views import show
from .settings import AuditSettings
from .text import FINDINGS, FORMATS, LOOKS

_view = partial(macro, "lessons/audit/tabs.html")


def statuses(link: Link[AuditSettings]) -> None:
    show(_view("statuses")(REASONS, LOOKS), key="statuses")


def findings(link: Link[AuditSettings]) -> None:
    show(_view("findings")(FINDINGS), key="kinds")


def formats(link: Link[AuditSettings]) -> None:
    show(_view("formats")(FORMATS, limits, EXAMPLE), key="formats")


PANELS: dict[str, Panel[AuditSettings]] = {
    "statuses": ("The four statuses", statuses),
    "findings": ("The five findings", findings),
    "formats": ("What you can bring", formats),
}
