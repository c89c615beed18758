"""Reads the figures in a text by value. `reader.py` puts the parts together."""
