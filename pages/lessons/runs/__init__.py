"""How any page tells a run: its names, its messages and its captions."""
