"""Join the pieces that the readers found into conversations."""
