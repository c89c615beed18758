"""The model itself: its tokenizer, its weights and its forward pass."""
