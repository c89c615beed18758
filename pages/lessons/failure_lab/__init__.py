"""The parts of the failure lab page."""
