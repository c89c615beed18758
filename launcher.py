"""The `did-it-happen` command: Streamlit on the installed app, with any flags passed on."""

import os
import sys
from pathlib import Path

from streamlit.web import cli


def main() -> None:
    # Only this computer can connect, unless a flag or the environment says otherwise.
    os.environ.setdefault("STREAMLIT_SERVER_ADDRESS", "localhost")
    app = Path(__file__).with_name("serve.py")
    cli.main(["run", str(app), *sys.argv[1:]], prog_name="streamlit")
