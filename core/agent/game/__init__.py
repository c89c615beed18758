"""A game on the real engine: a person plays the application, and is scored on the evidence."""
