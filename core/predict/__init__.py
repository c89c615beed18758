"""How a language model turns text into the next token."""
