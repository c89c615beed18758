"""The `did-it-happen-mcp` command: the lesson's tools over stdio, for any MCP client."""

import argparse
from contextlib import ExitStack, suppress
from pathlib import Path

import anyio
from mcp import stdio_server

from ..agent.names import Fault
from .faulty import FAULTS, FaultyWire, Log
from .server import open_server
from .tasks import BOOK


async def serve() -> None:
    with open_server() as tools:
        server = tools.sdk_server()
        async with stdio_server() as (requests, replies):
            await server.run(requests, replies, server.create_initialization_options())


async def serve_with_faults(faults: list[Fault], log: Log) -> None:
    with open_server(log.rows) as tools:
        tools.offers_status = True
        trains = tools.services[BOOK].snapshot().tables["trains"].records()
        routes = {
            train["train"]: f"{train['origin']} to {train['destination']}" for train in trains
        }
        log.write({"faults": faults, "routes": routes})
        async with stdio_server() as streams:
            await FaultyWire(tools, iter(faults), log).serve(*streams)


def _faults_in(text: str) -> list[Fault]:
    names = text.replace(",", " ").split()
    if unknown := [name for name in names or [text] if name not in FAULTS]:
        choices = ", ".join(FAULTS)
        raise argparse.ArgumentTypeError(f"unknown fault {unknown[0]!r}. Choose from: {choices}")
    return [Fault(name) for name in names]


def main() -> None:
    parser = argparse.ArgumentParser(
        prog="did-it-happen-mcp",
        description="Serve the weather, calculator and train tools over MCP on standard input and "
        "output. An MCP client starts this command. All data is invented and kept in memory. "
        "Either option adds the tool booking_status.",
    )
    parser.add_argument(
        "--fault",
        type=_faults_in,
        nargs="+",
        action="extend",
        default=[],
        help=f"what happens to each booking in turn, separated by commas: {', '.join(FAULTS)}",
    )
    parser.add_argument(
        "--log", type=Path, help="a file to add every frame and the true rows to, for /audit"
    )
    options = parser.parse_args()
    faults = [fault for given in options.fault for fault in given]
    with ExitStack() as stack, suppress(KeyboardInterrupt):
        if not (faults or options.log):
            anyio.run(serve)
            return
        try:
            path = options.log and options.log.expanduser()  # no shell stands before us
            file = stack.enter_context(path.open("a", encoding="utf-8")) if path else None
        except OSError as error:
            parser.error(f"cannot write the log {path.absolute()}: {error.strerror}")
        anyio.run(serve_with_faults, faults, Log(file))


if __name__ == "__main__":
    main()
