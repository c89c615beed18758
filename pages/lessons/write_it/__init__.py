"""The parts of the write-it page."""
