"""The game in which the visitor plays the application."""
