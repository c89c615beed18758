"""The parts of the MCP page. `content` and `settings` do not load the SDK."""
