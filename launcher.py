"""`did-it-happen` and `make run`: Streamlit on `serve.py`, with any flags passed on."""

import os
import signal
import sys
from pathlib import Path

from streamlit.web import cli


def main() -> None:
    # Only this computer can connect, unless a flag or the environment says otherwise.
    os.environ.setdefault("STREAMLIT_SERVER_ADDRESS", "localhost")
    # The server raises these again once it has stopped, which would be reported as a failure.
    for stop in (signal.SIGINT, signal.SIGTERM):
        signal.signal(stop, lambda *_: sys.exit())
    app = Path(__file__).with_name("serve.py")
    cli.main(["run", str(app), *sys.argv[1:]], prog_name="streamlit")


if __name__ == "__main__":
    main()
