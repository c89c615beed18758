"""Judge each call of a conversation, and each claim of success."""
