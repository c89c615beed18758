"""Talks and rooms."""
