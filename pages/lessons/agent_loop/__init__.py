"""The parts of the agent loop page."""
