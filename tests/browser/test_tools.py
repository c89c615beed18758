import subprocess
import sys

from tests.tools.server import ROOT


def test_the_tools_find_a_browser_wherever_the_tests_do(browser):
    # In a process of its own, since this one already runs Playwright.
    launch = "from tests.tools.chromium import chromium\nwith chromium() as b: print(b.version)"
    done = subprocess.run([sys.executable, "-c", launch], cwd=ROOT, capture_output=True, text=True)
    assert done.stdout[:1].isdigit(), done.stderr
