"""The parts of the tokens page."""
