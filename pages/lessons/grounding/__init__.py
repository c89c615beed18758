"""The parts of the grounding page."""
