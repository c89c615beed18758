"""The model proposes. It writes text, and runs nothing."""
