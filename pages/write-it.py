"""Can you write the rule yourself?"""

from pages.lessons.write_it.instrument import workbench
from pages.lessons.write_it.settings import WriteItSettings
from pages.lessons.write_it.text import LIMITS
from pages.shared.shell import closing, lesson
from pages.widgets.tabs import fragment

with lesson("write-it", WriteItSettings) as link:

    def body() -> None:
        workbench(link)

    fragment(link, body)
    closing(link, LIMITS)
