"""Audit an agent's transcript: text -> values -> pieces -> conversations -> calls -> findings."""
