"""The engine's tools over the Model Context Protocol, on the official SDK.

Importing this package, `tasks` or `records` does not load the SDK. The other modules do.
"""
