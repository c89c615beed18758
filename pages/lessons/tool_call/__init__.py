"""The parts of the tool call page."""
