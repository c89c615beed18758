"""Plain code that stands between a model's answer and the screen."""
