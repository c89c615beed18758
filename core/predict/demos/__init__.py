"""What the lessons ask of the model."""
