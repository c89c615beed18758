"""The `did-it-happen-mcp` command: the lesson's tools over stdio, for any MCP client."""

import argparse
from contextlib import suppress

import anyio
from mcp import stdio_server

from .server import open_server


async def serve() -> None:
    with open_server() as tools:
        server = tools.sdk_server()
        async with stdio_server() as (requests, replies):
            await server.run(requests, replies, server.create_initialization_options())


def main() -> None:
    argparse.ArgumentParser(
        prog="did-it-happen-mcp",
        description="Serve the weather, calculator and train tools over MCP on standard input and "
        "output. An MCP client starts this command. All data is invented and kept in memory.",
    ).parse_args()
    with suppress(KeyboardInterrupt):
        anyio.run(serve)


if __name__ == "__main__":
    main()
