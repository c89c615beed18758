"""The parts of the recap page."""
